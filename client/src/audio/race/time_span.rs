//! Times repeating sounds by the game's clock, so that they need no timers of their own.

/// The stretch of game time between the previous update and the present one.
#[derive(Clone, Copy)]
pub(super) struct TimeSpan {
    pub start_seconds: f64,
    pub end_seconds: f64,
}

impl TimeSpan {
    /// The span that follows this one runs backwards, so no beat falls in the first update.
    pub(super) const NOT_STARTED: Self = Self {
        start_seconds: f64::MAX,
        end_seconds: f64::MAX,
    };

    pub(super) fn advance_to(&mut self, now_seconds: f64) {
        self.start_seconds = self.end_seconds;
        self.end_seconds = now_seconds;
    }

    /// Returns whether a beat of something periodic falls in this span.
    ///
    /// `phase` shifts the beats by a fraction of the period.
    pub(super) fn has_beat(self, period_seconds: f64, phase: f64) -> bool {
        let beats_by = |seconds: f64| (seconds / period_seconds + phase).floor();
        beats_by(self.start_seconds) < beats_by(self.end_seconds)
    }
}
