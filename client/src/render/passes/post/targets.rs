//! The textures that depend on the size of the picture: the HDR frame, its depth, and bloom.

use wgpu::{LoadOp, StoreOp, TextureFormat, TextureUsages};

use super::PostProcess;
use crate::render::{
    gpu::{
        Attachments, CLEAR_COLOUR, CLEAR_DEPTH, Gpu, colour_attachment, depth_attachment,
        textures::{self, DEPTH_FORMAT, HDR_FORMAT, RENDER_AND_SAMPLE},
    },
    resolution::Resolution,
};

/// Bloom's smallest level is about this high, so that its reach is a fixed fraction of the screen.
const SMALLEST_BLOOM_PIXELS: u32 = 12;

/// The render targets for one size of output and one render scale.
pub(crate) struct RenderTargets {
    output_size: Resolution,
    render_scale_percent: u8,
    depth: wgpu::TextureView,
    /// With multisampling, the world is drawn here and resolved into `hdr_frame`.
    multisampled: Option<wgpu::TextureView>,
    pub(super) hdr_frame: SampledTarget,
    /// Each level is half the size of the one before.
    pub(super) bloom_levels: Vec<SampledTarget>,
    pub(super) present_group: wgpu::BindGroup,
    /// The finished picture, if it is to be scaled up to a larger output.
    pub(super) scaled_output: Option<SampledTarget>,
}

/// A texture that one pass draws into, and the bind group by which the next pass reads it.
pub(super) struct SampledTarget {
    pub view: wgpu::TextureView,
    pub group: wgpu::BindGroup,
}

impl RenderTargets {
    /// Returns whether these targets were made for this output and this render scale.
    pub(crate) fn fit(&self, output_size: Resolution, render_scale_percent: u8) -> bool {
        self.output_size == output_size && self.render_scale_percent == render_scale_percent
    }

    pub(crate) fn hdr_frame(&self) -> &wgpu::TextureView {
        &self.hdr_frame.view
    }

    /// Returns the attachments of one of the passes that draw the world.
    ///
    /// The first pass clears them. The last resolves the samples, and discards them and the depth.
    pub(crate) fn world_attachments(&self, is_first: bool, is_last: bool) -> Attachments<'_> {
        let colour_load = if is_first { CLEAR_COLOUR } else { LoadOp::Load };
        let colour_view = self.multisampled.as_ref().unwrap_or(self.hdr_frame());
        let mut colour = colour_attachment(colour_view, colour_load);
        if is_last && self.multisampled.is_some() {
            colour.resolve_target = Some(self.hdr_frame());
            colour.ops.store = StoreOp::Discard;
        }
        let depth_load = if is_first { CLEAR_DEPTH } else { LoadOp::Load };
        let depth_store = if is_last {
            StoreOp::Discard
        } else {
            StoreOp::Store
        };
        Attachments {
            colour: Some(colour),
            depth: Some(depth_attachment(&self.depth, depth_load, depth_store)),
        }
    }
}

impl PostProcess {
    pub(crate) fn create_targets(
        &self,
        gpu: &Gpu,
        output_size: Resolution,
        render_scale_percent: u8,
    ) -> RenderTargets {
        let size = output_size.scaled(render_scale_percent);
        let hdr_frame = self.create_sampled_target(gpu, "HDR frame", size, HDR_FORMAT);
        let bloom_levels = self.create_bloom_levels(gpu, size);
        let depth = self.create_world_attachment(gpu, "world depth", size, DEPTH_FORMAT);
        let multisampled = (self.preset.msaa_samples > 1)
            .then(|| self.create_world_attachment(gpu, "multisampled HDR frame", size, HDR_FORMAT));
        let present_group = gpu.create_bind_group(
            "present",
            &self.present_layout,
            &[
                &hdr_frame.view,
                &bloom_levels[0].view,
                &self.sampler,
                &self.present_params,
            ],
        );
        let scaled_output = (size != output_size)
            .then(|| self.create_sampled_target(gpu, "scaled output", size, self.output_format));
        RenderTargets {
            output_size,
            render_scale_percent,
            depth,
            multisampled,
            hdr_frame,
            bloom_levels,
            present_group,
            scaled_output,
        }
    }

    fn create_bloom_levels(&self, gpu: &Gpu, frame_size: Resolution) -> Vec<SampledTarget> {
        // A level of half the frame's size would be most of bloom's cost, and only blur a little.
        let first = 2;
        let last = (frame_size.height / SMALLEST_BLOOM_PIXELS)
            .max(1)
            .ilog2()
            .max(first);
        let create_level = |halvings: u32| {
            let size = Resolution {
                width: frame_size.width >> halvings,
                height: frame_size.height >> halvings,
            };
            self.create_sampled_target(gpu, &format!("bloom level {halvings}"), size, HDR_FORMAT)
        };
        (first..=last).map(create_level).collect()
    }

    fn create_sampled_target(
        &self,
        gpu: &Gpu,
        label: &str,
        size: Resolution,
        format: TextureFormat,
    ) -> SampledTarget {
        let usage = RENDER_AND_SAMPLE | TextureUsages::COPY_SRC;
        let view = gpu.create_texture(&textures::descriptor(label, extent(size), format, usage));
        let group = gpu.create_bind_group(label, &self.source_layout, &[&view, &self.sampler]);
        SampledTarget { view, group }
    }

    /// Creates a texture that has the preset's number of samples, and that no shader reads.
    fn create_world_attachment(
        &self,
        gpu: &Gpu,
        label: &str,
        size: Resolution,
        format: TextureFormat,
    ) -> wgpu::TextureView {
        let usage = TextureUsages::RENDER_ATTACHMENT;
        gpu.create_texture(&wgpu::TextureDescriptor {
            sample_count: self.preset.msaa_samples,
            ..textures::descriptor(label, extent(size), format, usage)
        })
    }
}

/// Returns the extent of a texture of this size, which must have at least one texel.
fn extent(size: Resolution) -> [u32; 3] {
    [size.width.max(1), size.height.max(1), 1]
}
