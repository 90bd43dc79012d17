//! Dynamic resolution: lowers the render scale and the grass in steps when frames are late.
//!
//! Under vertical sync a frame with time to spare looks like any other. So the only way back up is
//! to probe the next higher step, with exponential backoff after each probe that fails.

use crate::render::DynamicQuality;

/// The steps, from full quality down. Each costs about a fifth less than the one before.
pub(super) const STEPS: [DynamicQuality; 8] = [
    DynamicQuality::FULL,
    step(90, 0.8),
    step(80, 0.65),
    step(70, 0.55),
    step(60, 0.45),
    step(50, 0.4),
    step(42, 0.35),
    step(35, 0.3),
];
const LOWEST_STEP: usize = STEPS.len() - 1;
/// What a step costs, as a multiple of the next lower step.
const STEP_COST_RATIO: f64 = 1.25;
/// In a picture of less than this height, a korok's cue could not be made out.
const MIN_HEIGHT_PIXELS: u32 = 360;
/// Frames are judged in batches, each of at least this many frames and this many seconds.
const MIN_BATCH_FRAMES: usize = 5;
const MIN_BATCH_SECONDS: f64 = 0.5;
/// Frames are late if they take more than their budget times this.
pub(super) const LATE_FACTOR: f64 = 1.1;
/// Stepping down has gained nothing if frames are faster by less than this factor.
const MIN_USEFUL_SPEEDUP: f64 = 1.05;
/// A bottleneck other than the GPU has gone once frames are faster by this factor.
const BOTTLENECK_GONE_SPEEDUP: f64 = 1.5;
/// A step counts as stable after this long on time. It is also the shortest wait before a probe.
const STABLE_SECONDS: f64 = 3.0;
const MAX_PROBE_DELAY_SECONDS: f64 = 100.0;

const fn step(render_scale_percent: u8, grass_share: f32) -> DynamicQuality {
    DynamicQuality {
        render_scale_percent,
        grass_share,
    }
}

#[derive(Default)]
pub(super) struct DynamicResolution {
    /// The current index into [`STEPS`].
    pub step: usize,
    /// The time that each frame of the current batch took.
    batch_frame_seconds: Vec<f64>,
    /// For how long frames have been on time at this step.
    on_time_seconds: f64,
    /// Whether this step was reached by a probe, and is not yet stable.
    is_probing: bool,
    /// How many probes have failed in a row.
    failed_probes: i32,
    descent_start: Option<DescentStart>,
    /// What a frame takes when something other than the GPU is the bottleneck, or else zero.
    other_bottleneck_seconds: f64,
}

/// Where a run of steps down began, which is kept in order to tell whether the run has helped.
struct DescentStart {
    step: usize,
    frame_seconds: f64,
}

impl DynamicResolution {
    /// The quality to draw at, for the player's own render scale and the window's height.
    pub(super) fn quality(&self, setting_percent: u8, height_pixels: u32) -> DynamicQuality {
        let step = STEPS[self.step];
        let setting_percent = u32::from(setting_percent);
        let lowered_percent = setting_percent * u32::from(step.render_scale_percent) / 100;
        let min_percent = (100 * MIN_HEIGHT_PIXELS).div_ceil(height_pixels.max(1));
        DynamicQuality {
            render_scale_percent: lowered_percent.max(min_percent).min(setting_percent) as u8,
            ..step
        }
    }

    /// Adds a frame to the batch. When that completes the batch, the step may change.
    pub(super) fn record_frame(&mut self, frame_seconds: f64, budget_seconds: f64) {
        self.batch_frame_seconds.push(frame_seconds);
        let batch_seconds: f64 = self.batch_frame_seconds.iter().sum();
        if self.batch_frame_seconds.len() < MIN_BATCH_FRAMES || batch_seconds < MIN_BATCH_SECONDS {
            return;
        }
        let typical_seconds = trimmed_mean(std::mem::take(&mut self.batch_frame_seconds));

        let is_on_budget = typical_seconds < budget_seconds * LATE_FACTOR;
        let has_sped_up = typical_seconds < self.other_bottleneck_seconds / BOTTLENECK_GONE_SPEEDUP;
        if is_on_budget || has_sped_up {
            self.other_bottleneck_seconds = 0.0;
        }
        let lateness = typical_seconds / budget_seconds.max(self.other_bottleneck_seconds);
        if lateness > LATE_FACTOR {
            self.handle_late_batch(typical_seconds, lateness);
        } else {
            self.handle_on_time_batch(batch_seconds);
        }
    }

    fn handle_late_batch(&mut self, typical_seconds: f64, lateness: f64) {
        if self.step < LOWEST_STEP {
            if self.descent_start.is_none() {
                self.descent_start = Some(DescentStart {
                    step: self.step,
                    frame_seconds: typical_seconds,
                });
            }
        } else if let Some(start) = self.descent_start.take()
            && start.frame_seconds < typical_seconds * MIN_USEFUL_SPEEDUP
        {
            // Even the lowest step is no faster, so the GPU is not the bottleneck.
            *self = Self {
                step: start.step,
                other_bottleneck_seconds: typical_seconds,
                ..Self::default()
            };
            return;
        }
        self.step_down(lateness);
    }

    fn step_down(&mut self, lateness: f64) {
        let step_count = if self.is_probing {
            self.failed_probes += 1;
            1
        } else {
            // A missed vertical sync doubles a frame, so it may be only half as late as it looks.
            (lateness / 2.0).log(STEP_COST_RATIO).ceil().max(1.0) as usize
        };
        self.step = (self.step + step_count).min(LOWEST_STEP);
        self.is_probing = false;
        self.on_time_seconds = 0.0;
    }

    fn handle_on_time_batch(&mut self, batch_seconds: f64) {
        self.on_time_seconds += batch_seconds;
        if self.on_time_seconds >= STABLE_SECONDS {
            self.descent_start = None;
            if self.is_probing {
                self.is_probing = false;
                self.failed_probes = 0;
            }
        }
        let backoff = 2_f64.powi(self.failed_probes);
        let probe_delay_seconds = (STABLE_SECONDS * backoff).min(MAX_PROBE_DELAY_SECONDS);
        if self.step > 0 && self.on_time_seconds >= probe_delay_seconds {
            self.step -= 1;
            self.is_probing = true;
            self.on_time_seconds = 0.0;
        }
    }
}

/// The mean of all but the slowest fifth of the frames, so that a hitch alone lowers nothing.
fn trimmed_mean(mut frame_seconds: Vec<f64>) -> f64 {
    frame_seconds.sort_by(f64::total_cmp);
    frame_seconds.truncate(frame_seconds.len() - frame_seconds.len() / 5);
    frame_seconds.iter().sum::<f64>() / frame_seconds.len() as f64
}
