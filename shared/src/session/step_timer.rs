//! Movement must be simulated at the server's tick rate, but the caller wakes at uneven times, and
//! its clock runs slightly fast or slow.
//!
//! The remedy is a **fixed timestep** with **time dilation**. The timer hands out one step for
//! each tick of local time that has passed. It is nudged to follow the server's clock, and slowed
//! while inputs pile up on the server.

use crate::time::TICK_SECONDS;

/// After a longer stall than this, the steps that were missed are not made up.
const MAX_CATCH_UP_SECONDS: f64 = 0.5;
/// A longer backlog of inputs than this means that the server, after a stall, may not take our
/// steps as fast as they come. Left alone, the backlog would be lag for good.
const MAX_HEALTHY_BACKLOG_TICKS: u8 = 14;
/// Each snapshot delays the next step by this much for every input too many in the backlog.
const BACKLOG_SLOWDOWN_SECONDS: f64 = 0.01 * TICK_SECONDS;

/// Decides when prediction takes a step.
pub(super) struct StepTimer {
    /// The local time that prediction has been stepped up to.
    latest_step_time: f64,
}

impl StepTimer {
    pub(super) fn new(now: f64) -> Self {
        Self {
            latest_step_time: now,
        }
    }

    pub(super) fn limit_catch_up(&mut self, now: f64) {
        self.latest_step_time = self.latest_step_time.max(now - MAX_CATCH_UP_SECONDS);
    }

    /// Counts the next step as taken and returns its local time, if it is due by `now`.
    pub(super) fn next_step(&mut self, now: f64) -> Option<f64> {
        // A step is due half a tick early, so that a caller who wakes once a tick gets exactly one
        // step each time.
        if self.latest_step_time + TICK_SECONDS / 2.0 <= now {
            self.latest_step_time += TICK_SECONDS;
            Some(self.latest_step_time)
        } else {
            None
        }
    }

    /// How far through the latest step the picture is at `now`, nominally from 0 to 1.
    ///
    /// The picture runs one step behind, and may overshoot a little if the next step is late.
    pub(super) fn fraction(&self, now: f64) -> f64 {
        ((now - self.latest_step_time) / TICK_SECONDS).clamp(-0.5, 1.5)
    }

    /// Brings the next step forward by as much as the server's clock has gained on ours.
    pub(super) fn follow_server_clock(&mut self, drift_seconds: f64) {
        self.latest_step_time -= drift_seconds;
    }

    /// Holds the next step back if too many of our inputs are waiting on the server.
    pub(super) fn slow_for_backlog(&mut self, backlog_ticks: u8) {
        let excess_ticks = backlog_ticks.saturating_sub(MAX_HEALTHY_BACKLOG_TICKS);
        self.latest_step_time += f64::from(excess_ticks) * BACKLOG_SLOWDOWN_SECONDS;
    }
}
