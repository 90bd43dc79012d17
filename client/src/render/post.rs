//! The HDR frame that the world is drawn into, and the passes that take it to the screen.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;
use korok_shaders::CLOCK_WRAP_SECONDS;
use wgpu::{BufferUsages, LoadOp, TextureFormat, TextureUsages};

use super::{
    Gpu, Shot, Size,
    kit::{self, DEPTH_FORMAT, DRAWN, HDR_FORMAT, PICTURE, SAMPLER, UNIFORM},
};

/// Bloom's smallest picture is about this many pixels high, so its reach is a share of the screen.
const SMALLEST_BLOOM: u32 = 12;

/// `Look` in `present.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Look {
    veil: Vec4,
    seconds: f32,
    underwater: f32,
    padding: [f32; 2],
}

pub(super) struct Post {
    halve: wgpu::RenderPipeline,
    double: wgpu::RenderPipeline,
    present: wgpu::RenderPipeline,
    source_layout: wgpu::BindGroupLayout,
    present_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    look: wgpu::Buffer,
    samples: u32,
}

/// The textures that depend on the size of the picture.
pub(super) struct Targets {
    pub size: Size,
    pub depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    /// The frame, then each halving of it, with the groups that read them.
    chain: Vec<(wgpu::TextureView, wgpu::BindGroup)>,
    present_group: wgpu::BindGroup,
}

impl Targets {
    /// What the world is drawn into.
    pub(super) fn colour(&self) -> wgpu::RenderPassColorAttachment<'_> {
        let frame = &self.chain[0].0;
        let mut attachment = attachment(self.multisampled.as_ref().unwrap_or(frame), CLEAR);
        if self.multisampled.is_some() {
            (attachment.resolve_target, attachment.ops.store) =
                (Some(frame), wgpu::StoreOp::Discard);
        }
        attachment
    }
}

const CLEAR: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::BLACK);

pub(crate) fn attachment(
    view: &wgpu::TextureView,
    load: LoadOp<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

impl Post {
    pub(super) fn new(gpu: &Gpu, format: TextureFormat, samples: u32) -> Self {
        let (bloom, present) = (gpu.shader("bloom"), gpu.shader("present"));
        let source_layout = gpu.layout(&[PICTURE, SAMPLER]);
        let present_layout = gpu.layout(&[PICTURE, PICTURE, SAMPLER, UNIFORM]);
        let switches =
            [("SMOOTH_EDGES", (samples == 1).into()), ("TARGET_IS_SRGB", format.is_srgb().into())];
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let over = wgpu::ColorTargetState { blend, ..HDR_FORMAT.into() };
        Self {
            halve: screen_pipeline(gpu, &bloom, ("halve", &[]), &source_layout, HDR_FORMAT.into()),
            double: screen_pipeline(gpu, &bloom, ("double", &[]), &source_layout, over),
            present: screen_pipeline(
                gpu,
                &present,
                ("fragment", &switches),
                &present_layout,
                format.into(),
            ),
            source_layout,
            present_layout,
            sampler: gpu.sampler(wgpu::AddressMode::ClampToEdge),
            look: gpu.buffer::<Look>(BufferUsages::UNIFORM, 1),
            samples,
        }
    }

    pub(super) fn targets(&self, gpu: &Gpu, size: Size) -> Targets {
        let view =
            |halvings: u32, format: TextureFormat, usage: TextureUsages, sample_count: u32| {
                let size =
                    [size.width >> halvings, size.height >> halvings, 1].map(|side| side.max(1));
                let descriptor =
                    wgpu::TextureDescriptor { sample_count, ..kit::texture(size, format, usage) };
                kit::whole(&gpu.device.create_texture(&descriptor))
            };
        let link = |halvings: u32| {
            let picture = view(halvings, HDR_FORMAT, DRAWN, 1);
            let group = gpu.bind(&self.source_layout, &[&picture, &self.sampler]);
            (picture, group)
        };
        let chain: Vec<_> = (0..=(size.height / SMALLEST_BLOOM).max(2).ilog2()).map(link).collect();
        let scratch = |format| view(0, format, TextureUsages::RENDER_ATTACHMENT, self.samples);
        Targets {
            size,
            depth: scratch(DEPTH_FORMAT),
            multisampled: (self.samples > 1).then(|| scratch(HDR_FORMAT)),
            present_group: gpu
                .bind(&self.present_layout, &[&chain[0].0, &chain[1].0, &self.sampler, &self.look]),
            chain,
        }
    }

    /// `veil` is a colour to lay over the picture, with its opacity.
    pub(super) fn prepare(&self, gpu: &Gpu, shot: &Shot, veil: Vec4) {
        let look = Look {
            veil,
            seconds: shot.frame.weather_seconds.rem_euclid(CLOCK_WRAP_SECONDS) as f32,
            underwater: shot.frame.is_underwater.into(),
            padding: [0.0; 2],
        };
        gpu.write(&self.look, &[look]);
    }

    pub(super) fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        targets: &Targets,
        output: &wgpu::TextureView,
    ) {
        let mut cover = |pipeline, source: &wgpu::BindGroup, target, load| {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("post"),
                color_attachments: &[Some(attachment(target, load))],
                ..Default::default()
            });
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, source, &[]);
            pass.draw(0..3, 0..1);
        };
        for pair in targets.chain.windows(2) {
            cover(&self.halve, &pair[0].1, &pair[1].0, CLEAR);
        }
        for pair in targets.chain[1..].windows(2).rev() {
            cover(&self.double, &pair[1].1, &pair[0].0, LoadOp::Load);
        }
        cover(&self.present, &targets.present_group, output, CLEAR);
    }
}

fn screen_pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    (fragment, constants): (&str, &[(&str, f64)]),
    layout: &wgpu::BindGroupLayout,
    target: wgpu::ColorTargetState,
) -> wgpu::RenderPipeline {
    let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(layout)],
        ..Default::default()
    });
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants,
                ..Default::default()
            },
            targets: &[Some(target)],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
