//! A landmark as plain data: its kind, and where it stands. `landmark` chooses and builds it.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::math::yaw_to_direction;

/// A large, named place that can be seen from afar, and climbed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Landmark {
    /// What stands here.
    pub kind: LandmarkKind,
    /// The point on the ground at the middle of the footprint.
    pub position: DVec3,
    /// The way that the front faces, which is downhill.
    pub yaw: f64,
    /// The key of the random numbers that give this landmark its shape and its name.
    pub(super) rng_seed: u64,
}

/// The kinds of [`Landmark`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LandmarkKind {
    /// A hollow tree, with a stair up to its fork. It grows on moist ground.
    GiantTree,
    /// A ruined tower, with a stair round its outside. It stands on high ground.
    Tower,
    /// A circle of standing stones, on open and level ground.
    StoneCircle,
    /// An arch of rock, which stands on a shore if there is one.
    Arch,
    /// A windmill with a gallery, on an open hill.
    Windmill,
    /// A stream that falls from a crag into a pool, at the foot of a slope.
    Waterfall,
}

impl LandmarkKind {
    pub(super) const ALL: [Self; 6] = [
        Self::GiantTree,
        Self::Tower,
        Self::StoneCircle,
        Self::Arch,
        Self::Windmill,
        Self::Waterfall,
    ];

    /// The radius of the circle that holds all that a body on the ground could run into.
    pub fn footprint_metres(self) -> f64 {
        match self {
            Self::Tower | Self::Windmill => 11.0,
            Self::GiantTree | Self::StoneCircle => 16.0,
            Self::Arch | Self::Waterfall => 26.0,
        }
    }

    /// How far the place that visitors make for lies in front of the middle of the footprint.
    pub(super) fn focus_offset_metres(self) -> f64 {
        match self {
            Self::Arch => 10.0,
            Self::Waterfall => 12.0,
            Self::GiantTree | Self::Tower | Self::StoneCircle | Self::Windmill => 0.0,
        }
    }
}

impl Landmark {
    /// The place that paths lead to: the opening of an arch, the pool of a waterfall, and the
    /// middle of anything else.
    pub fn focus(&self) -> DVec2 {
        self.position.xz() + yaw_to_direction(self.yaw) * self.kind.focus_offset_metres()
    }

    /// The horizontal distance from the edge of the footprint, which is negative inside it.
    pub fn distance_to_footprint(&self, position: DVec2) -> f64 {
        self.position.xz().distance(position) - self.kind.footprint_metres()
    }
}
