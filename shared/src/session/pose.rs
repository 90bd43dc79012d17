//! The state of a character, as far as it is needed to draw one.

use glam::DVec3;

use crate::movement::Stance;

/// Where a player or a korok is, and how it is moving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The position of the feet.
    pub position: DVec3,
    /// The velocity, in metres per second.
    pub velocity: DVec3,
    /// The yaw of the view, in radians.
    pub yaw: f64,
    /// The pitch of the view, in radians.
    pub pitch: f64,
    /// How the character is moving.
    pub stance: Stance,
}

impl Pose {
    /// Creates the pose of a character who stands still.
    pub fn standing(position: DVec3, yaw: f64) -> Self {
        Self {
            position,
            velocity: DVec3::ZERO,
            yaw,
            pitch: 0.0,
            stance: Stance::Standing,
        }
    }
}
