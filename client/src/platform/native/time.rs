//! The system's clock, and timers for asynchronous tasks.

use std::time::Duration;
pub(crate) use std::time::Instant;

use tokio::time::{Interval, MissedTickBehavior};
// Timers have an instant of their own, which follows a test's virtual clock when there is one.
pub(crate) use tokio::time::{Instant as TimerInstant, sleep, sleep_until, timeout};

/// A timer that fires at once and then every `period`, and skips the times that it misses.
pub(crate) fn interval(period: Duration) -> Interval {
    let mut interval = tokio::time::interval(period);
    interval.set_missed_tick_behavior(MissedTickBehavior::Skip);
    interval
}

/// The time since 1970, by the system's clock.
pub(crate) fn unix_time() -> Duration {
    std::time::SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
}
