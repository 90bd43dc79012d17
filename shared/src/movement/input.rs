//! A player's controls for one step. They are quantised before use, so that the client predicts
//! with exactly the values that the server will receive.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DQuat, DVec2, DVec3};

use crate::math::yaw_to_direction;

/// The quantised value of a stick that is pushed all the way.
const STICK_MAX: f64 = 127.0;
const YAW_UNITS_PER_TURN: f64 = 65_536.0;
/// The quantised pitch of a view straight up.
const PITCH_MAX: f64 = 127.0;

/// The released [`Input`] has no field for the gust, so this value of `dolly` stands for it.
const GUST_DOLLY: i8 = i8::MIN;

/// The controls for one step. They are all whole numbers, so no bit pattern is invalid or unfair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The movement to the right and forward, each in 127ths of full speed.
    pub stick: [i8; 2],
    /// The direction in which the player looks.
    pub look: ViewAngles,
    /// Whether the player holds the button that jumps, glides or flies upward.
    pub jump: bool,
    /// Whether the player holds the button that dives, surfs or flies downward.
    pub sink: bool,
    /// Whether the player holds the button that shakes a bush or lifts a stone.
    pub act: bool,
    /// How far the mouse wheel moves a flying body forward in this step, in decimetres. On
    /// foot, one value has another use: see [`Self::with_gust`].
    pub dolly: i8,
}

impl Input {
    /// Quantises a stick's (right, forward) axes, each from -1 to 1, for [`Self::stick`].
    pub fn quantize_stick(axes: DVec2) -> [i8; 2] {
        (axes * STICK_MAX).to_array().map(|axis| axis.round() as i8)
    }

    /// The same controls with the gust's button held. A flying body takes that for the wheel.
    #[must_use]
    pub fn with_gust(self) -> Self {
        Self {
            dolly: GUST_DOLLY,
            ..self
        }
    }

    /// Whether the gust's button is held.
    pub fn gusts(self) -> bool {
        self.dolly == GUST_DOLLY
    }

    /// The stick as (right, forward). It is no longer than one, so that diagonals are no faster.
    pub(super) fn stick_vector(self) -> DVec2 {
        (DVec2::from_array(self.stick.map(f64::from)) / STICK_MAX).clamp_length_max(1.0)
    }

    /// The stick turned by the view's yaw into the world's (x, z).
    pub(super) fn move_direction(self) -> DVec2 {
        let forward = yaw_to_direction(self.look.yaw());
        let stick = self.stick_vector();
        forward * stick.y + forward.perp() * stick.x
    }
}

/// The direction of a player's view, as a quantised yaw and pitch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ViewAngles {
    pub(crate) yaw: u16,
    pub(crate) pitch: i8,
}

impl ViewAngles {
    /// Quantises angles that are given in radians. A positive pitch looks up.
    pub fn new(yaw: f64, pitch: f64) -> Self {
        Self {
            // Casting by way of `i64` wraps the yaw round, where a direct cast would saturate.
            yaw: (yaw / TAU * YAW_UNITS_PER_TURN).round() as i64 as u16,
            pitch: (pitch / FRAC_PI_2 * PITCH_MAX).round() as i8,
        }
    }

    /// The yaw, in radians.
    pub fn yaw(self) -> f64 {
        f64::from(self.yaw) / YAW_UNITS_PER_TURN * TAU
    }

    /// The pitch, in radians.
    pub fn pitch(self) -> f64 {
        f64::from(self.pitch) / PITCH_MAX * FRAC_PI_2
    }
}

/// The rotation that takes -Z to the direction of view: pitch about X, then yaw about Y.
pub fn view_rotation(yaw: f64, pitch: f64) -> DQuat {
    DQuat::from_axis_angle(DVec3::Y, yaw) * DQuat::from_axis_angle(DVec3::X, pitch)
}
