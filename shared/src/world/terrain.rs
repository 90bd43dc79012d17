//! The shape of the land, as a pure function of the seed and a position. The sea is at height zero.
//!
//! A domain-warped "continent" noise is mapped through a height curve, from deep sea to highland.
//! Hills, islands, lakes, ridges and terraces are layered on top, each masked by the continent
//! value.
//!
//! A seed's heights must never change, so even the order of the arithmetic here is fixed.

use glam::{DVec2, FloatExt};

use super::{
    fractal_noise::{FractalNoise, NoiseParams},
    region::RegionCache,
    seed::Seed,
};
use crate::math::{Rng, smoothstep};

/// Ground below this height is sand.
pub const BEACH_TOP_METRES: f64 = 1.3;
/// The height at which turf begins beside a lake.
#[doc(hidden)]
pub const LAKE_SHORE_TOP_METRES: f64 = 0.16;
/// Ground that rises more than this per metre is bare rock.
pub const CLIFF_SLOPE: f64 = 0.85;
/// Land wetter than this grows groves.
pub const GROVE_MOISTURE: f64 = 0.6;
/// Land drier than this is golden heath.
pub const HEATH_MOISTURE: f64 = 0.27;

const WARP: NoiseParams = NoiseParams {
    amplitude: 110.0,
    wavelength_metres: 620.0,
    octaves: 1,
    persistence: 0.0,
};
const CONTINENT: NoiseParams = NoiseParams {
    amplitude: 1.35,
    wavelength_metres: 2900.0,
    octaves: 3,
    persistence: 0.45,
};
const HILLS: NoiseParams = NoiseParams {
    amplitude: 29.0,
    wavelength_metres: 330.0,
    octaves: 4,
    persistence: 0.38,
};
const RIDGES: NoiseParams = NoiseParams {
    amplitude: 165.0,
    wavelength_metres: 1000.0,
    octaves: 4,
    persistence: 0.4,
};
const CRAGS: NoiseParams = NoiseParams {
    amplitude: 6.5,
    wavelength_metres: 85.0,
    octaves: 3,
    persistence: 0.42,
};
/// The peaks of this noise are islands at sea, lakes in the lowland and terraces in the highland.
const FEATURES: NoiseParams = NoiseParams {
    amplitude: 1.25,
    wavelength_metres: 680.0,
    octaves: 2,
    persistence: 0.3,
};
const MOISTURE: NoiseParams = NoiseParams {
    amplitude: 0.75,
    wavelength_metres: 520.0,
    octaves: 4,
    persistence: 0.62,
};

/// The points of a piecewise linear curve from a continent value to a height in metres. The curve
/// runs through deep sea, shelf, shore, meadow and highland.
const HEIGHT_CURVE: [(f64, f64); 7] = [
    (-1.0, -34.0),
    (-0.5, -15.0),
    (-0.34, -3.0),
    (-0.24, 4.0),
    (0.0, 13.0),
    (0.3, 26.0),
    (1.0, 80.0),
];
const TERRACE_HEIGHT_METRES: f64 = 24.0;
const ISLAND_HEIGHT_METRES: f64 = 44.0;
const LAKE_BED_METRES: f64 = -7.0;

/// The procedural terrain generator for one seed.
pub struct Terrain {
    pub(super) seed: u64,
    pub(super) regions: RegionCache,
    warp_x: FractalNoise,
    warp_z: FractalNoise,
    continent: FractalNoise,
    hills: FractalNoise,
    ridges: FractalNoise,
    crags: FractalNoise,
    features: FractalNoise,
    moisture: FractalNoise,
}

impl Terrain {
    pub(super) fn new(seed: &Seed) -> Self {
        let mut rng = Rng::new(&[seed.number()]);
        Self {
            seed: seed.number(),
            regions: RegionCache::default(),
            warp_x: FractalNoise::new(&WARP, &mut rng),
            warp_z: FractalNoise::new(&WARP, &mut rng),
            continent: FractalNoise::new(&CONTINENT, &mut rng),
            hills: FractalNoise::new(&HILLS, &mut rng),
            ridges: FractalNoise::new(&RIDGES, &mut rng),
            crags: FractalNoise::new(&CRAGS, &mut rng),
            features: FractalNoise::new(&FEATURES, &mut rng),
            moisture: FractalNoise::new(&MOISTURE, &mut rng),
        }
    }

    /// The height above the sea, in metres. Height maps hold this at every whole metre.
    pub fn height(&self, position: DVec2) -> f64 {
        let warped = self.warped(position);
        let continent = self.continent.sample(warped);
        let feature = self.features.sample(warped);

        let inland = smoothstep(-0.42, 0.0, continent);
        let hills = self.hills.sample(position) * 0.3.lerp(1.0, inland);
        let mut height = base_height(continent) + hills;
        height += island_height(continent, feature);
        height = carve_lakes(height, continent, feature);

        let highland = smoothstep(0.2, 0.8, continent);
        if highland > 0.0 {
            height += self.ridges.sample_ridged(warped) * highland;
            height = cut_terraces(height, self.crags.sample(position), highland, feature);
        }
        flatten_shores(height)
    }

