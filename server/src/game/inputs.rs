//! Turns a client's input packets, which come in bursts, into an even run of steps.
//!
//! One step is taken each tick. When the queue runs dry the player waits, and the queue is that
//! much longer afterwards, so it settles at the length that the link needs. Ticks that went unused
//! can be spent later to catch up, but a player never gets more steps than time has passed.

use std::collections::VecDeque;

use korok_shared::{
    movement::Input,
    protocol::{InputPacket, limits::MAX_INPUTS_PER_PACKET},
    time::{TICKS_PER_DATAGRAM, TICKS_PER_SECOND, Tick},
};

/// Rides out a stall of the Wi-Fi, and is too little to be worth saving up.
const MAX_UNUSED_TICKS: u64 = TICKS_PER_SECOND;
/// A queue longer than this is the end of a stall, and is worked off quickly.
const BURST_STEPS: usize = 8;
const MAX_STEPS_PER_TICK: usize = 4;
/// A queue that has had steps to spare for this long is only adding delay.
const SURPLUS_TICKS: u64 = TICKS_PER_SECOND / 2;

/// An input, and the game time at which its player was seeing koroks.
pub(super) type Step = (Input, Tick);

#[derive(Default)]
pub(super) struct InputQueue {
    waiting: VecDeque<Step>,
    taken: u64,
    unused_ticks: u64,
    surplus_ticks: u64,
}

impl InputQueue {
    /// Steps taken so far, which is what a snapshot acknowledges.
    pub(super) fn taken(&self) -> u64 {
        self.taken
    }

    pub(super) fn backlog(&self) -> usize {
        self.waiting.len()
    }

    /// Queues whatever in `packet` comes next. Repeats and steps after a gap are ignored.
    pub(super) fn receive(&mut self, packet: &InputPacket) {
        let received = self.taken + self.waiting.len() as u64;
        let Some(repeats) = received.checked_sub(packet.first_step) else { return };
        let steps = (0..).zip(&packet.inputs).map(|(index, &input)| (input, packet.seen + index));
        let room = MAX_INPUTS_PER_PACKET - self.waiting.len();
        self.waiting.extend(steps.skip(repeats as usize).take(room));
    }

    /// The steps to take in this tick.
    pub(super) fn tick(&mut self) -> impl Iterator<Item = Step> {
        self.unused_ticks = (self.unused_ticks + 1).min(MAX_UNUSED_TICKS);
        let has_surplus = self.waiting.len() > TICKS_PER_DATAGRAM as usize;
        self.surplus_ticks = if has_surplus { self.surplus_ticks + 1 } else { 0 };

        let wanted = if self.waiting.len() > BURST_STEPS {
            MAX_STEPS_PER_TICK
        } else if self.surplus_ticks > SURPLUS_TICKS {
            self.surplus_ticks = 0;
            2
        } else {
            1
        };
        let granted = wanted.min(self.waiting.len()).min(self.unused_ticks as usize);
        self.unused_ticks -= granted as u64;
        self.taken += granted as u64;
        self.waiting.drain(..granted)
    }
}

#[cfg(test)]
mod tests {
    use korok_shared::protocol::Epoch;

    use super::*;

    fn packet(first_step: u64, count: usize) -> InputPacket {
        let inputs = vec![Input::default(); count];
        InputPacket { epoch: Epoch(0), first_step, seen: Tick(0), inputs }
    }

    #[test]
    fn repeats_and_gaps_add_no_steps() {
        let mut queue = InputQueue::default();
        for (first_step, count) in [(0, 3), (0, 3), (2, 2), (9, 2), (u64::MAX, 2)] {
            queue.receive(&packet(first_step, count));
        }
        assert_eq!(queue.backlog(), 4);
    }

    #[test]
    fn sending_faster_after_a_long_silence_gains_one_second_at_most() {
        let mut queue = InputQueue::default();
        (0..1000).for_each(|_| drop(queue.tick()));
        for _ in 0..600 {
            queue.receive(&packet(queue.taken(), MAX_INPUTS_PER_PACKET));
            drop(queue.tick());
        }
        assert!((600..=600 + TICKS_PER_SECOND).contains(&queue.taken()));
    }

    #[test]
    fn inputs_that_come_in_pairs_are_taken_one_a_tick() {
        let mut queue = InputQueue::default();
        for tick in 0..200 {
            if tick % 2 == 0 {
                queue.receive(&packet(tick, 2));
            }
            assert_eq!(queue.tick().count(), 1);
        }
    }
}
