//! A time offset that changed all at once would make everything on screen jump.
//!
//! The remedy is a **slew-rate limiter**: the value moves towards its target at a fixed rate.

/// A number that follows a target at a fixed rate, and so never jumps.
#[derive(Clone, Copy)]
pub(super) struct SlewLimiter {
    rate_per_second: f64,
    target: f64,
    /// The time at which the target was last set.
    start_time: f64,
    /// The value at `start_time`.
    start_value: f64,
}

impl SlewLimiter {
    pub(super) fn new(value: f64, rate_per_second: f64) -> Self {
        Self {
            rate_per_second,
            target: value,
            start_time: 0.0,
            start_value: value,
        }
    }

    pub(super) fn set_target(&mut self, target: f64, time: f64) {
        self.start_value = self.value_at(time);
        self.start_time = time;
        self.target = target;
    }

    pub(super) fn value_at(&self, time: f64) -> f64 {
        let max_change = self.rate_per_second * (time - self.start_time).max(0.0);
        self.start_value + (self.target - self.start_value).clamp(-max_change, max_change)
    }
}
