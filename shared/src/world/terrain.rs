//! The shape of the land: a pure function of the seed and a place. The sea is at height zero.

use glam::{DVec2, FloatExt};

use super::{
    Seed,
    field::{Field, Octaves},
};
use crate::math::{Rng, smoothstep};

/// Ground below this height, in metres, is sand.
pub const BEACH_TOP_METRES: f64 = 1.3;
/// Ground that rises more than this per metre is bare rock.
pub const CLIFF_SLOPE: f64 = 0.85;
/// Land wetter than this grows groves.
pub const GROVE_MOISTURE: f64 = 0.6;
/// Land drier than this is golden heath.
pub const HEATH_MOISTURE: f64 = 0.27;

const WARP: Octaves = octaves(110.0, 620.0, 1, 0.0);
const CONTINENT: Octaves = octaves(1.35, 2900.0, 3, 0.45);
const HILLS: Octaves = octaves(29.0, 330.0, 4, 0.38);
const RIDGES: Octaves = octaves(165.0, 1000.0, 4, 0.4);
const CRAGS: Octaves = octaves(6.5, 85.0, 3, 0.42);
/// Its peaks are islands at sea and lakes on land.
const SPOTS: Octaves = octaves(1.25, 680.0, 2, 0.3);
const MOISTURE: Octaves = octaves(0.75, 520.0, 4, 0.62);

/// Height in metres by continent value: deep sea, shelf, shore, meadow, highland.
const PROFILE: [(f64, f64); 7] = [
    (-1.0, -34.0),
    (-0.5, -15.0),
    (-0.34, -3.0),
    (-0.24, 4.0),
    (0.0, 13.0),
    (0.3, 26.0),
    (1.0, 80.0),
];
const TERRACE_METRES: f64 = 24.0;
const ISLAND_METRES: f64 = 44.0;
const LAKE_BED_METRES: f64 = -7.0;

const fn octaves(max_height: f64, wavelength: f64, octaves: u32, persistence: f64) -> Octaves {
    Octaves {
        max_height,
        frequency: 1.0 / wavelength,
        octaves,
        persistence,
    }
}

/// Grows land from a seed.
pub struct Terrain {
    pub(super) seed: u64,
    warp: [Field; 2],
    continent: Field,
    hills: Field,
    ridges: Field,
    crags: Field,
    spots: Field,
    moisture: Field,
}

impl Terrain {
    pub(super) fn new(seed: &Seed) -> Self {
        let mut dice = Rng::new(&[seed.number()]);
        let mut field = |shape: &Octaves| Field::new(shape, &mut dice);
        Self {
            seed: seed.number(),
            warp: [field(&WARP), field(&WARP)],
            continent: field(&CONTINENT),
            hills: field(&HILLS),
            ridges: field(&RIDGES),
            crags: field(&CRAGS),
            spots: field(&SPOTS),
            moisture: field(&MOISTURE),
        }
    }

    /// Height above the sea, in metres. Height maps hold this at every whole metre.
    pub fn height(&self, at: DVec2) -> f64 {
        let warped = at + DVec2::new(self.warp[0].at(at), self.warp[1].at(at));
        let continent = self.continent.at(warped);
        let inland = smoothstep(-0.42, 0.0, continent);
        let mut height = profile(continent) + self.hills.at(at) * 0.3.lerp(1.0, inland);

        let spot = self.spots.at(warped);
        height += ISLAND_METRES * smoothstep(0.3, 1.0, spot) * smoothstep(-0.36, -0.55, continent);
        let lowland = smoothstep(-0.3, -0.15, continent) * smoothstep(0.32, 0.12, continent);
        height = height.lerp(LAKE_BED_METRES, smoothstep(0.3, 0.85, spot) * lowland);

        let highland = smoothstep(0.2, 0.8, continent);
        if highland > 0.0 {
            height += self.ridges.ridged_at(warped) * highland;
            // Crags put bays and buttresses in the cliffs, and a roll in the shelves.
            let crag = self.crags.at(at);
            let stepped = terraced(height + crag) + 0.6 * crag;
            // Terraces come and go along a slope, which leaves ramps to walk up.
            let strength = smoothstep(0.0, 0.15, highland) * smoothstep(-0.45, 0.15, spot);
            height = height.lerp(stepped, 0.8 * strength);
        }
        // Flattening the heights next to sea level widens beaches and shallows.
        height * 0.5.lerp(1.0, smoothstep(0.0, 9.0, height.abs()))
    }

    /// How much the land rises per metre along x and z.
    pub fn gradient(&self, at: DVec2) -> DVec2 {
        let rise = |step: DVec2| self.height(at + step / 2.0) - self.height(at - step / 2.0);
        DVec2::new(rise(DVec2::X), rise(DVec2::Y))
    }

    /// How wet the land is, from 0 to 1. It picks heath, meadow or grove.
    pub fn moisture(&self, at: DVec2) -> f64 {
        (0.5 + self.moisture.at(at)).clamp(0.0, 1.0)
    }
}

fn profile(continent: f64) -> f64 {
    let upper = PROFILE.partition_point(|&(value, _)| value < continent);
    let upper = upper.clamp(1, PROFILE.len() - 1);
    let ((from, low), (to, high)) = (PROFILE[upper - 1], PROFILE[upper]);
    continent.remap(from, to, low, high)
}

/// Turns an even slope into shelves with a cliff between each.
fn terraced(height: f64) -> f64 {
    let shelves = height / TERRACE_METRES;
    let shelf = shelves.floor();
    (shelf + smoothstep(0.31, 0.69, shelves - shelf)) * TERRACE_METRES
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::golden_spiral;

    #[test]
    fn every_seed_has_sea_highlands_and_mostly_easy_land() {
        for seed in [0, 7, u64::MAX] {
            let terrain = Terrain::new(&Seed::from(seed));
            let places: Vec<_> = (0..4000).map(|index| golden_spiral(index, 400.0)).collect();
            let share = |test: &dyn Fn(DVec2) -> bool| {
                places.iter().filter(|&&at| test(at)).count() as f64 / places.len() as f64
            };
            let land = share(&|at| terrain.height(at) > 0.0);
            let high = share(&|at| terrain.height(at) > 80.0);
            let easy = share(&|at| terrain.height(at) > 0.0 && terrain.gradient(at).length() < 0.3);

            assert!((0.55..0.85).contains(&land), "{land} is land");
            assert!((0.04..0.3).contains(&high), "{high} is highland");
            assert!(
                (0.6..0.85).contains(&(easy / land)),
                "{} of land is easy",
                easy / land
            );
        }
    }
}
