//! The HDR frame that the world is drawn into, and the passes that take it to the screen.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;
use korok_shaders::CLOCK_WRAP_SECONDS;
use wgpu::{BufferUsages, LoadOp, StoreOp, TextureFormat, TextureUsages};

use super::{
    Gpu, Resolution, Shot,
    kit::{self, DEPTH_FORMAT, DRAWN, HDR_FORMAT, PICTURE, SAMPLER, UNIFORM},
    quality::Preset,
    recorder::{Canvas, Recorder},
};

/// Bloom's smallest picture is about this many pixels high, so its reach is a share of the screen.
const SMALLEST_BLOOM: u32 = 12;

/// `ViewAngles` in `present.wgsl`.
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
    stretch: wgpu::RenderPipeline,
    source_layout: wgpu::BindGroupLayout,
    present_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    look: wgpu::Buffer,
    format: TextureFormat,
    preset: Preset,
}

/// The textures that depend on the size of the picture.
pub(super) struct Targets {
    /// Of the output, and the percentage of that which the world is drawn at.
    pub made_for: (Resolution, u8),
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    /// The frame, then each halving of it, with the groups that read them.
    chain: Vec<(wgpu::TextureView, wgpu::BindGroup)>,
    present_group: wgpu::BindGroup,
    /// The finished picture, if it is to be stretched over a larger one.
    finished: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl Targets {
    /// What the world is drawn into, by the first of its passes, the last, both or neither.
    pub(super) fn canvas(&self, is_first: bool, is_last: bool) -> Canvas<'_> {
        let frame = self.frame();
        let load = if is_first { CLEAR } else { LoadOp::Load };
        let mut colour = colour_attachment(self.multisampled.as_ref().unwrap_or(frame), load);
        if is_last && self.multisampled.is_some() {
            (colour.resolve_target, colour.ops.store) = (Some(frame), StoreOp::Discard);
        }
        let load = if is_first { FARTHEST } else { LoadOp::Load };
        let store = if is_last {
            StoreOp::Discard
        } else {
            StoreOp::Store
        };
        Canvas {
            colour: Some(colour),
            depth: Some(depth_attachment(&self.depth, load, store)),
        }
    }

    /// The world, in HDR.
    pub(super) fn frame(&self) -> &wgpu::TextureView {
        &self.chain[0].0
    }
}

pub(super) const FARTHEST: LoadOp<f32> = LoadOp::Clear(0.0);

pub(super) fn depth_attachment(
    view: &wgpu::TextureView,
    load: LoadOp<f32>,
    store: StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load, store });
    wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops,
        stencil_ops: None,
    }
}

const CLEAR: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::BLACK);

pub(crate) fn colour_attachment(
    view: &wgpu::TextureView,
    load: LoadOp<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations {
        load,
        store: wgpu::StoreOp::Store,
    };
    wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops,
    }
}

impl Post {
    pub(super) fn new(gpu: &Gpu, format: TextureFormat, preset: &Preset) -> Self {
        let (bloom, present) = (gpu.shader("bloom"), gpu.shader("present"));
        let source_layout = gpu.layout(&[PICTURE, SAMPLER]);
        let present_layout = gpu.layout(&[PICTURE, PICTURE, SAMPLER, UNIFORM]);
        let switches = [
            ("SMOOTH_EDGES", (preset.samples == 1).into()),
            ("IS_FRUGAL", preset.is_frugal.into()),
            ("TARGET_IS_SRGB", format.is_srgb().into()),
        ];
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let over = wgpu::ColorTargetState {
            blend,
            ..HDR_FORMAT.into()
        };
        Self {
            halve: screen_pipeline(
                gpu,
                &bloom,
                ("halve", &[]),
                &source_layout,
                HDR_FORMAT.into(),
            ),
            double: screen_pipeline(gpu, &bloom, ("double", &[]), &source_layout, over),
            present: screen_pipeline(
                gpu,
                &present,
                ("fragment", &switches),
                &present_layout,
                format.into(),
            ),
            stretch: screen_pipeline(
                gpu,
                &gpu.shader("stretch"),
                ("fragment", &[]),
                &source_layout,
                format.into(),
            ),
            source_layout,
            present_layout,
            sampler: gpu.sampler(wgpu::AddressMode::ClampToEdge, preset),
            look: gpu.buffer::<Look>(BufferUsages::UNIFORM, 1),
            format,
            preset: *preset,
        }
    }

