//! The numbers by which messages refer to players, koroks and stretches of movement.

use serde::{Deserialize, Serialize};

/// Identifies a player for as long as they stay on the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

/// Identifies a korok for as long as it is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct KorokId(pub u32);

/// Identifies a stretch of one player's movement that client-side prediction can follow unaided.
///
/// A teleport, a freeze, a switch to or from flying, or a reconnection starts a new epoch, and the
/// inputs of older ones are dropped. Epochs are only ever compared for equality, so the number may
/// wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MovementEpoch(pub u8);
