//! Records a frame's passes, counting their triangles and, if asked, timing each of them.

use std::ops::{Deref, DerefMut, Range};

use wgpu_profiler::GpuProfiler;

/// The parts of a frame that are timed apart, in the order that they begin.
pub(crate) const TIMED_PASS_NAMES: [&str; 9] = [
    "shadows", "grass", "figures", "props", "ground", "sky", "water", "bloom", "present",
];

pub(super) struct Recorder<'a> {
    pub encoder: wgpu::CommandEncoder,
    /// Those of direct draws. Only the GPU knows how many an indirect one has.
    pub triangles: u64,
    profiler: Option<&'a GpuProfiler>,
}

/// What a pass draws into.
pub(super) struct Canvas<'a> {
    pub colour: Option<wgpu::RenderPassColorAttachment<'a>>,
    pub depth: Option<wgpu::RenderPassDepthStencilAttachment<'a>>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(encoder: wgpu::CommandEncoder, profiler: Option<&'a GpuProfiler>) -> Self {
        Self {
            encoder,
            triangles: 0,
            profiler,
        }
    }

    pub(super) fn is_timed(&self) -> bool {
        self.profiler.is_some()
    }

    /// `stage` is one of [`TIMED_PASS_NAMES`], which several passes may share.
    pub(super) fn render(&mut self, stage: &str, canvas: Canvas, draw: impl FnOnce(&mut Pass)) {
        let query = self
            .profiler
            .map(|it| it.begin_pass_query(stage, &mut self.encoder));
        let colours = [canvas.colour];
        let inner = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(stage),
            color_attachments: if colours[0].is_some() { &colours } else { &[] },
            depth_stencil_attachment: canvas.depth,
            timestamp_writes: query
                .as_ref()
                .and_then(|it| it.render_pass_timestamp_writes()),
            ..Default::default()
        });
        draw(&mut Pass {
            inner,
            triangles: &mut self.triangles,
        });
        if let Some((profiler, query)) = self.profiler.zip(query) {
            profiler.end_query(&mut self.encoder, query);
        }
    }

    pub(super) fn compute(&mut self, stage: &str, work: impl FnOnce(&mut wgpu::ComputePass)) {
        let query = self
            .profiler
            .map(|it| it.begin_pass_query(stage, &mut self.encoder));
        work(
            &mut self
                .encoder
                .begin_compute_pass(&wgpu::ComputePassDescriptor {
                    label: Some(stage),
                    timestamp_writes: query
                        .as_ref()
                        .and_then(|it| it.compute_pass_timestamp_writes()),
                }),
        );
        if let Some((profiler, query)) = self.profiler.zip(query) {
            profiler.end_query(&mut self.encoder, query);
        }
    }
}

/// A render pass that counts what it draws, and leaves out draws of nothing.
pub(super) struct Pass<'a> {
    inner: wgpu::RenderPass<'a>,
    triangles: &'a mut u64,
}

impl Pass<'_> {
    pub(super) fn draw(&mut self, vertices: Range<u32>, instances: Range<u32>) {
        if self.count(&vertices, &instances) {
            self.inner.draw(vertices, instances);
        }
    }

    pub(super) fn draw_indexed(&mut self, indices: Range<u32>, instances: Range<u32>) {
        if self.count(&indices, &instances) {
            self.inner.draw_indexed(indices, 0, instances);
        }
    }

    fn count(&mut self, corners: &Range<u32>, instances: &Range<u32>) -> bool {
        let triangles = corners.len() as u64 / 3 * instances.len() as u64;
        *self.triangles += triangles;
        triangles > 0
    }
}

impl<'a> Deref for Pass<'a> {
    type Target = wgpu::RenderPass<'a>;

    fn deref(&self) -> &Self::Target {
        &self.inner
    }
}

impl DerefMut for Pass<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.inner
    }
}
