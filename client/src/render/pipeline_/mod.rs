//! Builds the pipelines that draw the world. They all share its first two bind groups.

use wgpu::{ColorWrites, CompareFunction, Face, VertexAttribute, VertexStepMode};

use super::{
    Gpu,
    kit::{DEPTH_FORMAT, HDR_FORMAT},
    quality::Preset,
};

/// What a pass needs to make its pipelines.
pub(super) struct Workshop<'a> {
    pub gpu: &'a Gpu,
    pub globals: &'a wgpu::BindGroupLayout,
    pub view: &'a wgpu::BindGroupLayout,
    pub preset: &'a Preset,
}

/// How a pipeline treats depth, faces and what is already drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Solid,
    /// Solid, and seen from both sides.
    Sheet,
    /// A sheet whose alpha cuts its outline.
    Cutout,
    /// The same, as depth alone.
    Silhouette,
    /// Only where a silhouette of the same geometry is still in front.
    Filling,
    /// Behind everything, leaving depth alone.
    Backdrop,
    /// Only the faces that are turned away.
    Outline,
    /// Premultiplied alpha over what is there, leaving depth alone.
    Blended,
    /// Depth alone, for a shadow map.
    Caster,
}

/// One pipeline.
#[derive(Clone, Copy)]
pub(super) struct Recipe<'a> {
    pub shader: &'a wgpu::ShaderModule,
    pub style: Style,
    pub vertex: &'a str,
    pub fragment: Option<&'a str>,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    /// The shader's `override`s, by name.
    pub switches: &'a [(&'a str, bool)],
    /// The pass's own bind group, which is the third.
    pub own: Option<&'a wgpu::BindGroupLayout>,
}

impl<'a> Recipe<'a> {
    /// With the entry points `vertex` and `fragment`, and nothing bound or fed.
    pub(super) fn new(shader: &'a wgpu::ShaderModule, style: Style) -> Self {
        let fragment = Some("fragment");
        Self {
            shader,
            style,
            vertex: "vertex",
            fragment,
            buffers: &[],
            switches: &[],
            own: None,
        }
    }

    /// The same geometry, drawn into a shadow map by the entry point `shadow_vertex`.
    pub(super) fn caster(self) -> Self {
        Self {
            style: Style::Caster,
            vertex: "shadow_vertex",
            fragment: None,
            ..self
        }
    }
}

/// The layout of a buffer that has a `T` for each vertex.
pub(super) fn per_vertex<T>(
    attributes: &[VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    let array_stride = size_of::<T>() as u64;
    Some(wgpu::VertexBufferLayout {
        array_stride,
        step_mode: VertexStepMode::Vertex,
        attributes,
    })
}

/// The layout of a buffer that has a `T` for each instance.
pub(super) fn per_instance<T>(
    attributes: &[VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    let step_mode = VertexStepMode::Instance;
    per_vertex::<T>(attributes).map(|layout| wgpu::VertexBufferLayout {
        step_mode,
        ..layout
    })
}

impl Workshop<'_> {
    pub(super) fn layout(&self, own: Option<&wgpu::BindGroupLayout>) -> wgpu::PipelineLayout {
        let groups = [Some(self.globals), Some(self.view), own];
        self.gpu
            .counted_device()
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &groups[..2 + usize::from(own.is_some())],
                ..Default::default()
            })
    }

    /// Values for a shader's `override`s: its own, and the one that all of them have.
    pub(super) fn constants<'a>(&self, switches: &[(&'a str, bool)]) -> Vec<(&'a str, f64)> {
        let common = [("IS_FRUGAL", self.preset.is_frugal)];
        switches
            .iter()
            .chain(&common)
            .map(|&(name, is_on)| (name, is_on.into()))
            .collect()
    }

    pub(super) fn build(&self, recipe: Recipe) -> wgpu::RenderPipeline {
        let Recipe {
            shader: module,
            style,
            buffers,
            ..
        } = recipe;
        let is_blended = style == Style::Blended;
        let is_caster = style == Style::Caster;
        let colour = [Some(wgpu::ColorTargetState {
            blend: is_blended.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: if style == Style::Silhouette {
                ColorWrites::empty()
            } else {
                ColorWrites::ALL
            },
            format: HDR_FORMAT,
        })];
        let constants = &self.constants(recipe.switches);
        let options = || wgpu::PipelineCompilationOptions {
            constants,
            ..Default::default()
        };
        let fragment = recipe.fragment.map(|entry_point| wgpu::FragmentState {
            module,
            entry_point: Some(entry_point),
            compilation_options: options(),
            targets: if is_caster { &[] } else { &colour },
        });
        let cull_mode = match style {
            Style::Solid => Some(Face::Back),
            Style::Outline => Some(Face::Front),
            _ => None,
        };
        let count = if is_caster { 1 } else { self.preset.samples };

        self.gpu
            .counted_device()
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(recipe.vertex),
                layout: Some(&self.layout(recipe.own)),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(recipe.vertex),
                    compilation_options: options(),
                    buffers,
                },
                fragment,
                primitive: wgpu::PrimitiveState {
                    cull_mode,
                    ..Default::default()
                },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(!matches!(
                        style,
                        Style::Blended | Style::Filling | Style::Backdrop
                    )),
                    depth_compare: Some(match style {
                        Style::Filling => CompareFunction::Equal,
                        // Depth is reversed everywhere: one is nearest, and zero is infinitely far.
                        _ => CompareFunction::GreaterEqual,
                    }),
                    stencil: Default::default(),
                    bias: wgpu::DepthBiasState {
                        slope_scale: if is_caster { -2.0 } else { 0.0 },
                        ..Default::default()
                    },
                }),
                multisample: wgpu::MultisampleState {
                    count,
                    alpha_to_coverage_enabled: matches!(style, Style::Cutout | Style::Silhouette)
                        && count > 1,
                    ..Default::default()
                },
                multiview_mask: None,
                cache: None,
            })
    }
}
