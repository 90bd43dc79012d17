//! The server decides where a player is, so a key press would take a round trip to have any effect.
//!
//! The remedy is **client-side prediction**: each input is applied here at once, by the server's
//! own step function, and is kept until the server acknowledges it.
//!
//! The server's body after that input should match ours to the bit. If it does not, the server is
//! right. **Server reconciliation** then rewinds to the server's body, and replays the later inputs
//! on top of it.

use std::collections::VecDeque;

use glam::DVec3;

use super::error_smoothing::ErrorSmoother;
use crate::{
    movement::{Body, Gust, Input},
    protocol::{
        InputPacket, InputStep, MovementEpoch, Snapshot, WrappedCounter,
        limits::MAX_INPUTS_PER_PACKET,
    },
    rules::Rules,
    time::SubTick,
    world::World,
};

/// The local player's predicted body, and the inputs that the server has yet to acknowledge.
pub(super) struct Prediction {
    /// The server starts a new epoch when it moves the player itself, which voids older inputs.
    epoch: MovementEpoch,
    /// The number of steps of this epoch that the server has simulated.
    acknowledged_steps: u64,
    /// The body after the acknowledged steps.
    acknowledged_body: Body,
    /// The later steps, oldest first.
    pending: VecDeque<PendingStep>,
    /// The number of pending steps that the server has received, but not yet simulated.
    queued_on_server: usize,
    smoother: ErrorSmoother,
    /// The position at which the player is drawn at the start of the latest step.
    previous_render_position: DVec3,
    pub(super) correction_count: u64,
}

struct PendingStep {
    step: InputStep,
    body_after: Body,
}

impl Prediction {
    pub(super) fn new(epoch: MovementEpoch, body: Body) -> Self {
        Self {
            epoch,
            acknowledged_steps: 0,
            acknowledged_body: body,
            pending: VecDeque::new(),
            queued_on_server: 0,
            smoother: ErrorSmoother::default(),
            previous_render_position: body.position,
            correction_count: 0,
        }
    }

    /// The predicted body, after every input so far.
    pub(super) fn body(&self) -> Body {
        self.pending
            .back()
            .map_or(self.acknowledged_body, |pending| pending.body_after)
    }

    /// Where to draw the player, `fraction` of the way through the latest step.
    pub(super) fn render_position(&self, fraction: f64) -> DVec3 {
        let end = self.smoother.smoothed(self.body().position);
        self.previous_render_position.lerp(end, fraction)
    }

    /// Predicts one step, and returns the gust that it makes, if any. `seen_at` is the game time at
    /// which the player sees the koroks.
    pub(super) fn step(
        &mut self,
        input: Input,
        seen_at: SubTick,
        rules: &Rules,
        world: &World,
    ) -> Option<Gust> {
        self.previous_render_position = self.render_position(1.0);
        self.smoother.decay();
        // With a whole packet of steps unanswered, the player stops rather than run on alone.
        if self.pending.len() >= MAX_INPUTS_PER_PACKET {
            return None;
        }
        let mut body_after = self.body();
        body_after.simulate(input, rules, world);
        let step = InputStep {
            input,
            seen: WrappedCounter::from_count(seen_at.0),
        };
        self.pending.push_back(PendingStep { step, body_after });
        body_after.gust_just_made(input)
    }

    /// Every input that the server has not received. This redundancy makes a lost packet harmless.
    pub(super) fn input_packet(&self) -> InputPacket {
        let received_steps = self.acknowledged_steps + self.queued_on_server as u64;
        let unreceived = self.pending.iter().skip(self.queued_on_server);
        InputPacket {
            epoch: self.epoch,
            first_step: WrappedCounter::from_count(received_steps),
            steps: unreceived.map(|pending| pending.step).collect(),
        }
    }

    /// Drops the inputs that a snapshot acknowledges, and corrects the prediction if it was wrong.
    pub(super) fn reconcile(&mut self, snapshot: &Snapshot, rules: &Rules, world: &World) {
        if snapshot.epoch != self.epoch {
            // The server sends the body of a new epoch until it has had an input for that epoch.
            if let Some(body) = snapshot.body {
                self.start_epoch(snapshot.epoch, body);
            }
            return;
        }
        self.acknowledge(snapshot.steps.expand_near(self.acknowledged_steps));
        self.queued_on_server = self.pending.len().min(snapshot.backlog.into());
        if let Some(server_body) = snapshot.body
            && server_body != self.acknowledged_body
        {
            self.rewind_and_replay(server_body, rules, world);
        }
    }

