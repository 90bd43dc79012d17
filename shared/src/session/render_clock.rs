//! Opponents are drawn at the server's time minus the jitter buffer's delay. Both of those are
//! estimates that change with every snapshot, so using them directly would make the picture
//! stutter.
//!
//! The remedy is **clock slewing**: render time runs a little fast or slow until it reaches its
//! target. It jumps only when synchronisation is lost altogether.

use super::{
    clock_sync::{ClockSync, SyncOutcome},
    jitter_buffer::SnapshotJitterBuffer,
    slew::SlewLimiter,
};
use crate::time::Tick;

/// Render time may run faster or slower than real time by this share.
const SLEW_RATE: f64 = 0.08;

/// Turns local time into render time.
pub(super) struct RenderClock {
    sync: ClockSync,
    jitter_buffer: SnapshotJitterBuffer,
    /// Render time minus local time.
    render_offset: SlewLimiter,
    newest_tick: Tick,
}

impl RenderClock {
    pub(super) fn new(tick: Tick, now: f64) -> Self {
        let sync = ClockSync::new(tick.seconds(), now);
        let jitter_buffer = SnapshotJitterBuffer::new();
        let render_offset = sync.offset_seconds() - jitter_buffer.delay_seconds();
        Self {
            sync,
            jitter_buffer,
            render_offset: SlewLimiter::new(render_offset, SLEW_RATE),
            newest_tick: tick,
        }
    }

    /// Takes the tick of a snapshot that has arrived at `now`. Returns how many seconds the
    /// server's clock has gained on ours.
    pub(super) fn observe_snapshot(&mut self, tick: Tick, now: f64) -> f64 {
        let previous_tick = std::mem::replace(&mut self.newest_tick, tick);
        match self.sync.observe(tick.seconds(), now) {
            SyncOutcome::Accepted { drift_seconds } => {
                self.adapt_delay(previous_tick, now);
                drift_seconds
            }
            SyncOutcome::Outlier => 0.0,
            SyncOutcome::Lost => {
                *self = Self::new(tick, now);
                0.0
            }
        }
    }

    /// The game time to draw at local time `now`, in seconds.
    pub(super) fn render_time(&self, now: f64) -> f64 {
        now + self.render_offset.value_at(now)
    }

    pub(super) fn newest_tick(&self) -> Tick {
        self.newest_tick
    }

    pub(super) fn interpolation_delay_seconds(&self) -> f64 {
        self.jitter_buffer.delay_seconds()
    }

    fn adapt_delay(&mut self, previous_tick: Tick, now: f64) {
        let offset_seconds = self.sync.offset_seconds();
        // Until now, there was nothing to draw beyond the previous snapshot.
        let needed_seconds = now + offset_seconds - previous_tick.seconds();
        self.jitter_buffer.adapt(needed_seconds);
        let target = offset_seconds - self.jitter_buffer.delay_seconds();
        self.render_offset.set_target(target, now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    fn snapshot_ticks() -> impl Iterator<Item = Tick> {
        (2..2000).step_by(2).map(Tick)
    }

    #[test]
    fn under_jitter_render_time_runs_forward_and_stays_behind_the_newest_snapshot() {
        let mut rng = Rng::new(&[1]);
        let mut clock = RenderClock::new(Tick(0), 0.1);
        let mut previous_render_time = f64::MIN;
        for tick in snapshot_ticks() {
            let now = tick.seconds() + 0.1 + rng.range(0.0, 0.03);
            let render_time = clock.render_time(now);
            assert!(render_time > previous_render_time);
            assert!(render_time < clock.newest_tick().seconds());

            clock.observe_snapshot(tick, now);

            assert_eq!(clock.render_time(now), render_time);
            previous_render_time = render_time;
        }
    }

    #[test]
    fn a_stall_that_ends_in_a_burst_leaves_the_clock_alone_and_a_lasting_lag_does_not() {
        const STALL_START_SECONDS: f64 = 5.0;
        const STALL_END_SECONDS: f64 = 6.0;
        for (lasting_lag_seconds, expected_offset) in [(0.0, 0.0), (1.0, -1.0)] {
            let mut clock = RenderClock::new(Tick(0), 0.0);
            for tick in snapshot_ticks().take(330) {
                let arrival_time = if tick.seconds() > STALL_START_SECONDS {
                    STALL_END_SECONDS.max(tick.seconds() + lasting_lag_seconds)
                } else {
                    tick.seconds()
                };
                clock.observe_snapshot(tick, arrival_time);
                assert!(lasting_lag_seconds > 0.0 || clock.sync.offset_seconds() > -0.05);
            }
            let offset = clock.sync.offset_seconds();
            assert!((offset - expected_offset).abs() < 0.01, "{offset}");
        }
    }
}
