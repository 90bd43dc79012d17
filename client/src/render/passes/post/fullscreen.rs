//! A pass that runs a fragment shader over a whole texture, by drawing one large triangle.

use korok_shaders::{FragmentEntry, Override, Shader, VertexEntry};

use crate::render::gpu::{
    Attachments, Gpu, PassRecorder, ShaderModule, TimedPass, colour_attachment, override_values,
};

pub(super) struct FullscreenPass {
    label: &'static str,
    timed_as: TimedPass,
    pipeline: wgpu::RenderPipeline,
}

/// The description of a [`FullscreenPass`] that uses the shader `S`.
pub(super) struct FullscreenSpec<'a, S> {
    pub label: &'static str,
    pub timed_as: TimedPass,
    pub shader: &'a ShaderModule<S>,
    pub vertex: VertexEntry<S>,
    pub fragment: FragmentEntry<S>,
    pub overrides: &'a [(Override<S>, bool)],
    /// The layout of the pass's only bind group.
    pub layout: &'a wgpu::BindGroupLayout,
    pub format: wgpu::TextureFormat,
    pub blend: Option<wgpu::BlendState>,
}

impl FullscreenPass {
    pub(super) fn record(
        &self,
        recorder: &mut PassRecorder,
        inputs: &wgpu::BindGroup,
        target: &wgpu::TextureView,
        load: wgpu::LoadOp<wgpu::Color>,
    ) {
        let attachments = Attachments {
            colour: Some(colour_attachment(target, load)),
            depth: None,
        };
        recorder.render_pass(self.timed_as, self.label, attachments, |pass| {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, inputs, &[]);
            pass.draw_fullscreen();
        });
    }
}

impl<S: Shader> FullscreenSpec<'_, S> {
    pub(super) fn build(&self, gpu: &Gpu) -> FullscreenPass {
        let layout_descriptor = wgpu::PipelineLayoutDescriptor {
            label: Some(self.label),
            bind_group_layouts: &[Some(self.layout)],
            ..Default::default()
        };
        let layout = gpu
            .counted_device()
            .create_pipeline_layout(&layout_descriptor);
        let constants = override_values(self.overrides);
        let targets = [Some(wgpu::ColorTargetState {
            blend: self.blend,
            ..self.format.into()
        })];
        let descriptor = wgpu::RenderPipelineDescriptor {
            label: Some(self.label),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.shader.raw(),
                entry_point: Some(self.vertex.name()),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: self.shader.raw(),
                entry_point: Some(self.fragment.name()),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &constants,
                    ..Default::default()
                },
                targets: &targets,
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        };
        FullscreenPass {
            label: self.label,
            timed_as: self.timed_as,
            pipeline: gpu.counted_device().create_render_pipeline(&descriptor),
        }
    }
}
