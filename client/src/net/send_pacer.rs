//! Picks which of every two ticks to send inputs on, so that acknowledgements can be piggybacked.
//!
//! On a fast network, QUIC holds an acknowledgement back for only 25 ms. If inputs leave about half
//! way between two snapshots, both ends' acknowledgements ride on packets that were going anyway,
//! which halves the packets that a server must handle.

use korok_shared::time::{DATAGRAM_INTERVAL_SECONDS, TICKS_PER_DATAGRAM};

/// How far from half way the sends may be on average, as a share of the period. The other tick is
/// better beyond a quarter. This is a little more, so that jitter alone changes nothing.
const MAX_PHASE_ERROR: f64 = 0.28;
/// The weight of each send in the moving average of that error.
const SMOOTHING: f64 = 0.03;

#[derive(Default)]
pub(super) struct SendPacer {
    last_snapshot_time: f64,
    ticks_to_wait: u64,
    mean_phase_error: f64,
}

impl SendPacer {
    pub(super) fn observe_snapshot(&mut self, now: f64) {
        self.last_snapshot_time = now;
    }

    /// Returns whether to send in this tick. Call it once in every tick.
    pub(super) fn should_send(&mut self, now: f64) -> bool {
        if self.ticks_to_wait > 0 {
            self.ticks_to_wait -= 1;
            return false;
        }
        let phase = ((now - self.last_snapshot_time) / DATAGRAM_INTERVAL_SECONDS).fract();
        self.mean_phase_error += ((phase - 0.5).abs() - self.mean_phase_error) * SMOOTHING;
        if self.mean_phase_error > MAX_PHASE_ERROR {
            // Sending again in the very next tick changes over to the other one.
            self.mean_phase_error = 0.0;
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
            let mut pacer = SendPacer::default();
            let mut gaps = Vec::new();
            for now in (2..600).map(|tick| f64::from(tick) * TICK_SECONDS) {
                let gap = (now - phase) % DATAGRAM_INTERVAL_SECONDS;
                pacer.observe_snapshot(now - gap);
                if pacer.should_send(now) {
                    gaps.push(gap);
                }
            }
            assert!((299..=301).contains(&gaps.len()));
            assert!(
                gaps[200..].iter().all(|gap| (0.007..0.0265).contains(gap)),
                "{phase}"
            );
        }
    }
}
