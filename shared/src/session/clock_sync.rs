//! Snapshots are stamped with the server's clock. Ours started at another moment and drifts, and
//! jitter makes every snapshot give a slightly different reading of the gap between the two.
//!
//! The remedy is **clock synchronisation**: the offset between the clocks is estimated as an
//! exponential moving average of those readings, with outliers left out. The one-way latency stays
//! in the offset, since what matters is when a snapshot will arrive and not when it was sent.

/// A snapshot that is earlier or later than expected by more than this is not just jitter.
pub(super) const MAX_JITTER_SECONDS: f64 = 0.3;
/// The weight of one reading in the moving average, once there have been enough of them.
const SETTLED_WEIGHT: f64 = 0.02;
/// A stall delivers its late snapshots in one burst. If snapshots stay late for longer than this,
/// the offset itself has changed.
const MAX_LATE_SECONDS: f64 = 0.5;

/// An estimate of the offset between the server's clock and ours.
pub(super) struct ClockSync {
    /// The game time of a snapshot, minus the local time at which it is expected to arrive.
    offset_seconds: f64,
    reading_count: u32,
    /// The local time since which every snapshot has been far too late.
    late_since: Option<f64>,
}

/// What the arrival time of one snapshot turned out to mean.
pub(super) enum SyncOutcome {
    /// The reading went into the estimate.
    Accepted {
        /// How much the server's clock has gained on ours. It is zero until the estimate settles.
        drift_seconds: f64,
    },
    /// The snapshot was far too late, probably because of a stall, and the reading was ignored.
    Outlier,
    /// The offset has changed for good, so the estimate must be started again.
    Lost,
}

impl ClockSync {
    pub(super) fn new(game_time: f64, now: f64) -> Self {
        Self {
            offset_seconds: game_time - now,
            reading_count: 0,
            late_since: None,
        }
    }

    pub(super) fn offset_seconds(&self) -> f64 {
        self.offset_seconds
    }

    /// Takes a reading from a snapshot of `game_time` that has arrived at `now`.
    pub(super) fn observe(&mut self, game_time: f64, now: f64) -> SyncOutcome {
        let error_seconds = game_time - now - self.offset_seconds;
        if error_seconds > MAX_JITTER_SECONDS {
            // No stall can make a snapshot early.
            return SyncOutcome::Lost;
        }
        if error_seconds < -MAX_JITTER_SECONDS {
            let late_since = *self.late_since.get_or_insert(now);
            return if now - late_since > MAX_LATE_SECONDS {
                SyncOutcome::Lost
            } else {
                SyncOutcome::Outlier
            };
        }
        self.late_since = None;
        self.reading_count = self.reading_count.saturating_add(1);

        // The first readings make a plain mean, which converges sooner than the moving average.
        let weight = f64::from(self.reading_count).recip().max(SETTLED_WEIGHT);
        let adjustment_seconds = error_seconds * weight;
        self.offset_seconds += adjustment_seconds;

        let is_settled = weight == SETTLED_WEIGHT;
        SyncOutcome::Accepted {
            drift_seconds: if is_settled { adjustment_seconds } else { 0.0 },
        }
    }
}
