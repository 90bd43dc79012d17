//! The fixed-function state of a pipeline: face culling, depth, blending and multisampling.

use wgpu::{ColorWrites, CompareFunction, Face};

use crate::render::gpu::textures::{DEPTH_FORMAT, HDR_FORMAT};

/// The slope-scaled depth bias against shadow acne. It is negative because depth is reversed.
const SHADOW_SLOPE_BIAS: f32 = -2.0;

/// How a pipeline treats depth, faces and what is already drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RasterMode {
    /// Opaque, with back faces culled.
    Opaque,
    /// Opaque, and seen from both sides.
    DoubleSided,
    /// Double-sided, with an outline that alpha cuts. Multisampling uses alpha to coverage.
    AlphaTested,
    /// Like [`Self::AlphaTested`], but writes only depth.
    DepthPrepass,
    /// Draws only where the depth prepass of the same geometry is still in front.
    DepthEqual,
    /// Draws behind everything, and writes no depth.
    Background,
    /// Draws only back faces, for an inverted-hull outline.
    BackFaces,
    /// Blends premultiplied alpha over what is there, and writes no depth.
    AlphaBlended,
    /// Writes only depth, into a shadow map.
    ShadowCaster,
}

impl RasterMode {
    pub(super) fn colour_targets(self) -> Vec<Option<wgpu::ColorTargetState>> {
        let mut target = wgpu::ColorTargetState::from(HDR_FORMAT);
        match self {
            Self::ShadowCaster => return Vec::new(),
            Self::DepthPrepass => target.write_mask = ColorWrites::empty(),
            Self::AlphaBlended => {
                target.blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            }
            _ => {}
        }
        vec![Some(target)]
    }

    pub(super) fn primitive_state(self) -> wgpu::PrimitiveState {
        let cull_mode = match self {
            Self::Opaque => Some(Face::Back),
            Self::BackFaces => Some(Face::Front),
            _ => None,
        };
        wgpu::PrimitiveState {
            cull_mode,
            ..Default::default()
        }
    }

    pub(super) fn depth_state(self) -> wgpu::DepthStencilState {
        let writes_depth = !matches!(
            self,
            Self::AlphaBlended | Self::DepthEqual | Self::Background
        );
        let compare = match self {
            Self::DepthEqual => CompareFunction::Equal,
            // Depth is reversed everywhere (reverse-Z): one is nearest, and zero is infinitely far.
            _ => CompareFunction::GreaterEqual,
        };
        let slope_scale = match self {
            Self::ShadowCaster => SHADOW_SLOPE_BIAS,
            _ => 0.0,
        };
        wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(writes_depth),
            depth_compare: Some(compare),
            stencil: Default::default(),
            bias: wgpu::DepthBiasState {
                slope_scale,
                ..Default::default()
            },
        }
    }

    pub(super) fn multisample_state(self, msaa_samples: u32) -> wgpu::MultisampleState {
        let count = match self {
            Self::ShadowCaster => 1,
            _ => msaa_samples,
        };
        let is_alpha_tested = matches!(self, Self::AlphaTested | Self::DepthPrepass);
        wgpu::MultisampleState {
            count,
            alpha_to_coverage_enabled: is_alpha_tested && count > 1,
            ..Default::default()
        }
    }
}
