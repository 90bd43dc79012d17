//! One player's body on the server.

use glam::DVec3;
use korok_shared::{
    movement::{Body, Look, Stance},
    protocol::{Epoch, InputPacket, PlayerId},
    time::{TICKS_PER_SECOND, Tick},
    world::World,
};

use super::inputs::InputQueue;

/// No catch is judged further in the past than this.
pub(super) const MAX_REWIND_TICKS: u64 = TICKS_PER_SECOND;
/// What a client's interpolation and send rate may add to its round trip.
const CLIENT_DELAY_TICKS: u64 = TICKS_PER_SECOND / 4;

pub(crate) struct Avatar {
    pub body: Body,
    pub look: Look,
    pub epoch: Epoch,
    /// Whose surroundings they asked to be told of.
    pub following: Option<PlayerId>,
    /// When they entered a hunt that was under way.
    pub(super) entered: Tick,
    pub(super) next_shout: Tick,
    pub(super) round_trip_ticks: u64,
    inputs: InputQueue,
}

impl Avatar {
    pub(super) fn new(position: DVec3, stance: Stance) -> Self {
        Self {
            body: Body::new(position, stance),
            look: Look::default(),
            epoch: Epoch(0),
            following: None,
            entered: Tick(0),
            next_shout: Tick(0),
            round_trip_ticks: 0,
            inputs: InputQueue::default(),
        }
    }

    /// Does what prediction cannot foresee, and so begins a new epoch.
    pub(super) fn put(&mut self, position: DVec3, stance: Stance) {
        self.body = Body::new(position, stance);
        self.epoch.0 = self.epoch.0.wrapping_add(1);
        self.inputs = InputQueue::default();
        self.following = None;
    }

    pub(super) fn receive(&mut self, packet: &InputPacket) {
        if packet.epoch == self.epoch {
            self.inputs.receive(packet);
        }
    }

    /// Takes this tick's steps. After each, `visit` gets the body and the game time
    /// that the player was seeing, as far as that can be believed.
    pub(super) fn tick(&mut self, now: Tick, world: &World, mut visit: impl FnMut(Body, Tick)) {
        let delay = self.round_trip_ticks + CLIENT_DELAY_TICKS + self.inputs.backlog() as u64;
        let earliest = Tick(now.0.saturating_sub(delay.min(MAX_REWIND_TICKS)));
        for (input, seen) in self.inputs.tick() {
            self.body.step(input, world);
            self.look = input.look;
            visit(self.body, seen.clamp(earliest, now));
        }
    }

    /// Steps of this epoch taken, and waiting to be.
    pub(crate) fn progress(&self) -> (u64, usize) {
        (self.inputs.taken(), self.inputs.backlog())
    }
}
