//! A number that moves towards its target at a fixed rate, and so never jumps.

#[derive(Clone, Copy)]
pub(super) struct Slew {
    /// Per second.
    rate: f64,
    target: f64,
    /// A time, and the value then.
    since: (f64, f64),
}

impl Slew {
    pub(super) fn new(value: f64, rate: f64) -> Self {
        Self {
            rate,
            target: value,
            since: (0.0, value),
        }
    }

    pub(super) fn aim(&mut self, target: f64, now: f64) {
        (self.since, self.target) = ((now, self.at(now)), target);
    }

    pub(super) fn at(&self, now: f64) -> f64 {
        let (then, value) = self.since;
        let most = self.rate * (now - then).max(0.0);
        value + (self.target - value).clamp(-most, most)
    }
}
