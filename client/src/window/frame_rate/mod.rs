//! Holds the frame rate: times each frame against its budget, and drives dynamic resolution.
//!
//! A frame's *interval* is the time since the frame before. Its *cost* is the time that the work in
//! it took. Vertical sync rounds an interval up to whole refreshes, so on a 144 Hz monitor a frame
//! that costs 15 ms has an interval of 21 ms. A frame that may be late for that reason alone is
//! judged by its cost, and any other by its interval.

mod dynamic_resolution;
mod stats;
#[cfg(test)]
mod tests;

use crate::{render::DynamicQuality, settings::Settings};
use dynamic_resolution::{DynamicResolution, LATE_FACTOR};
use stats::FrameStatsCollector;

/// The frame rate to hold, unless the monitor's refresh rate or the frame cap is lower.
const TARGET_FPS: f64 = 60.0;
/// Measuring a frame's cost means waiting for the GPU, so it is done no more often than this.
const COST_SAMPLE_INTERVAL_SECONDS: f64 = 0.25;
const MAX_COST_SAMPLE_AGE_SECONDS: f64 = 2.0 * COST_SAMPLE_INTERVAL_SECONDS;

#[derive(Default)]
pub(super) struct FrameRateController {
    pub stats: FrameStatsCollector,
    dynamic_resolution: DynamicResolution,
    /// When the last frame began, or `None` if the time since then says nothing about the GPU.
    last_frame_seconds: Option<f64>,
    latest_cost: Option<CostSample>,
    /// Whether the last frame was late by no more than one missed refresh would explain.
    may_have_missed_refresh: bool,
}

#[derive(Clone, Copy)]
struct CostSample {
    taken_at_seconds: f64,
    cost_seconds: f64,
}

impl FrameRateController {
    /// Notes that a frame begins, and returns the quality to draw it at.
    pub(super) fn begin_frame(
        &mut self,
        now_seconds: f64,
        settings: &Settings,
        refresh_rate_hz: f64,
        height_pixels: u32,
    ) -> DynamicQuality {
        let interval_seconds = self.last_frame_seconds.map(|last| now_seconds - last);
        self.last_frame_seconds = Some(now_seconds);

        if !settings.hold_frame_rate {
            self.dynamic_resolution = DynamicResolution::default();
            self.may_have_missed_refresh = false;
        } else if let Some(interval_seconds) = interval_seconds {
            self.judge_frame(now_seconds, interval_seconds, settings, refresh_rate_hz);
        }
        let quality = self
            .dynamic_resolution
            .quality(settings.render_scale_percent, height_pixels);
        if let Some(interval_seconds) = interval_seconds {
            self.stats.record_frame(interval_seconds, quality);
        }
        quality
    }

    /// Says that the next frame will be late through no fault of the GPU's.
    pub(super) fn ignore_next_interval(&mut self) {
        self.last_frame_seconds = None;
    }

    /// Starts afresh at full quality, after a change to what a frame costs.
    pub(super) fn reset(&mut self) {
        *self = Self::default();
    }

    /// Whether to measure this frame's cost, and pass it to [`Self::record_cost`].
    pub(super) fn needs_cost_sample(&self, now_seconds: f64) -> bool {
        let is_sample_due = self.latest_cost.is_none_or(|sample| {
            now_seconds - sample.taken_at_seconds >= COST_SAMPLE_INTERVAL_SECONDS
        });
        self.may_have_missed_refresh && is_sample_due
    }

    pub(super) fn record_cost(&mut self, now_seconds: f64, cost_seconds: f64) {
        self.latest_cost = Some(CostSample {
            taken_at_seconds: now_seconds,
            cost_seconds,
        });
    }

    fn judge_frame(
        &mut self,
        now_seconds: f64,
        interval_seconds: f64,
        settings: &Settings,
        refresh_rate_hz: f64,
    ) {
        let cap_fps = settings
            .effective_frame_cap_fps()
            .map_or(TARGET_FPS, f64::from);
        let budget_seconds = 1.0 / TARGET_FPS.min(cap_fps).min(refresh_rate_hz);
        let refresh_seconds = 1.0 / refresh_rate_hz;

        let is_fast_monitor = refresh_seconds * LATE_FACTOR < budget_seconds;
        let late_by_one_refresh =
            budget_seconds * LATE_FACTOR..(budget_seconds + refresh_seconds) * LATE_FACTOR;
        self.may_have_missed_refresh =
            settings.vsync && is_fast_monitor && late_by_one_refresh.contains(&interval_seconds);

        let frame_seconds = match self.recent_cost_seconds(now_seconds) {
            Some(cost_seconds) if self.may_have_missed_refresh => {
                cost_seconds.clamp(budget_seconds, interval_seconds)
            }
            _ => interval_seconds,
        };
        self.dynamic_resolution
            .record_frame(frame_seconds, budget_seconds);
    }

    fn recent_cost_seconds(&self, now_seconds: f64) -> Option<f64> {
        let sample = self.latest_cost?;
        let is_recent = now_seconds - sample.taken_at_seconds < MAX_COST_SAMPLE_AGE_SECONDS;
        is_recent.then_some(sample.cost_seconds)
    }
}
