//! Chooses a region's landmark, and where it stands.
//!
//! A few random positions are surveyed, and each kind of landmark scores them by what it wants of
//! the land. Each region prefers a kind that none of its eight neighbours does, and takes another
//! only if no position suits that one.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::{Landmark, LandmarkKind};
use crate::{
    math::{Rng, direction_to_yaw, yaw_to_direction},
    world::{BEACH_TOP_METRES, GROVE_MOISTURE, REGION_METRES, RegionCoord, Terrain},
};

/// A landmark stands at least this far inside its region, so no other region need know of it.
const MARGIN_METRES: f64 = 56.0;
const CANDIDATES: usize = 20;
const RING_SAMPLES: u32 = 5;
const FOOTING_RADIUS_METRES: f64 = 11.0;
const SURROUNDINGS_RADIUS_METRES: f64 = 40.0;
/// Nothing is built above this height, where the turf ends.
const MAX_HEIGHT_METRES: f64 = 140.0;
/// This keeps the landmarks' random numbers apart from those of the props.
const RNG_STREAM: u64 = 1;

/// What the land is like at one position.
struct SiteSurvey {
    position: DVec2,
    height: f64,
    moisture: f64,
    /// The height of the lowest ground that a building here would stand on.
    lowest_footing: f64,
    /// The difference in height between the lowest and the highest of that ground.
    relief: f64,
    /// The height above the mean of the surroundings.
    prominence: f64,
    downhill: DVec2,
}

pub(super) fn choose(terrain: &Terrain, region: RegionCoord) -> Option<Landmark> {
    let mut rng = Rng::new(&[terrain.seed, region.x as u64, region.z as u64, RNG_STREAM]);
    let reach = REGION_METRES / 2.0 - MARGIN_METRES;
    let mut surveys = Vec::new();
    for _ in 0..CANDIDATES {
        let offset = DVec2::new(rng.range(-reach, reach), rng.range(-reach, reach));
        surveys.extend(SiteSurvey::of_dry_land(terrain, region.centre() + offset));
    }

    let mut kinds = LandmarkKind::ALL;
    kinds.rotate_left(preferred_kind_index(terrain.seed, region));
    kinds[1..].rotate_left(rng.below(LandmarkKind::ALL.len() - 1));
    kinds.into_iter().find_map(|kind| {
        let scored = surveys
            .iter()
            .filter_map(|survey| Some((survey.score(kind, terrain)?, survey)));
        let (_, best) = scored.max_by(|(one, _), (other, _)| one.total_cmp(other))?;
        Some(Landmark {
            kind,
            position: DVec3::new(best.position.x, best.height, best.position.y),
            yaw: direction_to_yaw(best.downhill),
            rng_seed: rng.next_u64(),
        })
    })
}

/// A step to any neighbour changes `x + 2z` by one, two or three, and so changes the kind.
fn preferred_kind_index(seed: u64, region: RegionCoord) -> usize {
    let count = LandmarkKind::ALL.len();
    let shift = Rng::new(&[seed, RNG_STREAM]).below(count) as i64;
    (i64::from(region.x) + 2 * i64::from(region.z) + shift).rem_euclid(count as i64) as usize
}

impl SiteSurvey {
    fn of_dry_land(terrain: &Terrain, position: DVec2) -> Option<Self> {
        let height = terrain.height(position);
        if !(BEACH_TOP_METRES..MAX_HEIGHT_METRES).contains(&height) {
            return None;
        }
        let mut lowest = height;
        let mut highest = height;
        let mut prominence = 0.0;
        let mut downhill = DVec2::ZERO;
        for index in 0..RING_SAMPLES {
            let direction = yaw_to_direction(TAU * f64::from(index) / f64::from(RING_SAMPLES));
            let footing = terrain.height(position + direction * FOOTING_RADIUS_METRES);
            lowest = lowest.min(footing);
            highest = highest.max(footing);
            let fall = height - terrain.height(position + direction * SURROUNDINGS_RADIUS_METRES);
            prominence += fall / f64::from(RING_SAMPLES);
            downhill += direction * fall;
        }
        Some(Self {
            position,
            height,
            moisture: terrain.moisture(position),
            lowest_footing: lowest,
            relief: highest - lowest,
            prominence,
            downhill: downhill.normalize_or(DVec2::X),
        })
    }

    /// How well the site suits a kind of landmark, or `None` if that could not stand here.
    fn score(&self, kind: LandmarkKind, terrain: &Terrain) -> Option<f64> {
        let height_ahead = |metres: f64| terrain.height(self.position + self.downhill * metres);
        let is_on_turf = self.lowest_footing > BEACH_TOP_METRES + 1.0;
        let is_open = is_on_turf && self.moisture < GROVE_MOISTURE - 0.03;
        let (is_possible, score) = match kind {
            LandmarkKind::GiantTree => (
                is_on_turf && self.relief < 3.5 && self.height < 100.0,
                20.0 * self.moisture + self.prominence - self.relief,
            ),
            LandmarkKind::Tower => (
                is_on_turf && self.relief < 4.5,
                self.prominence + 0.2 * self.height,
            ),
            LandmarkKind::StoneCircle => (
                is_open && self.relief < 2.8,
                self.prominence + 0.1 * self.height - self.relief,
            ),
            LandmarkKind::Windmill => (
                is_open && self.relief < 3.5 && self.height < 70.0,
                self.prominence + 0.2 * self.height,
            ),
            LandmarkKind::Arch => {
                let under_arch = height_ahead(kind.focus_offset_metres());
                let is_by_water = height_ahead(kind.footprint_metres()) < 0.3;
                let has_high_back = height_ahead(-kind.footprint_metres()) > self.height - 1.0;
                (
                    self.relief < 5.0 && under_arch > 0.0 && has_high_back,
                    10.0 * f64::from(is_by_water) - 8.0 * self.moisture + self.prominence,
                )
            }
            LandmarkKind::Waterfall => {
                let offset = kind.focus_offset_metres();
                let pool = height_ahead(offset);
                let pool_fall = (height_ahead(offset - 4.0) - height_ahead(offset + 6.0)).abs();
                let rise = height_ahead(-14.0) - pool;
                let has_high_back = height_ahead(-kind.footprint_metres()) > pool + rise;
                (
                    pool > 2.5 && pool_fall < 3.0 && (9.0..28.0).contains(&rise) && has_high_back,
                    rise - 2.0 * pool_fall,
                )
            }
        };
        is_possible.then_some(score)
    }
}
