//! One player's body on the server.

use std::time::Duration;

use glam::DVec3;
use korok_shared::{
    movement::{Body, Stance, ViewAngles},
    protocol::{
        InputPacket, MovementEpoch, PlayerId,
        limits::{MAX_INTERPOLATION_DELAY_TICKS, MAX_REWIND_TICKS},
    },
    time::{SubTick, TICKS_PER_SECOND, Tick},
    world::World,
};

use super::inputs::InputQueue;
use crate::rate::Allowance;

/// What a client's drawing delay, its send rate and a lost packet or two may add to its round trip.
pub(super) const CLIENT_DELAY_TICKS: u64 = MAX_INTERPOLATION_DELAY_TICKS + TICKS_PER_SECOND / 10;

pub(crate) struct Avatar {
    pub body: Body,
    pub look: ViewAngles,
    pub epoch: MovementEpoch,
    /// Whether their client has sent anything in this epoch, and so must know how it began.
    pub knows_epoch: bool,
    /// Whose surroundings they asked to be told of.
    pub following: Option<PlayerId>,
    /// When they entered a hunt that was under way.
    pub(super) entered: Tick,
    pub(super) next_shout: Tick,
    pub(super) talk: Allowance<Duration>,
    /// The moment on their screen at their latest step. It never goes back.
    pub(super) seen: SubTick,
    inputs: InputQueue,
}

/// One step of one player.
pub(super) struct Visit {
    pub player: PlayerId,
    pub body: Body,
    /// The moment that they were seeing, as far as that can be believed.
    pub seen: SubTick,
    /// Their feet and their moment before the step.
    pub before: (DVec3, SubTick),
}

impl Avatar {
    pub(super) fn new(position: DVec3, stance: Stance) -> Self {
        Self {
            body: Body::new(position, stance),
            look: ViewAngles::default(),
            epoch: MovementEpoch(0),
            knows_epoch: false,
            following: None,
            entered: Tick(0),
            next_shout: Tick(0),
            talk: Allowance::default(),
            seen: SubTick(0),
            inputs: InputQueue::default(),
        }
    }

    /// Does what prediction cannot foresee, and so begins a new epoch.
    pub(super) fn put(&mut self, position: DVec3, stance: Stance) {
        self.body = Body::new(position, stance);
        (self.epoch, self.knows_epoch) = (MovementEpoch(self.epoch.0.wrapping_add(1)), false);
        self.inputs = InputQueue::default();
        self.following = None;
    }

    pub(super) fn receive(&mut self, packet: &InputPacket, now: Tick, round_trip_ticks: u64) {
        if packet.epoch == self.epoch {
            let earliest = SubTick::from(now).minus_ticks(round_trip_ticks + CLIENT_DELAY_TICKS);
            self.inputs.receive(packet, earliest, now.into());
            self.knows_epoch = true;
        }
    }

    /// Takes this tick's steps, and adds a visit for each.
    pub(super) fn tick(
        &mut self,
        player: PlayerId,
        now: Tick,
        world: &World,
        visits: &mut Vec<Visit>,
    ) {
        for (input, seen) in self.inputs.tick() {
            let seen = seen
                .max(self.seen)
                .max(SubTick::from(now).minus_ticks(MAX_REWIND_TICKS));
            let before = (self.body.position, self.seen.max(seen.minus_ticks(1)));
            self.body.step(input, world);
            (self.look, self.seen) = (input.look, seen);
            visits.push(Visit {
                player,
                body: self.body,
                seen,
                before,
            });
        }
    }

    /// Steps of this epoch taken, and waiting to be.
    pub(crate) fn progress(&self) -> (u64, usize) {
        (self.inputs.taken(), self.inputs.backlog())
    }
}

#[cfg(test)]
impl Visit {
    /// A step on the spot.
    pub(super) fn still(player: u32, body: Body, seen: Tick) -> Self {
        Self {
            player: PlayerId(player),
            body,
            seen: seen.into(),
            before: (body.position, seen.into()),
        }
    }
}
