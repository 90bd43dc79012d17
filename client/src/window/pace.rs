//! How fast frames are coming, and what is done about it.

use super::governor::{Governor, LATE};
use crate::{
    render::{DynamicQuality, GpuFrameStats},
    settings::{LOWEST_FRAME_CAP, Settings},
    ui::FrameStats,
};

/// The picture is lowered to hold this many frames a second, or fewer if the display or the cap is.
const HELD_RATE: f64 = 60.0;
/// The figures are averaged over this long, in seconds, and one frame in it is timed by its passes.
const FIGURES_SECONDS: f64 = 0.5;
/// While frames miss a fast display's refreshes, their cost is measured this often, in seconds.
const COST_INTERVAL: f64 = 0.25;

#[derive(Default)]
pub(super) struct Pace {
    governor: Governor,
    /// When the last frame was drawn, unless something other than its cost has delayed the next.
    last_frame: Option<f64>,
    /// The frames since the figures were last worked out, and their seconds.
    counted: (u32, f64),
    figures: Option<FrameStats>,
    is_reading_due: bool,
    /// The latest measurement of the work in a frame.
    cost: Option<Cost>,
    /// Whether the last frame came late only as far as a missed refresh would explain.
    may_have_missed_refresh: bool,
}

#[derive(Clone, Copy)]
struct Cost {
    measured_at: f64,
    seconds: f64,
}

impl Pace {
    /// The next frame will be late through no fault of the GPU's.
    pub(super) fn pause(&mut self) {
        self.last_frame = None;
    }

    /// Judges afresh, after a change to what a frame costs.
    pub(super) fn reset(&mut self) {
        *self = Self::default();
    }

    /// What to put into the frame that is drawn at `now`, in a window of `rows`.
    pub(super) fn effort(
        &mut self,
        now: f64,
        settings: &Settings,
        display_rate: f64,
        rows: u32,
    ) -> DynamicQuality {
        let seconds = self.last_frame.replace(now).map(|last| now - last);
        if !settings.hold_frame_rate {
            self.governor = Governor::default();
            self.may_have_missed_refresh = false;
        } else if let Some(seconds) = seconds {
            let cap = Some(settings.frame_cap_fps).filter(|&it| it > 0);
            let cap = cap.map_or(HELD_RATE, |it| it.max(LOWEST_FRAME_CAP).into());
            let (budget, refresh) = (
                1.0 / HELD_RATE.min(cap).min(display_rate),
                1.0 / display_rate,
            );
            // At 144 Hz, vertical sync makes a frame of 15 ms come after 21. Such a frame is judged
            // by the work in it, which is within the budget, and not by when it came.
            self.may_have_missed_refresh = settings.vsync
                && refresh * LATE < budget
                && (budget * LATE..(budget + refresh) * LATE).contains(&seconds);
            let cost = self
                .cost
                .filter(|cost| now - cost.measured_at < 2.0 * COST_INTERVAL);
            match cost.filter(|_| self.may_have_missed_refresh) {
                Some(cost) => self
                    .governor
                    .observe(cost.seconds.clamp(budget, seconds), budget),
                None => self.governor.observe(seconds, budget),
            }
        }
        let effort = self.governor.effort(settings.render_scale_percent, rows);
        if let Some(seconds) = seconds {
            self.count(seconds, effort);
        }
        effort
    }

    /// Whether to wait for the adapter's work on this frame, and report it to [`Self::note_cost`].
    pub(super) fn needs_cost(&self, now: f64) -> bool {
        self.may_have_missed_refresh
            && self
                .cost
                .is_none_or(|cost| now - cost.measured_at >= COST_INTERVAL)
    }

    pub(super) fn note_cost(&mut self, now: f64, seconds: f64) {
        self.cost = Some(Cost {
            measured_at: now,
            seconds,
        });
    }

    fn count(&mut self, seconds: f64, effort: DynamicQuality) {
        self.counted = (self.counted.0 + 1, self.counted.1 + seconds);
        if self.counted.1 >= FIGURES_SECONDS {
            let (frames, seconds) = std::mem::take(&mut self.counted);
            let reading = self.figures.and_then(|it| it.reading);
            let frame_ms = 1000.0 * seconds / f64::from(frames);
            (self.figures, self.is_reading_due) = (
                Some(FrameStats {
                    frame_ms,
                    effort,
                    reading,
                }),
                true,
            );
        }
    }

    /// Whether to time this frame's passes, if the figures are on show.
    pub(super) fn take_turn_to_measure(&mut self) -> bool {
        std::mem::take(&mut self.is_reading_due)
    }

    /// The latest figures, with `reading` among them if one has come in.
    pub(super) fn figures(&mut self, reading: Option<GpuFrameStats>) -> Option<FrameStats> {
        let figures = self.figures.as_mut()?;
        figures.reading = reading.or(figures.reading);
        Some(*figures)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of a minute that is drawn at full effort, if each frame waits for a refresh.
    fn share_at_full_effort(display_rate: f64, full_cost: f64) -> f64 {
        let (mut pace, settings) = (Pace::default(), Settings::default());
        let (mut now, mut at_full) = (0.0, 0.0);
        while now < 60.0 {
            let effort = pace.effort(now, &settings, display_rate, 1080);
            let cost = full_cost * (f64::from(effort.render_scale_percent) / 100.0).powi(2);
            if pace.needs_cost(now) {
                pace.note_cost(now, cost);
            }
            let interval = (cost * display_rate).ceil() / display_rate;
            now += interval;
            if effort == DynamicQuality::FULL {
                at_full += interval;
            }
        }
        at_full / now
    }

    #[test]
    fn on_any_display_the_picture_is_lowered_only_if_sixty_frames_a_second_cannot_be_drawn() {
        for display_rate in [60.0, 75.0, 90.0, 120.0, 144.0, 165.0] {
            assert_eq!(
                share_at_full_effort(display_rate, 0.0155),
                1.0,
                "{display_rate} Hz"
            );
            assert!(
                share_at_full_effort(display_rate, 0.020) < 0.1,
                "{display_rate} Hz"
            );
        }
    }
}
