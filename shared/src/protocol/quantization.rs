//! Quantization: positions, angles and counters, reduced to the precision that a datagram needs.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec3, I64Vec3};

const CENTIMETRES_PER_METRE: f64 = 100.0;

/// A position, in whole centimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QuantizedPosition(pub(super) I64Vec3);

impl QuantizedPosition {
    /// Rounds a position in metres to the nearest centimetre.
    pub fn quantize(position: DVec3) -> Self {
        Self((position * CENTIMETRES_PER_METRE).round().as_i64vec3())
    }

    /// Returns the position in metres.
    pub fn dequantize(self) -> DVec3 {
        self.0.as_dvec3() / CENTIMETRES_PER_METRE
    }
}

/// The direction in which another character looks, just precise enough to draw them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QuantizedLook {
    pub(super) yaw: u16,
    pub(super) pitch: u8,
}

impl QuantizedLook {
    pub(super) const YAW_BITS: u32 = 10;
    pub(super) const PITCH_BITS: u32 = 5;
    const YAW_STEPS: u16 = 1 << Self::YAW_BITS;
    const RADIANS_PER_YAW_STEP: f64 = TAU / Self::YAW_STEPS as f64;
    /// The steps from level to straight up or down. A whole number makes a level look exact.
    const PITCH_STEPS_EACH_WAY: f64 = 15.0;

    /// Quantizes a yaw and a pitch, both in radians.
    pub fn new(yaw: f64, pitch: f64) -> Self {
        // The cast goes through `i64` so that a negative yaw wraps round, and is not cut to zero.
        let yaw_steps = (yaw / Self::RADIANS_PER_YAW_STEP).round() as i64 as u16;
        let pitch_fraction = (pitch / FRAC_PI_2).clamp(-1.0, 1.0);
        Self {
            yaw: yaw_steps % Self::YAW_STEPS,
            pitch: ((pitch_fraction + 1.0) * Self::PITCH_STEPS_EACH_WAY).round() as u8,
        }
    }

    /// The yaw, in radians.
    pub fn yaw(self) -> f64 {
        f64::from(self.yaw) * Self::RADIANS_PER_YAW_STEP
    }

    /// The pitch, in radians.
    pub fn pitch(self) -> f64 {
        (f64::from(self.pitch) / Self::PITCH_STEPS_EACH_WAY - 1.0) * FRAC_PI_2
    }
}

/// The low 16 bits of a counter whose rough value the receiver already knows.
///
/// The receiver restores the high bits by serial number arithmetic, as QUIC does for its packet
/// numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WrappedCounter(pub(super) u16);

impl WrappedCounter {
    pub(super) const BITS: u32 = u16::BITS;

    /// Keeps the low bits of `count`.
    pub fn from_count(count: u64) -> Self {
        Self(count as u16)
    }

    /// Returns the count with these low bits that is nearest to `known`.
    pub fn expand_near(self, known: u64) -> u64 {
        let difference = self.0.wrapping_sub(known as u16) as i16;
        known.saturating_add_signed(difference.into())
    }
}
