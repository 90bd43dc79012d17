//! The messages that may be lost, repeated or late: inputs up, snapshots down.
//!
//! Thirty of each go to and from every player in a second, so they are packed to the bit. Each is
//! whole in itself: none is a difference from an earlier one, and a loss spoils nothing after it.

mod bits;
mod inputs;
mod snapshot;
#[cfg(test)]
mod tests;

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec3, I64Vec3};
use serde::{Deserialize, Serialize};

pub use inputs::{InputPacket, InputStep};
pub use snapshot::{KorokState, PlayerState, Snapshot};

/// A stretch of one player's movement that prediction can follow without help.
///
/// A teleport, a freeze, a change of mode or a reconnection starts a new one, which drops older
/// inputs. Epochs are only ever compared for equality, so the number may wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MovementEpoch(pub u8);

/// A korok, for as long as it is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct KorokId(pub u32);

/// The low bits of a counter whose rough value the other end knows already.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WrappedCounter(u16);

impl WrappedCounter {
    /// What is sent of `count`.
    pub fn from_count(count: u64) -> Self {
        Self(count as u16)
    }

    /// The count with these low bits that is nearest to `known`.
    pub fn expand_near(self, known: u64) -> u64 {
        known.saturating_add_signed((self.0.wrapping_sub(known as u16) as i16).into())
    }
}

/// A position, in whole centimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QuantizedPosition(I64Vec3);

impl QuantizedPosition {
    /// The nearest to a position.
    pub fn quantize(position: DVec3) -> Self {
        Self((position * 100.0).round().as_i64vec3())
    }

    /// In metres.
    pub fn dequantize(self) -> DVec3 {
        self.0.as_dvec3() / 100.0
    }
}

/// Where someone else looks, as finely as it takes to draw them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QuantizedLook {
    yaw: u16,
    pitch: u8,
}

impl QuantizedLook {
    const YAW_BITS: u32 = 10;
    const PITCH_BITS: u32 = 5;
    const YAW_STEP: f64 = TAU / (1 << Self::YAW_BITS) as f64;
    const LEVEL: f64 = 15.0;

    /// From angles in radians.
    pub fn new(yaw: f64, pitch: f64) -> Self {
        Self {
            yaw: (yaw / Self::YAW_STEP).round() as i64 as u16 % (1 << Self::YAW_BITS),
            pitch: (((pitch / FRAC_PI_2).clamp(-1.0, 1.0) + 1.0) * Self::LEVEL).round() as u8,
        }
    }

    /// In radians.
    pub fn yaw(self) -> f64 {
        f64::from(self.yaw) * Self::YAW_STEP
    }

    /// In radians.
    pub fn pitch(self) -> f64 {
        (f64::from(self.pitch) / Self::LEVEL - 1.0) * FRAC_PI_2
    }
}