    pub(super) fn targets(&self, gpu: &Gpu, output: Resolution, scale: u8) -> Targets {
        let size = output.scaled(scale);
        let view =
            |halvings: u32, format: TextureFormat, usage: TextureUsages, sample_count: u32| {
                let size =
                    [size.width >> halvings, size.height >> halvings, 1].map(|side| side.max(1));
                let descriptor = wgpu::TextureDescriptor {
                    sample_count,
                    ..kit::texture(size, format, usage)
                };
                kit::whole(&gpu.counted_device().create_texture(&descriptor))
            };
        let link = |halvings: u32, format: TextureFormat| {
            let picture = view(halvings, format, DRAWN | TextureUsages::COPY_SRC, 1);
            let group = gpu.bind(&self.source_layout, &[&picture, &self.sampler]);
            (picture, group)
        };
        // The first halving is most of bloom's cost.
        let first = 1 + u32::from(self.preset.is_frugal);
        let halvings = first..=(size.height / SMALLEST_BLOOM).max(1).ilog2().max(first);
        let chain: Vec<_> = [0]
            .into_iter()
            .chain(halvings)
            .map(|it| link(it, HDR_FORMAT))
            .collect();
        let scratch = |format| {
            view(
                0,
                format,
                TextureUsages::RENDER_ATTACHMENT,
                self.preset.samples,
            )
        };
        Targets {
            made_for: (output, scale),
            depth: scratch(DEPTH_FORMAT),
            multisampled: (self.preset.samples > 1).then(|| scratch(HDR_FORMAT)),
            present_group: gpu.bind(
                &self.present_layout,
                &[&chain[0].0, &chain[1].0, &self.sampler, &self.look],
            ),
            chain,
            finished: (size != output).then(|| link(0, self.format)),
        }
    }

    /// `veil` is a colour to lay over the picture, with its opacity.
    pub(super) fn prepare(&self, gpu: &Gpu, shot: &Shot, veil: Vec4) {
        let look = Look {
            veil,
            seconds: shot
                .frame
                .weather_time_seconds
                .rem_euclid(CLOCK_WRAP_SECONDS) as f32,
            underwater: shot.frame.is_underwater.into(),
            padding: [0.0; 2],
        };
        gpu.write(&self.look, &[look]);
    }

    pub(super) fn draw(
        &self,
        recorder: &mut Recorder,
        targets: &Targets,
        output: &wgpu::TextureView,
    ) {
        let mut cover = |stage, pipeline, source: &wgpu::BindGroup, target, load| {
            let canvas = Canvas {
                colour: Some(colour_attachment(target, load)),
                depth: None,
            };
            recorder.render(stage, canvas, |pass| {
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, source, &[]);
                pass.draw(0..3, 0..1);
            });
        };
        for pair in targets.chain.windows(2) {
            cover("bloom", &self.halve, &pair[0].1, &pair[1].0, CLEAR);
        }
        for pair in targets.chain[1..].windows(2).rev() {
            cover("bloom", &self.double, &pair[1].1, &pair[0].0, LoadOp::Load);
        }
        let presented = targets
            .finished
            .as_ref()
            .map_or(output, |(picture, _)| picture);
        cover(
            "present",
            &self.present,
            &targets.present_group,
            presented,
            CLEAR,
        );
        if let Some((_, group)) = &targets.finished {
            cover("present", &self.stretch, group, output, CLEAR);
        }
    }
}

fn screen_pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    (fragment, constants): (&str, &[(&str, f64)]),
    layout: &wgpu::BindGroupLayout,
    target: wgpu::ColorTargetState,
) -> wgpu::RenderPipeline {
    let layout = gpu
        .counted_device()
        .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(layout)],
            ..Default::default()
        });
    gpu.counted_device()
        .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
