//! Measures what one frame cost, by GPU timestamp queries that are read back without waiting.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use wgpu::BufferUsages;
use wgpu_profiler::{GpuProfiler, GpuProfilerSettings, GpuTimerQueryResult};

use super::{
    gpu::{Gpu, PassRecorder, TIMED_PASS_NAMES},
    passes::grass::{GrassDraws, GrassPass},
};

/// A pass that seems to have taken longer than this has a bad timestamp.
const MAX_PASS_SECONDS: f64 = 3600.0;

/// What the GPU did in one frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GpuFrameStats {
    /// The time of each of [`TIMED_PASS_NAMES`], or `None` on an adapter that has no timestamps.
    pub pass_ms: Option<[f64; TIMED_PASS_NAMES.len()]>,
    pub blades_drawn: u64,
    /// The triangles of every pass, shadows included.
    pub triangles: u64,
}

/// Profiles one frame at a time.
pub(super) struct FrameProfiler {
    timestamps: GpuProfiler,
    /// A readable copy of the indirect arguments that the grass was drawn with.
    grass_draws: wgpu::Buffer,
    /// Whether that copy has arrived. A browser throws an exception if it is read any sooner.
    is_mapped: Arc<AtomicBool>,
    /// The directly drawn triangles of the frame that is being profiled, if one is.
    pending_triangles: Option<u64>,
}

impl FrameProfiler {
    pub(super) fn new(gpu: &Gpu) -> Option<Self> {
        let settings = GpuProfilerSettings {
            enable_debug_groups: false,
            ..Default::default()
        };
        Some(Self {
            timestamps: GpuProfiler::new(gpu.counted_device(), settings).ok()?,
            grass_draws: gpu.create_buffer::<GrassDraws>(
                "grass draws readback",
                BufferUsages::MAP_READ,
                1,
            ),
            is_mapped: Arc::default(),
            pending_triangles: None,
        })
    }

    /// Times the frame that `record` encodes, and submits it.
    ///
    /// If an earlier frame's stats have not been taken yet, they are left to finish, and this
    /// frame goes untimed.
    pub(super) fn submit_frame(
        &mut self,
        gpu: &Gpu,
        grass: &GrassPass,
        record: impl FnOnce(&mut PassRecorder),
    ) {
        let is_timed = self.pending_triangles.is_none();
        let mut recorder = PassRecorder::new(gpu, is_timed.then_some(&self.timestamps));
        record(&mut recorder);
        let PassRecorder {
            mut encoder,
            triangles,
            ..
        } = recorder;
        if !is_timed {
            gpu.queue.submit([encoder.finish()]);
            return;
        }
        encoder.copy_buffer_to_buffer(grass.indirect_buffer(), 0, &self.grass_draws, 0, None);
        self.timestamps.resolve_queries(&mut encoder);
        gpu.queue.submit([encoder.finish()]);
        let is_mapped = self.is_mapped.clone();
        self.grass_draws
            .map_async(wgpu::MapMode::Read, .., move |result| {
                is_mapped.store(result.is_ok(), Ordering::Relaxed);
            });
        self.timestamps.end_frame().ok();
        self.pending_triangles = Some(triangles);
    }

    /// Returns the stats of the profiled frame, once the GPU has finished it.
    pub(super) fn take_stats(&mut self, gpu: &Gpu) -> Option<GpuFrameStats> {
        let direct_triangles = self.pending_triangles?;
        if !self.is_mapped.load(Ordering::Relaxed) {
            return None;
        }
        let grass_draws: GrassDraws =
            bytemuck::pod_read_unaligned(&self.grass_draws.get_mapped_range(..).ok()?);
        let period = gpu.queue.get_timestamp_period();
        let passes = self.timestamps.process_finished_frame(period)?;
        self.is_mapped.store(false, Ordering::Relaxed);
        self.grass_draws.unmap();
        self.pending_triangles = None;
        Some(GpuFrameStats {
            pass_ms: pass_times_ms(&passes),
            blades_drawn: grass_draws.blades(),
            triangles: direct_triangles + grass_draws.triangles(),
        })
    }
}

/// Sums the passes' times by name.
///
/// Passes overlap on a GPU, so each is counted from the end of the one before. They then add up to
/// the whole frame.
fn pass_times_ms(passes: &[GpuTimerQueryResult]) -> Option<[f64; TIMED_PASS_NAMES.len()]> {
    // A pass that drew nothing may be stamped with zero, or with the largest number.
    let mut previous_end = passes
        .iter()
        .filter_map(|pass| Some(pass.time.as_ref()?.start))
        .find(|&start| start > 0.0)?;
    let mut totals_ms = [0.0; TIMED_PASS_NAMES.len()];
    for pass in passes {
        let end = pass.time.as_ref()?.end;
        let index = TIMED_PASS_NAMES
            .iter()
            .position(|&name| name == pass.label)?;
        let seconds = end - previous_end;
        if (0.0..MAX_PASS_SECONDS).contains(&seconds) {
            totals_ms[index] += 1000.0 * seconds;
            previous_end = end;
        }
    }
    Some(totals_ms)
}
