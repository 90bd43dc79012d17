//! Averages frame times for the stats overlay, and says which frames to profile on the GPU.

use crate::{
    app::FrameStats,
    render::{DynamicQuality, GpuFrameStats},
};

/// Frame times are averaged over periods of this length. One frame in each period is profiled.
const AVERAGING_PERIOD_SECONDS: f64 = 0.5;

#[derive(Default)]
pub(in crate::window) struct FrameStatsCollector {
    period_frame_count: u32,
    period_seconds: f64,
    latest: Option<FrameStats>,
    is_profiling_due: bool,
}

impl FrameStatsCollector {
    /// The stats of the last whole period, if there has been one.
    pub(in crate::window) fn latest(&self) -> Option<FrameStats> {
        self.latest
    }

    /// Returns true once in each period, for the frame whose passes are to be timed.
    pub(in crate::window) fn take_profiling_turn(&mut self) -> bool {
        std::mem::take(&mut self.is_profiling_due)
    }

    pub(in crate::window) fn record_gpu_stats(&mut self, gpu_stats: GpuFrameStats) {
        if let Some(latest) = &mut self.latest {
            latest.gpu = Some(gpu_stats);
        }
    }

    pub(super) fn record_frame(&mut self, interval_seconds: f64, quality: DynamicQuality) {
        self.period_frame_count += 1;
        self.period_seconds += interval_seconds;
        if self.period_seconds < AVERAGING_PERIOD_SECONDS {
            return;
        }
        self.latest = Some(FrameStats {
            frame_ms: 1000.0 * self.period_seconds / f64::from(self.period_frame_count),
            quality,
            gpu: self.latest.and_then(|previous| previous.gpu),
        });
        self.is_profiling_due = true;
        self.period_frame_count = 0;
        self.period_seconds = 0.0;
    }
}
