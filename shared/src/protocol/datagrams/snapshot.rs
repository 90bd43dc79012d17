//! The server's datagram: one player's own progress, and the state of what is around them.
//!
//! The bit layout is in `snapshot_codec`.

use crate::{
    movement::{Body, Stance},
    protocol::{
        clues::{Cue, Hint, SensorLevel},
        ids::{KorokId, MovementEpoch, PlayerId},
        quantization::{QuantizedLook, QuantizedPosition, WrappedCounter},
    },
};

/// What one player is told about one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// The tick that the snapshot describes.
    pub tick: WrappedCounter,
    /// The player's movement epoch.
    pub epoch: MovementEpoch,
    /// How many steps of that epoch the server has taken.
    pub steps: WrappedCounter,
    /// How many more steps the server has received, but not yet taken.
    pub backlog: u8,
    /// The player's exact body after those steps, for reconciliation. Prediction is exact too, so
    /// the body is seldom sent.
    pub body: Option<Body>,
    /// The reading of the player's sensor.
    pub warmth: SensorLevel,
    /// The bearing that the wind shows the player, if it shows one.
    pub hint: Option<Hint>,
    /// The nearby koroks that are in the open.
    pub koroks: Vec<KorokState>,
    /// The cues of the nearby koroks that are hidden.
    pub cues: Vec<Cue>,
    /// The nearest players, who are in every snapshot.
    pub near: Vec<PlayerState>,
    /// Players who are farther away take turns: each is in one snapshot out of this many.
    pub far_period: u8,
    /// The far players whose turn it is.
    pub far: Vec<PlayerState>,
}

/// As much about another player as it takes to draw them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerState {
    /// The player's id.
    pub id: PlayerId,
    /// The position of the player's feet.
    pub place: QuantizedPosition,
    /// The direction in which the player looks.
    pub glance: QuantizedLook,
    /// How the player is moving.
    pub stance: Stance,
}

/// As much about a korok as it takes to draw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KorokState {
    /// The korok's id.
    pub id: KorokId,
    /// The position of the korok's feet.
    pub place: QuantizedPosition,
    /// The direction in which the korok faces.
    pub glance: QuantizedLook,
}
