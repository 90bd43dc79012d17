//! The named views, and the heuristics that say what makes a good example of each.

use clap::ValueEnum;
use glam::DVec2;
use korok_shared::{
    math::smoothstep,
    movement::EYE_HEIGHT,
    world::{GROVE_MOISTURE, HEATH_MOISTURE, LandmarkKind, Terrain},
};

use super::coverage::SceneryCoverage;

/// The least that one factor of a score can be, so that a missing feature does not zero the rest.
const MIN_SCORE_FACTOR: f64 = 0.08;

/// The values of `--view`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum ViewName {
    #[default]
    Meadow,
    Forest,
    Cliffs,
    Coast,
    Vista,
    Sunset,
    Night,
    Hunter,
    Korok,
    Cues,
    GiantTree,
    Tower,
    Circle,
    Arch,
    Windmill,
    Waterfall,
    Lake,
    Underwater,
    Aerial,
    Outfits,
    Puzzles,
}

impl ViewName {
    /// The kind of landmark that the view is of, if it is of one.
    pub(super) fn landmark_kind(self) -> Option<LandmarkKind> {
        Some(match self {
            Self::GiantTree => LandmarkKind::GiantTree,
            Self::Tower => LandmarkKind::Tower,
            Self::Circle => LandmarkKind::StoneCircle,
            Self::Arch => LandmarkKind::Arch,
            Self::Windmill => LandmarkKind::Windmill,
            Self::Waterfall => LandmarkKind::Waterfall,
            _ => return None,
        })
    }

    pub(super) fn default_hour(self) -> f64 {
        match self {
            Self::Forest => 14.0,
            Self::Coast => 11.0,
            Self::Vista => 16.0,
            Self::Sunset => 17.8,
            Self::Night => 22.5,
            _ => 15.0,
        }
    }

    /// The height of the camera above the ground.
    pub(super) fn eye_height_metres(self) -> f64 {
        match self {
            Self::Aerial => 170.0,
            Self::Vista => 7.0,
            Self::Coast | Self::Cliffs | Self::Sunset => 2.2,
            Self::Lake => 3.2,
            _ => EYE_HEIGHT + 0.15,
        }
    }

    /// The pitch of the camera, in radians. Most views look up a little towards the skyline.
    pub(super) fn pitch(self, skyline_slope: f64) -> f64 {
        match self {
            Self::Forest => 0.1,
            Self::Night => 0.17,
            Self::Vista => -0.08,
            Self::Aerial => -0.2,
            Self::Lake => -0.07,
            Self::Underwater => -0.05,
            _ => (0.6 * skyline_slope).clamp(-0.05, 0.2),
        }
    }

    /// Whether the ground here is of the right sort for the camera to stand on, or to dive to.
    pub(super) fn suits_ground(self, position: DVec2, terrain: &Terrain) -> bool {
        let (height, moisture) = (terrain.height(position), terrain.moisture(position));
        let is_open = moisture < GROVE_MOISTURE - 0.04;
        match self {
            Self::Forest => (5.0..34.0).contains(&height) && moisture > GROVE_MOISTURE + 0.04,
            Self::Cliffs => (22.0..90.0).contains(&height) && is_open,
            Self::Coast => {
                (2.0..9.0).contains(&height) && is_open && terrain.shelter(position) < 0.5
            }
            Self::Lake => (-0.1..0.35).contains(&height) && terrain.shelter(position) >= 1.0,
            Self::Underwater => (-6.0..-3.2).contains(&height) && terrain.shelter(position) >= 1.0,
            Self::Sunset => (3.0..25.0).contains(&height) && is_open,
            Self::Vista => (70.0..150.0).contains(&height) && is_open,
            _ => (6.0..45.0).contains(&height) && is_open && moisture > HEATH_MOISTURE + 0.1,
        }
    }

    /// How good a picture would be, as a product of one factor for each thing that it should have.
    ///
    /// `facing_light` is the cosine of the angle between the camera and the sun or the moon.
    pub(super) fn score(self, seen: &SceneryCoverage, facing_light: f64) -> f64 {
        let side_lit = 1.0 - 0.6 * (facing_light + 0.25).powi(2);
        let open_sky = |max_slope: f64| enough(max_slope - seen.skyline_slope, max_slope / 2.0);
        let depth = enough(seen.mid_distance, 0.12) * enough(seen.far_distance, 0.07);
        match self {
            Self::Forest => enough(seen.trees, 1.9) * (3.0 + facing_light),
            Self::Cliffs => {
                enough(seen.cliffs, 0.17)
                    * enough(seen.mid_distance, 0.3)
                    * enough(seen.trees, 0.03)
                    * open_sky(0.6)
                    * side_lit
            }
            Self::Coast => {
                enough(seen.water, 0.16)
                    * enough(seen.sand, 0.1)
                    * enough(seen.trees, 0.03)
                    * depth.sqrt()
                    * side_lit
            }
            Self::Lake => {
                enough(seen.water, 0.4)
                    * enough(seen.trees, 0.1)
                    * enough(seen.skyline_slope, 0.14)
                    * side_lit
            }
            Self::Underwater => enough(seen.water, 0.5) * (2.0 + facing_light),
            Self::Vista | Self::Aerial => {
                enough(seen.far_distance, 0.22)
                    * enough(seen.water, 0.04)
                    * enough(seen.mid_distance, 0.2)
                    * side_lit
            }
            Self::Sunset => {
                enough(seen.water, 0.12)
                    * enough(seen.trees, 0.02)
                    * open_sky(0.1)
                    * enough(facing_light - 0.85, 0.12)
            }
            Self::Night => {
                enough(seen.trees, 0.15)
                    * enough(seen.grass, 0.4)
                    * open_sky(0.4)
                    * enough(facing_light - 0.7, 0.25)
            }
            _ => {
                enough(seen.grass, 0.42)
                    * enough(seen.trees, 0.07)
                    * depth
                    * open_sky(0.36)
                    * side_lit
            }
        }
    }
}

/// A factor of a score, which rises from nearly 0 to about 1 as `amount` reaches `wanted`.
fn enough(amount: f64, wanted: f64) -> f64 {
    MIN_SCORE_FACTOR + smoothstep(0.0, wanted, amount)
}
