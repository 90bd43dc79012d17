//! Works out which moment of game time to show.
//!
//! Others are drawn a little in the past, so that there is a snapshot on either side to blend
//! between. Each snapshot shows how much delay would have been enough to wait for it. The delay
//! rises to the most that has lately been needed, and sinks slowly, so it fits the link's jitter
//! and its losses alike. Shown time runs a little fast or slow to get there, and never jumps.

use super::slew::Slew;
use crate::{
    protocol::limits::MAX_INTERPOLATION_DELAY_TICKS,
    time::{DATAGRAM_INTERVAL_SECONDS, TICK_SECONDS, Tick},
};

/// The least hides the loss of one snapshot.
const DELAY_SECONDS: (f64, f64) = (
    2.25 * DATAGRAM_INTERVAL_SECONDS,
    MAX_INTERPOLATION_DELAY_TICKS as f64 * TICK_SECONDS,
);
/// How much of the delay is given up with each snapshot: 3 ms in a second.
const DELAY_SINK_SECONDS: f64 = 1e-4;
/// How much faster or slower than real time the picture may run.
const SLEW_RATE: f64 = 0.08;
/// How much one snapshot moves the estimate of the server's clock, once there have been enough.
const BLEND: f64 = 0.02;
/// An error beyond this is not jitter.
const JUMP_SECONDS: f64 = 0.3;
/// A stall delivers late snapshots in one burst. If they stay late this long, the clock has moved.
const LATE_FOR_GOOD_SECONDS: f64 = 0.5;

pub(super) struct Clock {
    /// Game time of an arriving snapshot, less local time.
    offset: f64,
    delay: f64,
    /// Shown time, less local time.
    shift: Slew,
    newest: Tick,
    heard: u32,
    late_since: Option<f64>,
}

impl Clock {
    pub(super) fn new(tick: Tick, now: f64) -> Self {
        let (offset, delay) = (tick.seconds() - now, DELAY_SECONDS.0);
        let shift = Slew::new(offset - delay, SLEW_RATE);
        Self {
            offset,
            delay,
            shift,
            newest: tick,
            heard: 0,
            late_since: None,
        }
    }

    /// Takes the tick of a snapshot. Returns how far the server's clock has crept ahead of ours.
    pub(super) fn observe(&mut self, tick: Tick, now: f64) -> f64 {
        let previous = std::mem::replace(&mut self.newest, tick);
        let error = tick.seconds() - now - self.offset;
        if error.abs() > JUMP_SECONDS {
            if error > 0.0 || now - *self.late_since.get_or_insert(now) > LATE_FOR_GOOD_SECONDS {
                *self = Self::new(tick, now);
            }
            return 0.0;
        }
        (self.late_since, self.heard) = (None, self.heard.saturating_add(1));
        let blend = f64::from(self.heard).recip().max(BLEND);
        self.offset += error * blend;

        // No delay would have hidden an outage, so one asks for none.
        let needed = Some(now + self.offset - previous.seconds()).filter(|it| *it < JUMP_SECONDS);
        let delay = needed.unwrap_or(0.0).max(self.delay - DELAY_SINK_SECONDS);
        self.delay = delay.clamp(DELAY_SECONDS.0, DELAY_SECONDS.1);
        self.shift.aim(self.offset - self.delay, now);
        if blend == BLEND { error * blend } else { 0.0 }
    }

    pub(super) fn newest(&self) -> Tick {
        self.newest
    }

    /// In seconds.
    pub(super) fn delay(&self) -> f64 {
        self.delay
    }

    /// The game time to show at local time `now`, in seconds.
    pub(super) fn shown(&self, now: f64) -> f64 {
        now + self.shift.at(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    fn ticks() -> impl Iterator<Item = Tick> {
        (2..2000).step_by(2).map(Tick)
    }

    #[test]
    fn on_a_jittery_link_shown_time_runs_forward_and_behind_what_has_arrived() {
        let (mut dice, mut clock) = (Rng::new(&[1]), Clock::new(Tick(0), 0.1));
        let mut previous = f64::MIN;
        for tick in ticks() {
            let now = tick.seconds() + 0.1 + dice.range(0.0, 0.03);
            let shown = clock.shown(now);
            assert!(shown > previous && shown < clock.newest().seconds());
            clock.observe(tick, now);
            assert_eq!(clock.shown(now), shown);
            previous = shown;
        }
    }

    #[test]
    fn a_stall_that_ends_in_a_burst_leaves_the_clock_alone_and_a_lasting_lag_does_not() {
        for (lasting_lag, error) in [(0.0, 0.0), (1.0, -1.0)] {
            let mut clock = Clock::new(Tick(0), 0.0);
            for tick in ticks().take(330) {
                let late = if tick.seconds() > 5.0 {
                    6.0_f64.max(tick.seconds() + lasting_lag)
                } else {
                    0.0
                };
                clock.observe(tick, tick.seconds().max(late));
                assert!(lasting_lag > 0.0 || clock.offset > -0.05);
            }
            assert!((clock.offset - error).abs() < 0.01, "{}", clock.offset);
        }
    }
}
