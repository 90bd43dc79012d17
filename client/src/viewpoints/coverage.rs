//! Estimates what a picture would show without drawing it, by ray marching over the terrain.
//!
//! Each ray walks outward and tracks the horizon. Whatever raises the horizon is visible, and the
//! rise is how much of the picture's height it fills.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::yaw_to_direction,
    world::{BEACH_TOP_METRES, CLIFF_SLOPE, GROVE_MOISTURE, Terrain},
};

/// How many rays are cast, evenly spaced round the compass.
pub(super) const DIRECTION_COUNT: usize = 24;
/// A picture takes in this many rays on each side of its middle one.
const RAYS_EACH_SIDE: usize = 2;
const RAYS_PER_PICTURE: usize = 2 * RAYS_EACH_SIDE + 1;
const RAY_START_METRES: f64 = 5.0;
const RAY_END_METRES: f64 = 1500.0;
/// Each sample along a ray is this many times as far away as the last.
const STEP_GROWTH: f64 = 1.16;
const MID_DISTANCE_START_METRES: f64 = 40.0;
const FAR_DISTANCE_START_METRES: f64 = 350.0;
/// A cliff nearer than this is a wall, not a view.
const NEAREST_CLIFF_METRES: f64 = 30.0;
const CANOPY_HEIGHT_METRES: f64 = 9.0;
/// Nothing below this slope is in the picture.
const LOWEST_SLOPE: f64 = -0.45;

/// How much of a picture's height each kind of scenery fills, as a range of slopes from the eye.
#[derive(Clone, Copy, Default)]
pub(super) struct SceneryCoverage {
    pub grass: f64,
    pub sand: f64,
    pub water: f64,
    pub trees: f64,
    pub cliffs: f64,
    /// Land of any kind in the middle distance.
    pub mid_distance: f64,
    /// Land of any kind in the far distance.
    pub far_distance: f64,
    /// The slope from the eye up to the skyline.
    pub skyline_slope: f64,
}

/// The yaw of one of the [`DIRECTION_COUNT`] directions.
pub(super) fn direction_yaw(direction: usize) -> f64 {
    direction as f64 / DIRECTION_COUNT as f64 * TAU
}

/// The coverage of a picture taken in each direction, as the mean of the rays in that picture.
pub(super) fn all_round(eye: DVec3, terrain: &Terrain) -> [SceneryCoverage; DIRECTION_COUNT] {
    let rays: [SceneryCoverage; DIRECTION_COUNT] = std::array::from_fn(|direction| {
        march_ray(eye, yaw_to_direction(direction_yaw(direction)), terrain)
    });
    std::array::from_fn(|middle| {
        let first = middle + DIRECTION_COUNT - RAYS_EACH_SIDE;
        let in_picture: [&SceneryCoverage; RAYS_PER_PICTURE] =
            std::array::from_fn(|index| &rays[(first + index) % DIRECTION_COUNT]);
        let mean = |field: fn(&SceneryCoverage) -> f64| {
            in_picture.into_iter().map(field).sum::<f64>() / RAYS_PER_PICTURE as f64
        };
        SceneryCoverage {
            grass: mean(|ray| ray.grass),
            sand: mean(|ray| ray.sand),
            water: mean(|ray| ray.water),
            trees: mean(|ray| ray.trees),
            cliffs: mean(|ray| ray.cliffs),
            mid_distance: mean(|ray| ray.mid_distance),
            far_distance: mean(|ray| ray.far_distance),
            skyline_slope: mean(|ray| ray.skyline_slope),
        }
    })
}

fn march_ray(eye: DVec3, direction: DVec2, terrain: &Terrain) -> SceneryCoverage {
    let mut seen = SceneryCoverage {
        skyline_slope: LOWEST_SLOPE,
        ..SceneryCoverage::default()
    };
    let distances = std::iter::successors(Some(RAY_START_METRES), |last| Some(last * STEP_GROWTH));
    for distance in distances.take_while(|&distance| distance < RAY_END_METRES) {
        let position = eye.xz() + direction * distance;
        let height = terrain.height(position);
        let is_wooded =
            height > 2.0 * BEACH_TOP_METRES && terrain.moisture(position) > GROVE_MOISTURE + 0.02;
        let canopy = if is_wooded { CANOPY_HEIGHT_METRES } else { 0.0 };
        let rise = (height.max(0.0) + canopy - eye.y) / distance - seen.skyline_slope;
        if rise <= 0.0 {
            continue;
        }
        seen.skyline_slope += rise;
        if height < 0.0 {
            seen.water += rise;
            continue;
        }

        if height < BEACH_TOP_METRES {
            seen.sand += rise;
        } else if distance > NEAREST_CLIFF_METRES
            && terrain.gradient(position).length() > CLIFF_SLOPE
        {
            seen.cliffs += rise;
        } else if is_wooded {
            seen.trees += rise;
        } else {
            seen.grass += rise;
        }

        if distance >= FAR_DISTANCE_START_METRES {
            seen.far_distance += rise;
        } else if distance >= MID_DISTANCE_START_METRES {
            seen.mid_distance += rise;
        }
    }
    seen
}
