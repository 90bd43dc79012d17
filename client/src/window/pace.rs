//! How fast frames are coming, and what is done about it.

use super::governor::Governor;
use crate::{
    render::{Effort, Reading},
    settings::{LOWEST_FRAME_CAP, Settings},
    ui::FrameFigures,
};

/// The picture is lowered to hold this many frames a second, or fewer if the display or the cap is.
const HELD_RATE: f64 = 60.0;
/// The figures are averaged over this long, in seconds, and one frame in it is timed by its passes.
const FIGURES_SECONDS: f64 = 0.5;

#[derive(Default)]
pub(super) struct Pace {
    governor: Governor,
    /// When the last frame was drawn, unless something other than its cost has delayed the next.
    last_frame: Option<f64>,
    /// The frames since the figures were last worked out, and their seconds.
    counted: (u32, f64),
    figures: Option<FrameFigures>,
    is_reading_due: bool,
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
    ) -> Effort {
        let seconds = self.last_frame.replace(now).map(|last| now - last);
        if !settings.hold_frame_rate {
            self.governor = Governor::default();
        } else if let Some(seconds) = seconds {
            let cap = Some(settings.frame_cap).filter(|&it| it > 0);
            let cap = cap.map_or(HELD_RATE, |it| it.max(LOWEST_FRAME_CAP).into());
            self.governor.observe(seconds, 1.0 / HELD_RATE.min(cap).min(display_rate));
        }
        let effort = self.governor.effort(settings.render_scale, rows);
        if let Some(seconds) = seconds {
            self.count(seconds, effort);
        }
        effort
    }

    fn count(&mut self, seconds: f64, effort: Effort) {
        self.counted = (self.counted.0 + 1, self.counted.1 + seconds);
        if self.counted.1 >= FIGURES_SECONDS {
            let (frames, seconds) = std::mem::take(&mut self.counted);
            let reading = self.figures.and_then(|it| it.reading);
            let frame_ms = 1000.0 * seconds / f64::from(frames);
            (self.figures, self.is_reading_due) =
                (Some(FrameFigures { frame_ms, effort, reading }), true);
        }
    }

    /// Whether to time this frame's passes, if the figures are on show.
    pub(super) fn take_turn_to_measure(&mut self) -> bool {
        std::mem::take(&mut self.is_reading_due)
    }

    /// The latest figures, with `reading` among them if one has come in.
    pub(super) fn figures(&mut self, reading: Option<Reading>) -> Option<FrameFigures> {
        let figures = self.figures.as_mut()?;
        figures.reading = reading.or(figures.reading);
        Some(*figures)
    }
}
