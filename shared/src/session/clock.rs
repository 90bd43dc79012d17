//! Works out which moment of game time to show.
//!
//! Others are drawn a little in the past, so that there is a snapshot on either side to blend
//! between. The delay grows with the jitter of the link.

use crate::time::{TICK_SECONDS, TICKS_PER_DATAGRAM, Tick};

/// Two gaps between snapshots and a little more, which hides the loss of one.
const MIN_DELAY_SECONDS: f64 = 2.5 * TICKS_PER_DATAGRAM as f64 * TICK_SECONDS;
const MAX_DELAY_SECONDS: f64 = 0.35;
/// How much one snapshot moves the estimates: little enough that time never visibly lurches.
const BLEND: f64 = 0.02;
/// An error beyond this is a stall or a suspend, not jitter, and is corrected at once.
const SNAP_SECONDS: f64 = 0.5;

pub(super) struct Clock {
    /// Game time of an arriving snapshot, less local time.
    offset: f64,
    jitter: f64,
}

impl Clock {
    pub(super) fn new(tick: Tick, now: f64) -> Self {
        Self { offset: tick.seconds() - now, jitter: 0.0 }
    }

    pub(super) fn observe(&mut self, tick: Tick, now: f64) {
        let error = tick.seconds() - now - self.offset;
        if error.abs() > SNAP_SECONDS {
            self.offset += error;
        } else {
            self.offset += error * BLEND;
            self.jitter += (error.abs() - self.jitter) * BLEND;
        }
    }

    /// The game time to show at local time `now`, in seconds.
    pub(super) fn shown(&self, now: f64) -> f64 {
        now + self.offset - (MIN_DELAY_SECONDS + 2.5 * self.jitter).min(MAX_DELAY_SECONDS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Dice;

    #[test]
    fn on_a_jittery_link_shown_time_runs_forward_and_behind_what_has_arrived() {
        let mut dice = Dice::new(&[1]);
        let mut clock = Clock::new(Tick(0), 0.1);
        let mut previous = f64::MIN;
        for tick in (2..2000).step_by(2).map(Tick) {
            let now = tick.seconds() + 0.1 + dice.between(0.0, 0.03);
            let shown = clock.shown(now);
            assert!(shown > previous && shown < Tick(tick.0 - 2).seconds());
            previous = shown;
            clock.observe(tick, now);
        }
    }
}
