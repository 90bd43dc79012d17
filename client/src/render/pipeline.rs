//! Builds the pipelines that draw the world. They all share its first two bind groups.

use wgpu::{CompareFunction, Face, VertexAttribute, VertexStepMode};

use super::{
    Gpu,
    kit::{DEPTH_FORMAT, HDR_FORMAT},
};

/// What a pass needs to make its pipelines.
pub(super) struct Workshop<'a> {
    pub gpu: &'a Gpu,
    pub globals: &'a wgpu::BindGroupLayout,
    pub view: &'a wgpu::BindGroupLayout,
    pub samples: u32,
}

/// How a pipeline treats depth, faces and what is already drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Solid,
    /// Solid, and seen from both sides.
    Sheet,
    /// A sheet whose alpha cuts its outline.
    Cutout,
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
    /// The pass's own bind group, which is the third.
    pub own: Option<&'a wgpu::BindGroupLayout>,
}

impl<'a> Recipe<'a> {
    /// With the entry points `vertex` and `fragment`, and nothing bound or fed.
    pub(super) fn new(shader: &'a wgpu::ShaderModule, style: Style) -> Self {
        let fragment = Some("fragment");
        Self { shader, style, vertex: "vertex", fragment, buffers: &[], own: None }
    }

    /// The same geometry, drawn into a shadow map.
    pub(super) fn caster(self) -> Self {
        Self { style: Style::Caster, fragment: None, ..self }
    }
}

/// The layout of a buffer that has a `T` for each vertex.
pub(super) fn per_vertex<T>(
    attributes: &[VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    let array_stride = size_of::<T>() as u64;
    Some(wgpu::VertexBufferLayout { array_stride, step_mode: VertexStepMode::Vertex, attributes })
}

/// The layout of a buffer that has a `T` for each instance.
pub(super) fn per_instance<T>(
    attributes: &[VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    let step_mode = VertexStepMode::Instance;
    per_vertex::<T>(attributes).map(|layout| wgpu::VertexBufferLayout { step_mode, ..layout })
}

impl Workshop<'_> {
    pub(super) fn layout(&self, own: Option<&wgpu::BindGroupLayout>) -> wgpu::PipelineLayout {
        let groups = [Some(self.globals), Some(self.view), own];
        self.gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups[..2 + usize::from(own.is_some())],
            ..Default::default()
        })
    }

    pub(super) fn build(&self, recipe: Recipe) -> wgpu::RenderPipeline {
        let Recipe { shader: module, style, buffers, .. } = recipe;
        let is_blended = style == Style::Blended;
        let is_caster = style == Style::Caster;
        let colour = [Some(wgpu::ColorTargetState {
            blend: is_blended.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..HDR_FORMAT.into()
        })];
        let fragment = recipe.fragment.map(|entry_point| wgpu::FragmentState {
            module,
            entry_point: Some(entry_point),
            compilation_options: Default::default(),
            targets: if is_caster { &[] } else { &colour },
        });
        let cull_mode = match style {
            Style::Solid => Some(Face::Back),
            Style::Outline => Some(Face::Front),
            _ => None,
        };
        let count = if is_caster { 1 } else { self.samples };

        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(recipe.vertex),
            layout: Some(&self.layout(recipe.own)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(recipe.vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment,
            primitive: wgpu::PrimitiveState { cull_mode, ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!is_blended),
                // Depth is reversed everywhere: one is nearest, and zero is infinitely far.
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: wgpu::DepthBiasState {
                    slope_scale: if is_caster { -2.0 } else { 0.0 },
                    ..Default::default()
                },
            }),
            multisample: wgpu::MultisampleState {
                count,
                alpha_to_coverage_enabled: style == Style::Cutout && count > 1,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// A pass's pipeline for the camera, and its twin for the shadow maps.
pub(super) struct ShadowCasting {
    pub seen: wgpu::RenderPipeline,
    pub caster: wgpu::RenderPipeline,
}

impl ShadowCasting {
    pub(super) fn new(workshop: &Workshop, recipe: Recipe) -> Self {
        Self { seen: workshop.build(recipe), caster: workshop.build(recipe.caster()) }
    }

    pub(super) fn for_view(&self, view: usize) -> &wgpu::RenderPipeline {
        if view == super::views::CAMERA { &self.seen } else { &self.caster }
    }
}
