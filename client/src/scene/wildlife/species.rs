//! The kinds of animal: where each lives, how many there are, and how shy it is.

use glam::DVec2;
use korok_shared::world::{GROVE_MOISTURE, Terrain};

use crate::frame::Frame;

/// Animals live only on ground that rises less than this per metre.
const MAX_SLOPE: f64 = 0.3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Animal {
    /// Finches feed on the ground, and scatter into the air.
    Finch,
    /// Doves wheel overhead.
    Dove,
    Deer,
    Rabbit,
    Fish,
}

pub(super) struct Habits {
    /// The side of the cells of a grid, each of which may have one group.
    pub cell_metres: f64,
    /// The chance that a cell of the right habitat has a group.
    pub chance: f64,
    pub max_group_size: u64,
    /// How far away the animal is drawn.
    pub range_metres: f64,
    /// How near a hunter may come before the group flees.
    pub alarm_metres: f64,
    /// How long the group stays away.
    pub alarm_seconds: f64,
}

impl Animal {
    pub(super) const ALL: [Self; 5] = [
        Self::Finch,
        Self::Dove,
        Self::Deer,
        Self::Rabbit,
        Self::Fish,
    ];

    pub(super) fn habits(self) -> Habits {
        match self {
            Self::Finch => Habits {
                cell_metres: 50.0,
                chance: 0.55,
                max_group_size: 12,
                range_metres: 60.0,
                alarm_metres: 11.0,
                alarm_seconds: 90.0,
            },
            Self::Dove => Habits {
                cell_metres: 170.0,
                chance: 0.7,
                max_group_size: 9,
                range_metres: 190.0,
                alarm_metres: 0.0,
                alarm_seconds: 0.0,
            },
            Self::Deer => Habits {
                cell_metres: 80.0,
                chance: 0.6,
                max_group_size: 4,
                range_metres: 130.0,
                alarm_metres: 22.0,
                alarm_seconds: 90.0,
            },
            Self::Rabbit => Habits {
                cell_metres: 45.0,
                chance: 0.35,
                max_group_size: 2,
                range_metres: 45.0,
                alarm_metres: 9.0,
                alarm_seconds: 90.0,
            },
            Self::Fish => Habits {
                cell_metres: 15.0,
                chance: 0.6,
                max_group_size: 9,
                range_metres: 26.0,
                alarm_metres: 4.5,
                alarm_seconds: 6.0,
            },
        }
    }

    pub(super) fn lives_at(self, position: DVec2, terrain: &Terrain) -> bool {
        let height = terrain.height(position);
        let wetness = terrain.moisture(position) - GROVE_MOISTURE;
        let is_pasture =
            (3.0..110.0).contains(&height) && terrain.gradient(position).length() < MAX_SLOPE;
        match self {
            Self::Dove => true,
            Self::Fish => (-14.0..-1.8).contains(&height),
            Self::Finch | Self::Rabbit => is_pasture && wetness < 0.0,
            Self::Deer => is_pasture && wetness > -0.12,
        }
    }

    /// How much the animal is about, from 0 to 1. Birds roost at night.
    pub(super) fn presence(self, frame: &Frame) -> f32 {
        match self {
            Self::Finch | Self::Dove => (2.0 - 3.0 * frame.night).clamp(0.0, 1.0),
            Self::Deer | Self::Rabbit | Self::Fish => 1.0,
        }
    }
}