    fn start_epoch(&mut self, epoch: MovementEpoch, body: Body) {
        *self = Self {
            correction_count: self.correction_count,
            ..Self::new(epoch, body)
        };
    }

    fn acknowledge(&mut self, simulated_steps: u64) {
        while self.acknowledged_steps < simulated_steps
            && let Some(pending) = self.pending.pop_front()
        {
            self.acknowledged_steps += 1;
            self.acknowledged_body = pending.body_after;
        }
    }

    fn rewind_and_replay(&mut self, server_body: Body, rules: &Rules, world: &World) {
        let predicted_position = self.body().position;
        // No client can foresee a shove, so one is not counted as a fault of its prediction.
        let is_shove = server_body.was_shoved_since(&self.acknowledged_body);
        self.acknowledged_body = server_body;
        let mut body = server_body;
        for pending in &mut self.pending {
            body.simulate(pending.step.input, rules, world);
            pending.body_after = body;
        }
        self.smoother.absorb(predicted_position, body.position);
        self.correction_count += u64::from(!is_shove);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{movement::Stance, world::Seed};

    /// A client ten steps into a run, and a snapshot that acknowledges the first four.
    fn ten_steps_into_a_run() -> (World, Prediction, Snapshot) {
        let world = World::new(&Seed::from(1));
        let mut server_body = Body::new(world.ground_point(world.clearing(0)), Stance::Standing);
        let run = Input {
            stick: [0, 127],
            ..Input::default()
        };
        let mut prediction = Prediction::new(MovementEpoch(0), server_body);
        for _ in 0..10 {
            prediction.step(run, SubTick(0), &Rules::CLASSIC, &world);
        }
        for _ in 0..4 {
            server_body.simulate(run, &Rules::CLASSIC, &world);
        }
        let snapshot = Snapshot {
            steps: WrappedCounter::from_count(4),
            backlog: 1,
            body: Some(server_body),
            ..Snapshot::default()
        };
        (world, prediction, snapshot)
    }

    #[test]
    fn a_snapshot_that_agrees_only_changes_which_inputs_are_sent_again() {
        let (world, mut prediction, snapshot) = ten_steps_into_a_run();
        let before = prediction.body();

        prediction.reconcile(&snapshot, &Rules::CLASSIC, &world);

        assert_eq!(prediction.body(), before);
        assert_eq!(prediction.correction_count, 0);
        let packet = prediction.input_packet();
        assert_eq!(packet.first_step, WrappedCounter::from_count(5));
        assert_eq!(packet.steps.len(), 5);
    }

    #[test]
    fn a_correction_moves_the_body_at_once_and_the_picture_gradually() {
        let (world, mut prediction, mut snapshot) = ten_steps_into_a_run();
        let before = prediction.body().position;
        snapshot.body.as_mut().unwrap().position.x += 1.0;

        prediction.reconcile(&snapshot, &Rules::CLASSIC, &world);

        assert_eq!(prediction.correction_count, 1);
        assert!((prediction.body().position.x - before.x - 1.0).abs() < 1e-9);
        assert!(prediction.render_position(1.0).abs_diff_eq(before, 1e-9));

        for _ in 0..60 {
            prediction.step(Input::default(), SubTick(0), &Rules::CLASSIC, &world);
        }
        let position = prediction.body().position;
        assert!(prediction.render_position(1.0).abs_diff_eq(position, 0.01));
    }

    #[test]
    fn a_new_epoch_drops_old_inputs_and_is_no_correction() {
        let (world, mut prediction, mut snapshot) = ten_steps_into_a_run();
        snapshot.epoch = MovementEpoch(2);
        snapshot.steps = WrappedCounter::from_count(0);

        prediction.reconcile(&snapshot, &Rules::CLASSIC, &world);

        assert_eq!(prediction.body(), snapshot.body.unwrap());
        assert_eq!(prediction.correction_count, 0);
        assert!(prediction.input_packet().steps.is_empty());
    }
}
