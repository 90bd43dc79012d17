//! Turns a client's input packets, which come in bursts, into an even run of steps.
//!
//! One step is taken each tick. When the queue runs dry the player waits, and the queue is that
//! much longer afterwards, so it settles at the length that the link needs. Ticks that went unused
//! can be spent later to catch up, but a player never gets more steps than time has passed.

use std::collections::VecDeque;

use korok_shared::{
    movement::Input,
    protocol::{InputPacket, limits::MAX_INPUTS_PER_PACKET},
    time::{SubTick, TICKS_PER_DATAGRAM, TICKS_PER_SECOND},
};

/// Rides out a stall of the Wi-Fi, and is too little to be worth saving up.
pub(super) const MAX_UNUSED_TICKS: u64 = TICKS_PER_SECOND;
/// A queue longer than this is the end of a stall, and is worked off at twice the pace.
const BURST_STEPS: usize = 14;
/// A queue that has had a step to spare for this long is only adding delay.
const SURPLUS_TICKS: u64 = 3 * TICKS_PER_SECOND;

/// As many steps are kept in hand as lost packets have lately held up, to this limit.
const MAX_CUSHION_STEPS: u64 = 6;
/// How long it takes to forget one of them.
const CUSHION_TICKS: u64 = 20 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct InputQueue {
    /// Each with the moment that its player was seeing.
    waiting: VecDeque<(Input, SubTick)>,
    taken: u64,
    unused_ticks: u64,
    surplus_ticks: u64,
    /// The cushion, as the ticks until all of it is forgotten.
    cushion_ticks: u64,
}

impl InputQueue {
    /// Steps taken so far, which is what a snapshot acknowledges.
    pub(super) fn taken(&self) -> u64 {
        self.taken
    }

    pub(super) fn backlog(&self) -> usize {
        self.waiting.len()
    }

    /// Queues whatever in `packet` comes next. Repeats, and steps after a gap, are ignored.
    ///
    /// The player is believed to have seen nothing from before `earliest`, or after `now`.
    pub(super) fn receive(&mut self, packet: &InputPacket, earliest: SubTick, now: SubTick) {
        let received = self.taken + self.waiting.len() as u64;
        let Some(repeats) = received.checked_sub(packet.first_step.expand_near(received)) else {
            return;
        };
        let steps = packet.steps.iter().skip(repeats as usize);
        let held_up = (steps.len() as u64)
            .saturating_sub(TICKS_PER_DATAGRAM)
            .min(MAX_CUSHION_STEPS);
        self.cushion_ticks = self.cushion_ticks.max(held_up * CUSHION_TICKS);
        let steps = steps.map(|it| {
            (
                it.input,
                SubTick(it.seen.expand_near(now.0)).clamp(earliest, now),
            )
        });
        self.waiting
            .extend(steps.take(MAX_INPUTS_PER_PACKET - self.waiting.len()));
    }

    /// The steps to take in this tick.
    pub(super) fn tick(&mut self) -> impl Iterator<Item = (Input, SubTick)> {
        self.unused_ticks = (self.unused_ticks + 1).min(MAX_UNUSED_TICKS);
        self.cushion_ticks = self.cushion_ticks.saturating_sub(1);
        let needed = 1 + self.cushion_ticks.div_ceil(CUSHION_TICKS) as usize;
        self.surplus_ticks = if self.waiting.len() > needed {
            self.surplus_ticks + 1
        } else {
            0
        };
        let is_surplus = self.surplus_ticks > SURPLUS_TICKS;
        if is_surplus {
            self.surplus_ticks -= TICKS_PER_SECOND / 2;
        }
        let wanted = if is_surplus || self.waiting.len() > BURST_STEPS {
            2
        } else {
            1
        };
        let granted = wanted
            .min(self.waiting.len())
            .min(self.unused_ticks as usize);
        self.unused_ticks -= granted as u64;
        self.taken += granted as u64;
        self.waiting.drain(..granted)
    }
}

#[cfg(test)]
mod tests {
    use korok_shared::protocol::{InputStep, WrappedCounter};

    use super::*;

    fn send(queue: &mut InputQueue, first_step: u64, count: usize) {
        let (first_step, steps) = (
            WrappedCounter::from_count(first_step),
            vec![InputStep::default(); count],
        );
        queue.receive(
            &InputPacket {
                first_step,
                steps,
                ..Default::default()
            },
            SubTick(0),
            SubTick(0),
        );
    }

    #[test]
    fn repeats_and_gaps_add_no_steps() {
        let mut queue = InputQueue::default();
        for (first_step, count) in [(0, 3), (0, 3), (2, 2), (9, 2), (u64::MAX, 2)] {
            send(&mut queue, first_step, count);
        }
        assert_eq!(queue.backlog(), 4);
    }

    #[test]
    fn sending_faster_after_a_long_silence_gains_one_second_at_most() {
        let mut queue = InputQueue::default();
        (0..1000).for_each(|_| drop(queue.tick()));
        for _ in 0..600 {
            let taken = queue.taken();
            send(&mut queue, taken, MAX_INPUTS_PER_PACKET);
            drop(queue.tick());
        }
        assert!((600..=600 + TICKS_PER_SECOND).contains(&queue.taken()));
    }

    #[test]
    fn inputs_that_come_in_pairs_are_taken_one_a_tick_and_a_stall_leaves_no_lasting_delay() {
        let (mut queue, stall) = (InputQueue::default(), 200..210);
        for tick in 0..8000_u64 {
            if tick % 2 == 0 && !stall.contains(&tick) {
                send(
                    &mut queue,
                    tick.saturating_sub(20),
                    tick.min(20) as usize + 2,
                );
            }
            assert!(queue.tick().count() == 1 || tick >= stall.start);
        }
        assert_eq!(queue.backlog(), 0);
    }
}
