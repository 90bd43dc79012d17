//! Asks the GPU what one frame cost, without waiting for the answer.

use wgpu::BufferUsages;
use wgpu_profiler::{GpuProfiler, GpuProfilerSettings, GpuTimerQueryResult};

use super::{
    Gpu,
    grass::{Draws, Grass},
    recorder::{Recorder, TIMED_PASS_NAMES},
};

const LONGEST_PASS_SECONDS: f64 = 3600.0;

/// What the GPU did in one frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GpuFrameStats {
    /// For each of [`TIMED_PASS_NAMES`]. None on an adapter that has no timestamps.
    pub pass_ms: Option<[f64; TIMED_PASS_NAMES.len()]>,
    pub blades_drawn: u64,
    /// In every pass, shadows too.
    pub triangles: u64,
}

pub(super) struct Meter {
    profiler: GpuProfiler,
    /// A copy of the arguments that the grass was drawn with.
    grass_draws: wgpu::Buffer,
    /// The triangles of the frame that is being measured, if one is.
    awaited: Option<u64>,
}

impl Meter {
    pub(super) fn new(gpu: &Gpu) -> Option<Self> {
        let settings = GpuProfilerSettings {
            enable_debug_groups: false,
            ..Default::default()
        };
        Some(Self {
            profiler: GpuProfiler::new(gpu.counted_device(), settings).ok()?,
            grass_draws: gpu.buffer::<Draws>(BufferUsages::MAP_READ, 1),
            awaited: None,
        })
    }

    /// Times the frame that `draw` records, and submits it. An earlier reading that has not been
    /// taken yet is left to finish, and this frame goes untimed.
    pub(super) fn measure(&mut self, gpu: &Gpu, grass: &Grass, draw: impl FnOnce(&mut Recorder)) {
        let profiler = self.awaited.is_none().then_some(&self.profiler);
        let mut recorder = Recorder::new(gpu.create_window_encoder(), profiler);
        draw(&mut recorder);
        let Recorder {
            mut encoder,
            triangles,
            ..
        } = recorder;
        if self.awaited.is_some() {
            gpu.queue.submit([encoder.finish()]);
            return;
        }
        encoder.copy_buffer_to_buffer(&grass.arguments, 0, &self.grass_draws, 0, None);
        self.profiler.resolve_queries(&mut encoder);
        gpu.queue.submit([encoder.finish()]);
        // Buffers are mapped in the order asked, so this one is ready when the timestamps are.
        self.grass_draws.map_async(wgpu::MapMode::Read, .., drop);
        self.profiler.end_frame().ok();
        self.awaited = Some(triangles);
    }

    /// The reading, once the GPU has finished that frame.
    pub(super) fn take(&mut self, gpu: &Gpu) -> Option<GpuFrameStats> {
        let triangles = self.awaited?;
        let draws: Draws =
            bytemuck::pod_read_unaligned(&self.grass_draws.get_mapped_range(..).ok()?);
        let passes = self
            .profiler
            .process_finished_frame(gpu.queue.get_timestamp_period())?;
        self.grass_draws.unmap();
        self.awaited = None;
        Some(GpuFrameStats {
            pass_ms: stage_ms(&passes),
            blades_drawn: draws.blades(),
            triangles: triangles + draws.triangles(),
        })
    }
}

/// Passes overlap on a GPU, so each is charged from the end of the one before. They then add up to
/// the whole.
fn stage_ms(passes: &[GpuTimerQueryResult]) -> Option<[f64; TIMED_PASS_NAMES.len()]> {
    // A pass that drew nothing may be stamped with zero, or with the largest number.
    let mut charged_to = passes
        .iter()
        .filter_map(|it| Some(it.time.clone()?.start))
        .find(|&it| it > 0.0)?;
    let mut totals = [0.0; TIMED_PASS_NAMES.len()];
    for pass in passes {
        let end = pass.time.clone()?.end;
        let end = if (0.0..LONGEST_PASS_SECONDS).contains(&(end - charged_to)) {
            end
        } else {
            charged_to
        };
        let stage = TIMED_PASS_NAMES.iter().position(|&it| it == pass.label)?;
        totals[stage] += 1000.0 * (end - std::mem::replace(&mut charged_to, end));
    }
    Some(totals)
}