    /// How much the land rises per metre along x and z, by central differences.
    pub fn gradient(&self, position: DVec2) -> DVec2 {
        let rise =
            |step: DVec2| self.height(position + step / 2.0) - self.height(position - step / 2.0);
        DVec2::new(rise(DVec2::X), rise(DVec2::Y))
    }

    /// How wet the land is, from 0 to 1. Moisture picks between heath, meadow and grove.
    pub fn moisture(&self, position: DVec2) -> f64 {
        (0.5 + self.moisture.sample(position)).clamp(0.0, 1.0)
    }

    /// How still any water here is, from 0 on the open sea to 1 on a lake.
    pub fn shelter(&self, position: DVec2) -> f64 {
        smoothstep(-0.3, -0.22, self.continent.sample(self.warped(position)))
    }

    /// Whether ground of this height is sand. Turf comes farther down to a lake than to the sea.
    #[doc(hidden)]
    pub fn is_beach(&self, position: DVec2, height: f64) -> bool {
        height < BEACH_TOP_METRES
            && height < BEACH_TOP_METRES.lerp(LAKE_SHORE_TOP_METRES, self.shelter(position))
    }

    fn warped(&self, position: DVec2) -> DVec2 {
        position + DVec2::new(self.warp_x.sample(position), self.warp_z.sample(position))
    }
}

/// Evaluates [`HEIGHT_CURVE`], which carries on in a straight line beyond its ends.
fn base_height(continent: f64) -> f64 {
    let upper = HEIGHT_CURVE.partition_point(|&(value, _)| value < continent);
    let upper = upper.clamp(1, HEIGHT_CURVE.len() - 1);
    let (low_value, low_height) = HEIGHT_CURVE[upper - 1];
    let (high_value, high_height) = HEIGHT_CURVE[upper];
    continent.remap(low_value, high_value, low_height, high_height)
}

fn island_height(continent: f64, feature: f64) -> f64 {
    let offshore = smoothstep(-0.36, -0.55, continent);
    ISLAND_HEIGHT_METRES * smoothstep(0.3, 1.0, feature) * offshore
}

fn carve_lakes(height: f64, continent: f64, feature: f64) -> f64 {
    let lowland = smoothstep(-0.3, -0.15, continent) * smoothstep(0.32, 0.12, continent);
    height.lerp(LAKE_BED_METRES, smoothstep(0.3, 0.85, feature) * lowland)
}

fn cut_terraces(height: f64, crag: f64, highland: f64, feature: f64) -> f64 {
    // Crags put bays and buttresses in the cliffs, and a roll in the shelves.
    let terraced = snap_to_shelves(height + crag) + 0.6 * crag;
    // Terraces come and go along a slope, which leaves ramps to walk up.
    let strength = smoothstep(0.0, 0.15, highland) * smoothstep(-0.45, 0.15, feature);
    height.lerp(terraced, 0.8 * strength)
}

/// Turns an even slope into shelves with a cliff between each pair.
fn snap_to_shelves(height: f64) -> f64 {
    let shelves = height / TERRACE_HEIGHT_METRES;
    let shelf = shelves.floor();
    (shelf + smoothstep(0.31, 0.69, shelves - shelf)) * TERRACE_HEIGHT_METRES
}

/// Flattens the heights next to sea level, which widens beaches and shallows.
fn flatten_shores(height: f64) -> f64 {
    height * 0.5.lerp(1.0, smoothstep(0.0, 9.0, height.abs()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::golden_spiral;

    /// The share of a wide area for which `condition` holds.
    fn share_where(condition: impl Fn(DVec2) -> bool) -> f64 {
        const SAMPLES: u32 = 4000;
        let positions = (0..SAMPLES).map(|index| golden_spiral(index, 400.0));
        positions.filter(|&position| condition(position)).count() as f64 / f64::from(SAMPLES)
    }

    #[test]
    fn every_seed_has_sea_highlands_and_mostly_easy_land() {
        for seed in [0, 7, u64::MAX] {
            let terrain = Terrain::new(&Seed::from(seed));
            let land = share_where(|position| terrain.height(position) > 0.0);
            let highland = share_where(|position| terrain.height(position) > 80.0);
            let easy_land = share_where(|position| {
                terrain.height(position) > 0.0 && terrain.gradient(position).length() < 0.3
            });
            let easy = easy_land / land;

            assert!((0.55..0.85).contains(&land), "{land} is land");
            assert!((0.04..0.3).contains(&highland), "{highland} is highland");
            assert!((0.6..0.85).contains(&easy), "{easy} of land is easy");
        }
    }
}
