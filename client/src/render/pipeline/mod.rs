//! Builds the pipelines that draw the world.
//!
//! They all share the first two bind groups, the frame's and the view's. A pass may add a third.

mod raster_mode;
mod spec;

use korok_shaders::{ComputeEntry, Override, WorldShader};

pub(crate) use raster_mode::RasterMode;
pub(crate) use spec::PipelineSpec;

use super::{
    gpu::{Gpu, ShaderModule, override_values},
    preset::PresetParams,
};

/// The index of the bind group that is the same for a whole frame.
pub(crate) const FRAME_GROUP: u32 = 0;
/// The index of the bind group of the camera, or of one shadow cascade.
pub(crate) const VIEW_GROUP: u32 = 1;
/// The index of a pass's own bind group.
pub(crate) const PASS_GROUP: u32 = 2;

/// What a pass needs to create its pipelines.
pub(crate) struct PipelineFactory<'a> {
    pub gpu: &'a Gpu,
    pub preset: &'a PresetParams,
    pub frame_layout: &'a wgpu::BindGroupLayout,
    pub view_layout: &'a wgpu::BindGroupLayout,
}

impl PipelineFactory<'_> {
    pub(crate) fn render_pipeline<S: WorldShader>(
        &self,
        label: &str,
        spec: PipelineSpec<S>,
    ) -> wgpu::RenderPipeline {
        let module = spec.shader.raw();
        let layout = self.pipeline_layout(label, spec.pass_layout);
        let constants = self.constants(spec.overrides);
        let compilation_options = wgpu::PipelineCompilationOptions {
            constants: &constants,
            ..Default::default()
        };
        let targets = spec.mode.colour_targets();
        let descriptor = wgpu::RenderPipelineDescriptor {
            label: Some(label),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(spec.vertex.name()),
                compilation_options: compilation_options.clone(),
                buffers: &spec.buffers,
            },
            fragment: spec.fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry.name()),
                compilation_options,
                targets: &targets,
            }),
            primitive: spec.mode.primitive_state(),
            depth_stencil: spec.mode.depth_state(),
            multisample: spec.mode.multisample_state(self.preset.msaa_samples),
            multiview_mask: None,
            cache: None,
        };
        self.gpu
            .counted_device()
            .create_render_pipeline(&descriptor)
    }

    pub(crate) fn compute_pipeline<S: WorldShader>(
        &self,
        label: &str,
        entry: ComputeEntry<S>,
        pass_layout: &wgpu::BindGroupLayout,
    ) -> wgpu::ComputePipeline {
        let shader = ShaderModule::<S>::new(self.gpu);
        let layout = self.pipeline_layout(label, Some(pass_layout));
        let constants = self.constants::<S>(Vec::new());
        let descriptor = wgpu::ComputePipelineDescriptor {
            label: Some(label),
            layout: Some(&layout),
            module: shader.raw(),
            entry_point: Some(entry.name()),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &constants,
                ..Default::default()
            },
            cache: None,
        };
        self.gpu
            .counted_device()
            .create_compute_pipeline(&descriptor)
    }

    fn pipeline_layout(
        &self,
        label: &str,
        pass_layout: Option<&wgpu::BindGroupLayout>,
    ) -> wgpu::PipelineLayout {
        let mut layouts = vec![Some(self.frame_layout), Some(self.view_layout)];
        if pass_layout.is_some() {
            layouts.push(pass_layout);
        }
        let descriptor = wgpu::PipelineLayoutDescriptor {
            label: Some(label),
            bind_group_layouts: &layouts,
            ..Default::default()
        };
        self.gpu
            .counted_device()
            .create_pipeline_layout(&descriptor)
    }

    /// Adds the override that every world shader has to those of one pipeline.
    fn constants<S: WorldShader>(
        &self,
        mut overrides: Vec<(Override<S>, bool)>,
    ) -> Vec<(&'static str, f64)> {
        overrides.push((S::REDUCED_SAMPLING, self.preset.reduced_sampling));
        override_values(&overrides)
    }
}
