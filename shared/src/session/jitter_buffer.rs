//! Interpolation needs a snapshot on either side of the time being drawn, but snapshots arrive
//! unevenly and some never do. A fixed delay would be too short for a bad connection, or needless
//! lag on a good one.
//!
//! The remedy is an **adaptive jitter buffer**. Each snapshot shows how much delay would have been
//! enough to wait for it. The delay rises at once to the most that has lately been needed, and
//! falls slowly, so it fits the connection's jitter and its losses alike.
//!
//! This file only sizes the buffer. The snapshots wait in each entity's interpolation buffer.

use super::clock_sync::MAX_JITTER_SECONDS;
use crate::{
    protocol::limits::MAX_INTERPOLATION_DELAY_TICKS,
    time::{DATAGRAM_INTERVAL_SECONDS, TICK_SECONDS},
};

/// Even the shortest delay hides the loss of one snapshot.
const MIN_DELAY_SECONDS: f64 = 2.25 * DATAGRAM_INTERVAL_SECONDS;
const MAX_DELAY_SECONDS: f64 = MAX_INTERPOLATION_DELAY_TICKS as f64 * TICK_SECONDS;
/// The delay falls by this much with each snapshot, which makes 3 ms in a second.
const DELAY_DECAY_SECONDS: f64 = 1e-4;

/// Chooses the interpolation delay: how long snapshots are held before they are drawn.
pub(super) struct SnapshotJitterBuffer {
    delay_seconds: f64,
}

impl SnapshotJitterBuffer {
    pub(super) fn new() -> Self {
        Self {
            delay_seconds: MIN_DELAY_SECONDS,
        }
    }

    pub(super) fn delay_seconds(&self) -> f64 {
        self.delay_seconds
    }

    /// Adapts to a snapshot that a delay of `needed_seconds` would just have been in time for.
    pub(super) fn adapt(&mut self, needed_seconds: f64) {
        let mut delay_seconds = self.delay_seconds - DELAY_DECAY_SECONDS;
        // A longer gap is an outage. No delay would have hidden that, so it raises nothing.
        if needed_seconds < MAX_JITTER_SECONDS {
            delay_seconds = delay_seconds.max(needed_seconds);
        }
        self.delay_seconds = delay_seconds.clamp(MIN_DELAY_SECONDS, MAX_DELAY_SECONDS);
    }
}
