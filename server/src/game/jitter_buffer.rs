//! An adaptive jitter buffer, which turns bursts of input packets into an even run of steps.
//!
//! One step is taken each tick. When the buffer runs dry the player waits, and the buffer is that
//! much longer afterwards, so it settles at the length that the network needs. Ticks that went
//! unused can be spent later to catch up, but a player never gets more steps than time has passed.

use std::collections::VecDeque;

use korok_shared::{
    movement::Input,
    protocol::{InputPacket, limits::MAX_INPUTS_PER_PACKET},
    time::{SubTick, TICKS_PER_DATAGRAM, TICKS_PER_SECOND},
};

/// This many unused ticks ride out a Wi-Fi stall, and are too few to be worth saving up.
const MAX_UNUSED_TICKS: u64 = TICKS_PER_SECOND;
/// A buffer longer than this marks the end of a stall, and is drained at twice the pace.
const BURST_STEPS: usize = 14;
/// A buffer that has had a step to spare for this long is only adding delay, and is shortened.
const SURPLUS_TICKS: u64 = 3 * TICKS_PER_SECOND;
/// While the surplus lasts, the buffer is shortened by one step this often.
const SHRINK_INTERVAL_TICKS: u64 = TICKS_PER_SECOND / 2;
/// The buffer keeps a reserve of as many steps as packet loss has lately delayed, up to this many.
const MAX_RESERVE_STEPS: u64 = 6;
/// The reserve decays by one step in this time.
const RESERVE_DECAY_TICKS: u64 = 20 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct InputJitterBuffer {
    waiting: VecDeque<BufferedInput>,
    steps_taken: u64,
    unused_ticks: u64,
    surplus_ticks: u64,
    /// The size of the reserve, as the number of ticks until all of it has decayed.
    reserve_ticks: u64,
}

pub(super) struct BufferedInput {
    pub input: Input,
    /// The game time that was on the player's screen.
    pub view_time: SubTick,
}

impl InputJitterBuffer {
    /// The number of steps taken so far, which is what a snapshot acknowledges.
    pub(super) fn steps_taken(&self) -> u64 {
        self.steps_taken
    }

    /// The number of steps that have arrived and have not been taken.
    pub(super) fn backlog(&self) -> usize {
        self.waiting.len()
    }

    /// Buffers the steps of `packet` that come next. Repeats, and steps after a gap, are ignored.
    ///
    /// Each step's view time is clamped to between `earliest` and `now`.
    pub(super) fn receive(&mut self, packet: &InputPacket, earliest: SubTick, now: SubTick) {
        let received = self.steps_taken + self.waiting.len() as u64;
        let Some(repeats) = received.checked_sub(packet.first_step.expand_near(received)) else {
            return;
        };
        let new_steps = packet.steps.iter().skip(repeats as usize);

        let delayed_steps = (new_steps.len() as u64)
            .saturating_sub(TICKS_PER_DATAGRAM)
            .min(MAX_RESERVE_STEPS);
        self.reserve_ticks = self.reserve_ticks.max(delayed_steps * RESERVE_DECAY_TICKS);

        let free_space = MAX_INPUTS_PER_PACKET - self.waiting.len();
        for step in new_steps.take(free_space) {
            self.waiting.push_back(BufferedInput {
                input: step.input,
                view_time: SubTick(step.seen.expand_near(now.0)).clamp(earliest, now),
            });
        }
    }

    /// Removes and returns the inputs to simulate in this tick: none, one or two.
    pub(super) fn tick(&mut self) -> impl Iterator<Item = BufferedInput> {
        self.unused_ticks = (self.unused_ticks + 1).min(MAX_UNUSED_TICKS);
        let should_catch_up = self.update_surplus() || self.waiting.len() > BURST_STEPS;
        let wanted = if should_catch_up { 2 } else { 1 };
        let granted = wanted
            .min(self.waiting.len())
            .min(self.unused_ticks as usize);
        self.unused_ticks -= granted as u64;
        self.steps_taken += granted as u64;
        self.waiting.drain(..granted)
    }

    /// Returns whether the buffer should be shortened by a step in this tick.
    fn update_surplus(&mut self) -> bool {
        self.reserve_ticks = self.reserve_ticks.saturating_sub(1);
        let target_length = 1 + self.reserve_ticks.div_ceil(RESERVE_DECAY_TICKS) as usize;
        if self.waiting.len() > target_length {
            self.surplus_ticks += 1;
        } else {
            self.surplus_ticks = 0;
        }
        let should_shrink = self.surplus_ticks > SURPLUS_TICKS;
        if should_shrink {
            self.surplus_ticks -= SHRINK_INTERVAL_TICKS;
        }
        should_shrink
    }
}

#[cfg(test)]
mod tests {
    use korok_shared::protocol::{InputStep, WrappedCounter};

    use super::*;

    fn send(buffer: &mut InputJitterBuffer, first_step: u64, count: usize) {
        let packet = InputPacket {
            first_step: WrappedCounter::from_count(first_step),
            steps: vec![InputStep::default(); count],
            ..Default::default()
        };
        buffer.receive(&packet, SubTick(0), SubTick(0));
    }

    #[test]
    fn repeats_and_gaps_add_no_steps() {
        let mut buffer = InputJitterBuffer::default();
        for (first_step, count) in [(0, 3), (0, 3), (2, 2), (9, 2), (u64::MAX, 2)] {
            send(&mut buffer, first_step, count);
        }
        assert_eq!(buffer.backlog(), 4);
    }

    #[test]
    fn sending_faster_after_a_long_silence_gains_one_second_at_most() {
        let mut buffer = InputJitterBuffer::default();
        for _ in 0..1000 {
            drop(buffer.tick());
        }
        for _ in 0..600 {
            let taken = buffer.steps_taken();
            send(&mut buffer, taken, MAX_INPUTS_PER_PACKET);
            drop(buffer.tick());
        }
        assert!((600..=600 + TICKS_PER_SECOND).contains(&buffer.steps_taken()));
    }

    #[test]
    fn inputs_that_come_in_pairs_are_taken_one_a_tick_and_a_stall_leaves_no_lasting_delay() {
        let mut buffer = InputJitterBuffer::default();
        let stall = 200..210;
        for tick in 0..8000_u64 {
            if tick % 2 == 0 && !stall.contains(&tick) {
                send(
                    &mut buffer,
                    tick.saturating_sub(20),
                    tick.min(20) as usize + 2,
                );
            }
            assert!(buffer.tick().count() == 1 || tick >= stall.start);
        }
        assert_eq!(buffer.backlog(), 0);
    }
}
