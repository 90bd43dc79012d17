//! Encodes a frame's passes, counting their triangles and, if asked, timing each of them.

use std::ops::{Deref, DerefMut, Range};

use wgpu_profiler::{GpuProfiler, GpuProfilerQuery};

use super::{Gpu, attachments::Attachments};

/// The command encoder of one frame.
pub(crate) struct PassRecorder<'a> {
    pub encoder: wgpu::CommandEncoder,
    /// The triangles of the direct draws so far. Only the GPU knows how many an indirect draw has.
    pub triangles: u64,
    profiler: Option<&'a GpuProfiler>,
}

/// The parts of a frame that are timed separately, in the order that they begin.
///
/// Several passes may be timed as one part.
#[derive(Clone, Copy)]
pub(crate) enum TimedPass {
    Shadows,
    Grass,
    Models,
    Props,
    Ground,
    Sky,
    Water,
    Bloom,
    Present,
}

/// The name of each [`TimedPass`], in the same order. `korok bench --json` uses them as keys.
pub(crate) const TIMED_PASS_NAMES: [&str; TimedPass::Present as usize + 1] = [
    "shadows", "grass", "figures", "props", "ground", "sky", "water", "bloom", "present",
];

impl<'a> PassRecorder<'a> {
    /// Starts a frame, whose passes are timed if there is a `profiler`.
    pub(crate) fn new(gpu: &Gpu, profiler: Option<&'a GpuProfiler>) -> Self {
        Self {
            encoder: gpu.create_encoder("frame"),
            triangles: 0,
            profiler,
        }
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.profiler.is_some()
    }

    pub(crate) fn render_pass(
        &mut self,
        timed_as: TimedPass,
        label: &str,
        attachments: Attachments,
        draw: impl FnOnce(&mut CountingPass),
    ) {
        let query = self.begin_query(timed_as);
        let colours = [attachments.colour];
        let descriptor = wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: if colours[0].is_some() { &colours } else { &[] },
            depth_stencil_attachment: attachments.depth,
            timestamp_writes: query
                .as_ref()
                .and_then(GpuProfilerQuery::render_pass_timestamp_writes),
            ..Default::default()
        };
        draw(&mut CountingPass {
            inner: self.encoder.begin_render_pass(&descriptor),
            triangles: &mut self.triangles,
        });
        self.end_query(query);
    }

    pub(crate) fn compute_pass(
        &mut self,
        timed_as: TimedPass,
        label: &str,
        dispatch: impl FnOnce(&mut wgpu::ComputePass),
    ) {
        let query = self.begin_query(timed_as);
        let descriptor = wgpu::ComputePassDescriptor {
            label: Some(label),
            timestamp_writes: query
                .as_ref()
                .and_then(GpuProfilerQuery::compute_pass_timestamp_writes),
        };
        dispatch(&mut self.encoder.begin_compute_pass(&descriptor));
        self.end_query(query);
    }

    fn begin_query(&mut self, timed_as: TimedPass) -> Option<GpuProfilerQuery> {
        let name = TIMED_PASS_NAMES[timed_as as usize];
        Some(self.profiler?.begin_pass_query(name, &mut self.encoder))
    }

    fn end_query(&mut self, query: Option<GpuProfilerQuery>) {
        if let Some((profiler, query)) = self.profiler.zip(query) {
            profiler.end_query(&mut self.encoder, query);
        }
    }
}

/// A render pass that counts the triangles that it draws, and skips empty draws.
pub(crate) struct CountingPass<'a> {
    inner: wgpu::RenderPass<'a>,
    triangles: &'a mut u64,
}

impl CountingPass<'_> {
    pub(crate) fn draw(&mut self, vertices: Range<u32>, instances: Range<u32>) {
        let triangles = triangle_count(&vertices, &instances);
        if triangles > 0 {
            *self.triangles += triangles;
            self.inner.draw(vertices, instances);
        }
    }

    pub(crate) fn draw_indexed(&mut self, indices: Range<u32>, instances: Range<u32>) {
        let triangles = triangle_count(&indices, &instances);
        if triangles > 0 {
            *self.triangles += triangles;
            self.inner.draw_indexed(indices, 0, instances);
        }
    }

    /// Draws the one triangle of `common/fullscreen.wgsl`.
    pub(crate) fn draw_fullscreen(&mut self) {
        self.draw(0..3, 0..1);
    }

    /// Draws two triangles for each instance, whose corners `quad_corner` in the shader gives.
    pub(crate) fn draw_quads(&mut self, instances: Range<u32>) {
        self.draw(0..6, instances);
    }
}

fn triangle_count(vertices: &Range<u32>, instances: &Range<u32>) -> u64 {
    vertices.len() as u64 / 3 * instances.len() as u64
}

impl<'a> Deref for CountingPass<'a> {
    type Target = wgpu::RenderPass<'a>;

    fn deref(&self) -> &Self::Target {
        &self.inner
    }
}

impl DerefMut for CountingPass<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.inner
    }
}
