//! What a player asks of their body in one step.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DQuat, DVec2, DVec3};

use crate::math::yaw_to_direction;

const YAW_STEPS: f64 = 65_536.0;

/// One step's controls. It is all whole numbers, so no bit pattern is invalid or unfair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Right and forward, each in 127ths of full speed.
    pub stick: [i8; 2],
    /// Where the player looks.
    pub look: ViewAngles,
    /// Jump, glide, or fly upward.
    pub jump: bool,
    /// Dive, or fly downward.
    pub sink: bool,
    /// Shake the bush or lift the stone at hand.
    pub act: bool,
    /// Decimetres that the wheel moves a flying body forward in this step.
    pub dolly: i8,
}

impl Input {
    /// Turns a push (right, forward), each from -1 to 1, into [`Self::stick`].
    pub fn quantize_stick(push: DVec2) -> [i8; 2] {
        (push * 127.0).to_array().map(|axis| axis.round() as i8)
    }

    /// The stick, no longer than one, so that diagonals are no faster.
    pub(super) fn push(self) -> DVec2 {
        (DVec2::from_array(self.stick.map(f64::from)) / 127.0).clamp_length_max(1.0)
    }

    /// The level direction of travel, as (x, z).
    pub(super) fn travel(self) -> DVec2 {
        let forward = yaw_to_direction(self.look.yaw());
        forward * self.push().y + forward.perp() * self.push().x
    }
}

/// A direction of view, quantised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ViewAngles {
    pub(crate) yaw: u16,
    pub(crate) pitch: i8,
}

impl ViewAngles {
    /// From angles in radians. Positive pitch looks up.
    pub fn new(yaw: f64, pitch: f64) -> Self {
        Self {
            yaw: (yaw / TAU * YAW_STEPS).round() as i64 as u16,
            pitch: (pitch / FRAC_PI_2 * 127.0).round() as i8,
        }
    }

    /// In radians.
    pub fn yaw(self) -> f64 {
        f64::from(self.yaw) / YAW_STEPS * TAU
    }

    /// In radians.
    pub fn pitch(self) -> f64 {
        f64::from(self.pitch) / 127.0 * FRAC_PI_2
    }
}

/// The rotation that takes -Z to the direction of view: pitch about X, then yaw about Y.
pub fn view_rotation(yaw: f64, pitch: f64) -> DQuat {
    DQuat::from_axis_angle(DVec3::Y, yaw) * DQuat::from_axis_angle(DVec3::X, pitch)
}
