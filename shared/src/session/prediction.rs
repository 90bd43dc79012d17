//! Moves the player at once, instead of a round trip later.
//!
//! Each input is applied here and kept until the server acknowledges it. The server's body after
//! that step should match ours to the bit. If it does not, the server is right: later inputs are
//! replayed on top of its body, and the difference is faded out of the picture.

use std::collections::VecDeque;

use glam::DVec3;

use crate::{
    movement::{Body, Input},
    protocol::{Epoch, InputPacket, Snapshot, limits::MAX_INPUTS_PER_PACKET},
    time::{TICKS_PER_SECOND, Tick},
    world::World,
};

/// With the server silent for this long, the player stops rather than run on alone.
const MAX_UNACKNOWLEDGED: usize = 3 * TICKS_PER_SECOND as usize;
/// The share of a correction that is still shown one step later.
const ERROR_KEPT: f64 = 0.88;

pub(super) struct Prediction {
    epoch: Epoch,
    /// Steps of this epoch that the server has taken, and the body that they led to.
    acknowledged: u64,
    confirmed: Body,
    pending: VecDeque<Step>,
    /// Where the player is drawn, less where they are.
    error: DVec3,
    drawn_before: DVec3,
    pub(super) corrections: u64,
}

struct Step {
    input: Input,
    seen: Tick,
    after: Body,
}

impl Prediction {
    pub(super) fn new(snapshot: &Snapshot) -> Self {
        Self {
            epoch: snapshot.epoch,
            acknowledged: snapshot.steps,
            confirmed: snapshot.body,
            pending: VecDeque::new(),
            error: DVec3::ZERO,
            drawn_before: snapshot.body.position,
            corrections: 0,
        }
    }

    pub(super) fn body(&self) -> Body {
        self.pending.back().map_or(self.confirmed, |step| step.after)
    }

    /// Where to draw the player, `fraction` of the way through the latest step.
    pub(super) fn drawn(&self, fraction: f64) -> DVec3 {
        self.drawn_before.lerp(self.body().position + self.error, fraction)
    }

    pub(super) fn step(&mut self, input: Input, seen: Tick, world: &World) {
        self.drawn_before = self.drawn(1.0);
        self.error *= ERROR_KEPT;
        if self.pending.len() < MAX_UNACKNOWLEDGED {
            let mut after = self.body();
            after.step(input, world);
            self.pending.push_back(Step { input, seen, after });
        }
    }

    pub(super) fn packet(&self) -> InputPacket {
        let steps = self.pending.iter().take(MAX_INPUTS_PER_PACKET);
        InputPacket {
            epoch: self.epoch,
            first_step: self.acknowledged,
            seen: self.pending.front().map_or(Tick(0), |step| step.seen),
            inputs: steps.map(|step| step.input).collect(),
        }
    }

    pub(super) fn reconcile(&mut self, snapshot: &Snapshot, world: &World) {
        if snapshot.epoch != self.epoch {
            *self = Self { corrections: self.corrections, ..Self::new(snapshot) };
            return;
        }
        let predicted = self.body().position;
        let taken = snapshot.steps.saturating_sub(self.acknowledged) as usize;
        let newest = self.pending.drain(..taken.min(self.pending.len())).next_back();
        let expected = newest.map_or(self.confirmed, |step| step.after);
        (self.acknowledged, self.confirmed) = (snapshot.steps, snapshot.body);
        if expected == snapshot.body {
            return;
        }

        let mut body = snapshot.body;
        for step in &mut self.pending {
            body.step(step.input, world);
            step.after = body;
        }
        self.error += predicted - body.position;
        self.corrections += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{movement::Stance, world::Seed};

    /// A client ten steps into a run, and the server's word on the first four.
    fn running() -> (World, Prediction, Snapshot) {
        let world = World::new(&Seed::from(1));
        let mut snapshot = Snapshot {
            tick: Tick(0),
            epoch: Epoch(1),
            steps: 0,
            backlog: 0,
            body: Body::new(world.ground(world.clearing(0)), Stance::Standing),
            koroks: Vec::new(),
            cues: Vec::new(),
            warmth: Default::default(),
            hint: None,
            players: Vec::new(),
        };
        let run = Input { stick: [0, 127], ..Input::default() };
        let mut prediction = Prediction::new(&snapshot);
        (0..10).for_each(|_| prediction.step(run, Tick(0), &world));
        (0..4).for_each(|_| snapshot.body.step(run, &world));
        snapshot.steps = 4;
        (world, prediction, snapshot)
    }

    #[test]
    fn agreement_changes_nothing_but_what_is_sent_again() {
        let (world, mut prediction, snapshot) = running();
        let before = prediction.body();

        prediction.reconcile(&snapshot, &world);

        assert_eq!((prediction.body(), prediction.corrections), (before, 0));
        assert_eq!((prediction.packet().first_step, prediction.packet().inputs.len()), (4, 6));
    }

    #[test]
    fn a_correction_moves_the_body_at_once_and_the_picture_gradually() {
        let (world, mut prediction, mut snapshot) = running();
        let before = prediction.body().position;
        snapshot.body.position.x += 1.0;

        prediction.reconcile(&snapshot, &world);

        assert_eq!(prediction.corrections, 1);
        assert!((prediction.body().position.x - before.x - 1.0).abs() < 1e-9);
        assert!(prediction.drawn(1.0).abs_diff_eq(before, 1e-9));
        (0..60).for_each(|_| prediction.step(Input::default(), Tick(0), &world));
        assert!(prediction.drawn(1.0).abs_diff_eq(prediction.body().position, 0.01));
    }

    #[test]
    fn a_new_epoch_drops_old_inputs_and_is_no_correction() {
        let (world, mut prediction, mut snapshot) = running();
        (snapshot.epoch, snapshot.steps) = (Epoch(2), 0);

        prediction.reconcile(&snapshot, &world);

        assert_eq!((prediction.body(), prediction.corrections), (snapshot.body, 0));
        assert!(prediction.packet().inputs.is_empty());
    }
}
