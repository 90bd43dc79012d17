//! The messages that may be lost, repeated or late: inputs up, snapshots down.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Cue, Hint, PlayerId, Warmth, codec::Malformed, limits::MAX_INPUTS_PER_PACKET};
use crate::{
    movement::{Body, Input, Look, Stance},
    time::Tick,
};

/// A stretch of one player's movement that prediction can follow without help.
///
/// A teleport, a freeze or a change of mode starts a new one, which drops older inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Epoch(pub u32);

/// A korok, for as long as it is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct KorokId(pub u32);

/// The inputs that the server has not yet acknowledged, so that a loss costs nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputPacket {
    /// The epoch that they belong to.
    pub epoch: Epoch,
    /// How many steps of the epoch come before the first of them.
    pub first_step: u64,
    /// The game time at which the player was seeing koroks when they made the first of them.
    pub seen: Tick,
    /// One for each step, oldest first.
    pub inputs: Vec<Input>,
}

impl InputPacket {
    /// Rejects a packet that no honest client sends.
    pub fn checked(self) -> Result<Self, Malformed> {
        if self.inputs.len() > MAX_INPUTS_PER_PACKET { Err(Malformed) } else { Ok(self) }
    }
}

/// What one player is told of one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// When.
    pub tick: Tick,
    /// The player's movement epoch.
    pub epoch: Epoch,
    /// How many steps of it the server has taken.
    pub steps: u64,
    /// How many more it has received, and not had the time to take.
    pub backlog: u8,
    /// Their body after those steps, exactly.
    pub body: Body,
    /// The koroks in the open near them.
    pub koroks: Vec<KorokState>,
    /// The signs of hidden ones near them.
    pub cues: Vec<Cue>,
    /// Their sensor.
    pub warmth: Warmth,
    /// The way that the wind points them, if it does.
    pub hint: Option<Hint>,
    /// The other players, nearest first.
    pub players: Vec<PlayerState>,
}

/// Someone else, as far as it takes to draw them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerState {
    /// Who.
    pub id: PlayerId,
    /// Where their feet are.
    pub offset: Offset,
    /// Where they look.
    pub look: Look,
    /// How they move.
    pub stance: Stance,
}

/// A korok, as far as it takes to draw it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KorokState {
    /// Which.
    pub id: KorokId,
    /// Where its feet are.
    pub offset: Offset,
    /// Where it faces.
    pub look: Look,
}

/// A position in whole centimetres from the snapshot's own body, which is a few bytes anywhere in
/// the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offset([i32; 3]);

impl Offset {
    /// Where `position` is, seen from `origin`.
    pub fn between(origin: DVec3, position: DVec3) -> Self {
        // From a rounded origin, so that what stands still does not tremble as the viewer moves.
        Self(((position - origin.round()) * 100.0).round().as_ivec3().to_array())
    }

    /// The position again.
    pub fn from(self, origin: DVec3) -> DVec3 {
        origin.round() + DVec3::from_array(self.0.map(f64::from)) / 100.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{codec, limits::MAX_DATAGRAM_BYTES};

    #[test]
    fn an_offset_keeps_centimetres_a_thousand_kilometres_out() {
        let origin = DVec3::new(1e6 + 0.3, 12.0, -1e6);
        let position = origin + DVec3::new(31.234, -2.0, 0.017);
        assert!(Offset::between(origin, position).from(origin).abs_diff_eq(position, 0.0051));
    }

    #[test]
    fn the_fullest_input_packet_fits_a_datagram() {
        let input = Input { look: Look::new(-0.1, 1.0), ..Input::default() };
        let packet = InputPacket {
            epoch: Epoch(u32::MAX),
            first_step: u64::MAX,
            seen: Tick(u64::MAX),
            inputs: vec![input; MAX_INPUTS_PER_PACKET],
        };
        assert!(codec::encode(&packet).len() <= MAX_DATAGRAM_BYTES);
    }
}
