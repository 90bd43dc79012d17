//! Moves the player at once, instead of a round trip later.
//!
//! Each input is applied here and kept until the server acknowledges it. The server's body after
//! that step should match ours to the bit. If it does not, the server is right: later inputs are
//! replayed on top of its body, and the difference is faded out of the picture.

use std::collections::VecDeque;

use glam::DVec3;

use crate::{
    movement::{Body, Input},
    protocol::{
        InputPacket, InputStep, MovementEpoch, Snapshot, WrappedCounter,
        limits::MAX_INPUTS_PER_PACKET,
    },
    time::SubTick,
    world::World,
};

/// The share of a correction that is still shown one step later.
const ERROR_KEPT: f64 = 0.88;

pub(super) struct Prediction {
    epoch: MovementEpoch,
    /// Steps of this epoch that the server has taken, and the body that they led to.
    acknowledged: u64,
    confirmed: Body,
    /// The later steps, each with the body after it, and how many of them the server has queued.
    pending: VecDeque<(InputStep, Body)>,
    queued: usize,
    /// Where the player is drawn, less where they are.
    error: DVec3,
    drawn_before: DVec3,
    pub(super) corrections: u64,
}

impl Prediction {
    pub(super) fn new(epoch: MovementEpoch, body: Body) -> Self {
        Self {
            epoch,
            acknowledged: 0,
            confirmed: body,
            pending: VecDeque::new(),
            queued: 0,
            error: DVec3::ZERO,
            drawn_before: body.position,
            corrections: 0,
        }
    }

    pub(super) fn body(&self) -> Body {
        self.pending
            .back()
            .map_or(self.confirmed, |(_, after)| *after)
    }

    /// Where to draw the player, `fraction` of the way through the latest step.
    pub(super) fn drawn(&self, fraction: f64) -> DVec3 {
        self.drawn_before
            .lerp(self.body().position + self.error, fraction)
    }

    /// With a whole packet of steps unanswered, the player stops rather than run on alone.
    pub(super) fn step(&mut self, input: Input, seen: SubTick, world: &World) {
        self.drawn_before = self.drawn(1.0);
        self.error *= ERROR_KEPT;
        if self.pending.len() < MAX_INPUTS_PER_PACKET {
            let mut after = self.body();
            after.step(input, world);
            self.pending.push_back((
                InputStep {
                    input,
                    seen: WrappedCounter::from_count(seen.0),
                },
                after,
            ));
        }
    }

    pub(super) fn packet(&self) -> InputPacket {
        InputPacket {
            epoch: self.epoch,
            first_step: WrappedCounter::from_count(self.acknowledged + self.queued as u64),
            steps: self
                .pending
                .iter()
                .skip(self.queued)
                .map(|(step, _)| *step)
                .collect(),
        }
    }

    pub(super) fn reconcile(&mut self, snapshot: &Snapshot, world: &World) {
        // The server sends the body of a new epoch until it has had an input for that epoch.
        if snapshot.epoch != self.epoch {
            if let Some(body) = snapshot.body {
                *self = Self {
                    corrections: self.corrections,
                    ..Self::new(snapshot.epoch, body)
                };
            }
            return;
        }
        let predicted = self.body().position;
        let taken = snapshot
            .steps
            .expand_near(self.acknowledged)
            .saturating_sub(self.acknowledged);
        for (_, after) in self.pending.drain(..self.pending.len().min(taken as usize)) {
            (self.acknowledged, self.confirmed) = (self.acknowledged + 1, after);
        }
        self.queued = self.pending.len().min(snapshot.backlog.into());
        let Some(mut body) = snapshot.body.filter(|body| *body != self.confirmed) else {
            return;
        };

        self.confirmed = body;
        for (step, after) in &mut self.pending {
            body.step(step.input, world);
            *after = body;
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
        let mut body = Body::new(world.ground_point(world.clearing(0)), Stance::Standing);
        let run = Input {
            stick: [0, 127],
            ..Input::default()
        };
        let mut prediction = Prediction::new(MovementEpoch(0), body);
        (0..10).for_each(|_| prediction.step(run, SubTick(0), &world));
        (0..4).for_each(|_| body.step(run, &world));
        let snapshot = Snapshot {
            steps: WrappedCounter::from_count(4),
            backlog: 1,
            body: Some(body),
            ..Snapshot::default()
        };
        (world, prediction, snapshot)
    }

    #[test]
    fn agreement_changes_nothing_but_what_is_sent_again() {
        let (world, mut prediction, snapshot) = running();
        let before = prediction.body();

        prediction.reconcile(&snapshot, &world);

        assert_eq!((prediction.body(), prediction.corrections), (before, 0));
        let packet = prediction.packet();
        assert_eq!(
            (packet.first_step, packet.steps.len()),
            (WrappedCounter::from_count(5), 5)
        );
    }

    #[test]
    fn a_correction_moves_the_body_at_once_and_the_picture_gradually() {
        let (world, mut prediction, mut snapshot) = running();
        let before = prediction.body().position;
        snapshot.body.as_mut().unwrap().position.x += 1.0;

        prediction.reconcile(&snapshot, &world);

        assert_eq!(prediction.corrections, 1);
        assert!((prediction.body().position.x - before.x - 1.0).abs() < 1e-9);
        assert!(prediction.drawn(1.0).abs_diff_eq(before, 1e-9));
        (0..60).for_each(|_| prediction.step(Input::default(), SubTick(0), &world));
        assert!(
            prediction
                .drawn(1.0)
                .abs_diff_eq(prediction.body().position, 0.01)
        );
    }

    #[test]
    fn a_new_epoch_drops_old_inputs_and_is_no_correction() {
        let (world, mut prediction, mut snapshot) = running();
        (snapshot.epoch, snapshot.steps) = (MovementEpoch(2), WrappedCounter::from_count(0));

        prediction.reconcile(&snapshot, &world);

        assert_eq!(
            (prediction.body(), prediction.corrections),
            (snapshot.body.unwrap(), 0)
        );
        assert!(prediction.packet().steps.is_empty());
    }
}
