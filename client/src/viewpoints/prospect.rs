//! Estimates what can be seen from a place without drawing it, by walking rays over the terrain.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::yaw_to_direction,
    world::{BEACH_TOP_METRES, CLIFF_SLOPE, GROVE_MOISTURE, Terrain},
};

/// Rays round the compass.
pub(super) const BEARINGS: usize = 24;
/// Either side of the middle one, in a picture.
const RAYS_ASIDE: usize = 2;
const NEAREST_METRES: f64 = 5.0;
const FARTHEST_METRES: f64 = 1500.0;
/// Each step along a ray is this many times as far as the last.
const STRIDE: f64 = 1.16;
/// A cliff nearer than this is a wall, not a view.
const NEAREST_CLIFF_METRES: f64 = 30.0;
const CANOPY_METRES: f64 = 9.0;
/// Nothing below this slope is in the picture.
const LOWEST_SLOPE: f64 = -0.45;

/// How much of a picture's height each thing fills, as slopes.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    pub grass: f64,
    pub sand: f64,
    pub water: f64,
    pub trees: f64,
    pub cliffs: f64,
    /// Land in the middle distance, and far off.
    pub middle: f64,
    pub far: f64,
    /// The slope up to the top of it all.
    pub skyline: f64,
}

pub(super) fn bearing(index: usize) -> f64 {
    index as f64 / BEARINGS as f64 * TAU
}

/// The prospect in each of the [`BEARINGS`].
pub(super) fn all_round(eye: DVec3, terrain: &Terrain) -> [Prospect; BEARINGS] {
    let rays: [_; BEARINGS] =
        std::array::from_fn(|it| ray(eye, yaw_to_direction(bearing(it)), terrain));
    std::array::from_fn(|middle| {
        let fan = || {
            (0..=2 * RAYS_ASIDE).map(|it| &rays[(middle + BEARINGS + it - RAYS_ASIDE) % BEARINGS])
        };
        let mean = |pick: fn(&Prospect) -> f64| fan().map(pick).sum::<f64>() / fan().count() as f64;
        Prospect {
            grass: mean(|it| it.grass),
            sand: mean(|it| it.sand),
            water: mean(|it| it.water),
            trees: mean(|it| it.trees),
            cliffs: mean(|it| it.cliffs),
            middle: mean(|it| it.middle),
            far: mean(|it| it.far),
            skyline: mean(|it| it.skyline),
        }
    })
}

fn ray(eye: DVec3, direction: DVec2, terrain: &Terrain) -> Prospect {
    let mut seen = Prospect {
        skyline: LOWEST_SLOPE,
        ..Prospect::default()
    };
    let distances = std::iter::successors(Some(NEAREST_METRES), |it| Some(it * STRIDE));
    for distance in distances.take_while(|&it| it < FARTHEST_METRES) {
        let at = eye.xz() + direction * distance;
        let height = terrain.height(at);
        let is_wooded =
            height > 2.0 * BEACH_TOP_METRES && terrain.moisture(at) > GROVE_MOISTURE + 0.02;
        let top = height.max(0.0) + if is_wooded { CANOPY_METRES } else { 0.0 };
        let gain = (top - eye.y) / distance - seen.skyline;
        if gain <= 0.0 {
            continue;
        }
        seen.skyline += gain;
        *if height < 0.0 {
            &mut seen.water
        } else if height < BEACH_TOP_METRES {
            &mut seen.sand
        } else if distance > NEAREST_CLIFF_METRES && terrain.gradient(at).length() > CLIFF_SLOPE {
            &mut seen.cliffs
        } else if is_wooded {
            &mut seen.trees
        } else {
            &mut seen.grass
        } += gain;
        match distance {
            _ if height < 0.0 => {}
            40.0..350.0 => seen.middle += gain,
            350.0.. => seen.far += gain,
            _ => {}
        }
    }
    seen
}
