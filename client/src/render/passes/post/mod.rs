//! Post-processing, which takes the HDR frame to the screen.
//!
//! Bloom downsamples the frame several times and upsamples it back. The present pass then
//! anti-aliases, tone-maps and dithers. With a lowered render scale, a last pass scales up.

mod fullscreen;
mod targets;

use bytemuck::{Pod, Zeroable};
use glam::Vec4;
use korok_shaders::{BloomShader, PresentShader, UpscaleShader};
use wgpu::{AddressMode, BufferUsages, LoadOp, TextureFormat};

pub(crate) use targets::RenderTargets;

use crate::render::{
    frame_context::FrameContext,
    gpu::{
        CLEAR_COLOUR, Gpu, PassRecorder, ShaderModule, TimedPass, bindings, textures::HDR_FORMAT,
    },
    preset::PresetParams,
};
use fullscreen::{FullscreenPass, FullscreenSpec};

/// The pipelines of post-processing, none of which depends on the size of the picture.
pub(crate) struct PostProcess {
    bloom_downsample: FullscreenPass,
    bloom_upsample: FullscreenPass,
    present: FullscreenPass,
    upscale: FullscreenPass,
    /// The layout of a group that has one texture to sample.
    source_layout: wgpu::BindGroupLayout,
    present_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    present_params: wgpu::Buffer,
    output_format: TextureFormat,
    preset: PresetParams,
}

/// `PresentParams` in `present.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PresentParams {
    fade: Vec4,
    time_seconds: f32,
    underwater: f32,
    padding: [f32; 2],
}

impl PostProcess {
    pub(crate) fn new(gpu: &Gpu, output_format: TextureFormat, preset: &PresetParams) -> Self {
        use bindings::{SAMPLER, TEXTURE, UNIFORM};
        let source_layout = gpu.create_bind_group_layout("post source", &[TEXTURE, SAMPLER]);
        let present_layout =
            gpu.create_bind_group_layout("present", &[TEXTURE, TEXTURE, SAMPLER, UNIFORM]);

        let bloom_downsample = FullscreenSpec {
            label: "bloom downsample",
            timed_as: TimedPass::Bloom,
            shader: &ShaderModule::new(gpu),
            vertex: BloomShader::VERTEX,
            fragment: BloomShader::DOWNSAMPLE,
            overrides: &[],
            layout: &source_layout,
            format: HDR_FORMAT,
            blend: None,
        };
        let bloom_upsample = FullscreenSpec {
            label: "bloom upsample",
            fragment: BloomShader::UPSAMPLE,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..bloom_downsample
        };
        let present = FullscreenSpec {
            label: "present",
            timed_as: TimedPass::Present,
            shader: &ShaderModule::new(gpu),
            vertex: PresentShader::VERTEX,
            fragment: PresentShader::FRAGMENT,
            overrides: &[
                (PresentShader::USE_FXAA, preset.msaa_samples == 1),
                (PresentShader::REDUCED_SAMPLING, preset.reduced_sampling),
                (PresentShader::TARGET_IS_SRGB, output_format.is_srgb()),
            ],
            layout: &present_layout,
            format: output_format,
            blend: None,
        };
        let upscale = FullscreenSpec {
            label: "upscale",
            timed_as: TimedPass::Present,
            shader: &ShaderModule::new(gpu),
            vertex: UpscaleShader::VERTEX,
            fragment: UpscaleShader::FRAGMENT,
            overrides: &[],
            layout: &source_layout,
            format: output_format,
            blend: None,
        };

        let mipmap_filter = preset.mipmap_filter();
        Self {
            bloom_downsample: bloom_downsample.build(gpu),
            bloom_upsample: bloom_upsample.build(gpu),
            present: present.build(gpu),
            upscale: upscale.build(gpu),
            source_layout,
            present_layout,
            sampler: gpu.create_linear_sampler("post", AddressMode::ClampToEdge, mipmap_filter),
            present_params: gpu.create_buffer::<PresentParams>(
                "present params",
                BufferUsages::UNIFORM,
                1,
            ),
            output_format,
            preset: *preset,
        }
    }

    /// `fade` is a colour to lay over the picture, with its opacity.
    pub(crate) fn prepare(&self, gpu: &Gpu, context: &FrameContext, fade: Vec4) {
        let params = PresentParams {
            fade,
            time_seconds: context.shader_time_seconds(),
            underwater: context.frame.is_underwater.into(),
            padding: [0.0; 2],
        };
        gpu.write_buffer(&self.present_params, &[params]);
    }

    pub(crate) fn record(
        &self,
        recorder: &mut PassRecorder,
        targets: &RenderTargets,
        output: &wgpu::TextureView,
    ) {
        let mut source = &targets.hdr_frame;
        for level in &targets.bloom_levels {
            self.bloom_downsample
                .record(recorder, &source.group, &level.view, CLEAR_COLOUR);
            source = level;
        }
        for finer in targets.bloom_levels.iter().rev().skip(1) {
            self.bloom_upsample
                .record(recorder, &source.group, &finer.view, LoadOp::Load);
            source = finer;
        }

        let inputs = &targets.present_group;
        if let Some(scaled) = &targets.scaled_output {
            self.present
                .record(recorder, inputs, &scaled.view, CLEAR_COLOUR);
            self.upscale
                .record(recorder, &scaled.group, output, CLEAR_COLOUR);
        } else {
            self.present.record(recorder, inputs, output, CLEAR_COLOUR);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::gpu::layout_check::{assert_uniform_layout, rust_layout};

    #[test]
    fn the_present_params_have_the_shaders_layout() {
        let layout = rust_layout!(PresentParams {
            fade,
            time_seconds,
            underwater
        });
        assert_uniform_layout::<PresentShader>("PresentParams", &layout);
    }
}
