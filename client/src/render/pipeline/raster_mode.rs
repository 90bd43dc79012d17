//! The fixed-function state of a pipeline: face culling, depth, blending and multisampling.

use wgpu::{CompareFunction, Face};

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
    /// Draws behind everything, and writes no depth.
    Background,
    /// Draws only back faces, for an inverted-hull outline.
    BackFaces,
    /// Blends premultiplied alpha over what is there, and writes no depth.
    AlphaBlended,
    /// Blends the same way into a texture that has no depth and one sample.
    Layered,
    /// Writes only depth, into a shadow map.
    ShadowCaster,
}

impl RasterMode {
    pub(super) fn colour_targets(self) -> Vec<Option<wgpu::ColorTargetState>> {
        let mut target = wgpu::ColorTargetState::from(HDR_FORMAT);
        match self {
            Self::ShadowCaster => return Vec::new(),
            Self::AlphaBlended | Self::Layered => {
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

    pub(super) fn depth_state(self) -> Option<wgpu::DepthStencilState> {
        if self == Self::Layered {
            return None;
        }
        let writes_depth = !matches!(self, Self::AlphaBlended | Self::Background);
        let slope_scale = match self {
            Self::ShadowCaster => SHADOW_SLOPE_BIAS,
            _ => 0.0,
        };
        Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(writes_depth),
            // Depth is reversed everywhere (reverse-Z): one is nearest, and zero is infinitely far.
            depth_compare: Some(CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: wgpu::DepthBiasState {
                slope_scale,
                ..Default::default()
            },
        })
    }

    pub(super) fn multisample_state(self, msaa_samples: u32) -> wgpu::MultisampleState {
        let count = match self {
            Self::ShadowCaster | Self::Layered => 1,
            _ => msaa_samples,
        };
        wgpu::MultisampleState {
            count,
            alpha_to_coverage_enabled: self == Self::AlphaTested && count > 1,
            ..Default::default()
        }
    }
}
