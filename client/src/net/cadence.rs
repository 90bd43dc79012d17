//! Picks which of every two ticks to send on.
//!
//! On a short link, QUIC holds an acknowledgement back for only 25 ms. If inputs leave about half
//! way between two snapshots, both ends' acknowledgements ride on packets that were going anyway,
//! which halves the packets that a server must handle.

use korok_shared::time::{DATAGRAM_INTERVAL_SECONDS, TICKS_PER_DATAGRAM};

/// How far from half way the sends may be on average, as a share of the period. The other tick is
/// better beyond a quarter; this is a little more, so that jitter alone changes nothing.
const MAX_ERROR: f64 = 0.28;
const BLEND: f64 = 0.03;

#[derive(Default)]
pub(super) struct Cadence {
    last_heard: f64,
    ticks_to_wait: u64,
    error: f64,
}

impl Cadence {
    pub(super) fn heard(&mut self, now: f64) {
        self.last_heard = now;
    }

    /// Ask once a tick.
    pub(super) fn is_due(&mut self, now: f64) -> bool {
        if self.ticks_to_wait > 0 {
            self.ticks_to_wait -= 1;
            return false;
        }
        let error = (((now - self.last_heard) / DATAGRAM_INTERVAL_SECONDS).fract() - 0.5).abs();
        self.error += (error - self.error) * BLEND;
        if self.error > MAX_ERROR {
            self.error = 0.0;
        } else {
            self.ticks_to_wait = TICKS_PER_DATAGRAM - 1;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use korok_shared::time::TICK_SECONDS;

    use super::*;

    #[test]
    fn whenever_snapshots_arrive_sends_settle_about_half_way_between_them() {
        for phase in (0..20).map(|step| f64::from(step) / 20.0 * DATAGRAM_INTERVAL_SECONDS) {
            let (mut cadence, mut gaps) = (Cadence::default(), Vec::new());
            for now in (2..600).map(|tick| f64::from(tick) * TICK_SECONDS) {
                let gap = (now - phase) % DATAGRAM_INTERVAL_SECONDS;
                cadence.heard(now - gap);
                gaps.extend(cadence.is_due(now).then_some(gap));
            }
            assert!((299..=301).contains(&gaps.len()));
            assert!(
                gaps[200..].iter().all(|gap| (0.007..0.0265).contains(gap)),
                "{phase}"
            );
        }
    }
}
