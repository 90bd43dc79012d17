//! Finds the clearings that races start in, by testing candidates along a spiral until one fits.

use std::ops::Range;

use glam::{DVec2, Vec3Swizzles};

use super::terrain::{BEACH_TOP_METRES, GROVE_MOISTURE, HEATH_MOISTURE, Terrain};
use crate::math::{Rng, golden_spiral, yaw_to_direction};

/// No prop stands this near to the centre of a clearing.
const OPEN_RADIUS_METRES: f64 = 9.0;
const MEADOW_MOISTURE: Range<f64> = HEATH_MOISTURE + 0.1..GROVE_MOISTURE - 0.05;
const MEADOW_HEIGHT_METRES: Range<f64> = 5.0..30.0;
/// A clearing has at least this many landmarks in that range of distances, and none nearer.
const MIN_LANDMARKS: usize = 3;
const LANDMARK_DISTANCE_METRES: Range<f64> = 80.0..290.0;
/// The spacing of the points where the searches for successive clearings begin.
const CLEARING_SPACING_METRES: f64 = 1700.0;
const CANDIDATE_SPACING_METRES: f64 = 45.0;
/// This many candidates cover a circle 11 km across, which is several continents.
const MAX_CANDIDATES: u32 = 50_000;
const RING_SAMPLES: u32 = 8;
/// The angle between two samples of a ring. Making it an exact eighth of a turn would move the
/// clearings of existing seeds.
const RING_STEP_RADIANS: f64 = 0.785;

impl Terrain {
    /// The centre of the `index`th clearing: open, dry, gentle meadow, a short run from a
    /// shore, a hilltop and several landmarks.
    pub(super) fn find_clearing(&self, index: u32) -> DVec2 {
        let start = golden_spiral(index, CLEARING_SPACING_METRES);
        // Each search has its own rotation, so that two never settle on the same position.
        let rotation = yaw_to_direction(Rng::new(&[index.into()]).angle());
        for candidate in 0..MAX_CANDIDATES {
            let offset = rotation.rotate(golden_spiral(candidate, CANDIDATE_SPACING_METRES));
            let position = (start + offset).round();
            if self.is_clearing(position) {
                return position;
            }
        }
        start
    }

    /// Tests a candidate. The cheapest tests come first, as most candidates fail one of them.
    fn is_clearing(&self, centre: DVec2) -> bool {
        if !MEADOW_MOISTURE.contains(&self.moisture(centre)) {
            return false;
        }
        let height = self.height(centre);
        let ring = |radius_metres: f64| self.heights_on_ring(centre, radius_metres);
        let is_dry = |sample: f64| sample > BEACH_TOP_METRES;

        let is_level = || ring(OPEN_RADIUS_METRES).all(|sample| (sample - height).abs() < 1.0);
        let is_gentle_nearby = || ring(52.0).all(|sample| is_dry(sample) && sample < height + 7.0);
        let is_mostly_land = || ring(180.0).filter(|&sample| is_dry(sample)).count() >= 5;
        let has_water = || ring(125.0).any(|sample| sample < -1.5);
        let has_hill = || ring(100.0).any(|sample| sample > height + 5.0);

        MEADOW_HEIGHT_METRES.contains(&height)
            && is_level()
            && is_gentle_nearby()
            && is_mostly_land()
            && has_water()
            && has_hill()
            && self.is_free_of_props(centre)
            && self.has_landmarks_in_reach(centre)
    }

    fn has_landmarks_in_reach(&self, centre: DVec2) -> bool {
        let landmarks = self.landmarks_within(centre, LANDMARK_DISTANCE_METRES.end);
        landmarks.len() >= MIN_LANDMARKS
            && landmarks[0].position.xz().distance(centre) > LANDMARK_DISTANCE_METRES.start
    }

    fn heights_on_ring(&self, centre: DVec2, radius_metres: f64) -> impl Iterator<Item = f64> {
        (0..RING_SAMPLES).map(move |step| {
            let direction = yaw_to_direction(f64::from(step) * RING_STEP_RADIANS);
            self.height(centre + direction * radius_metres)
        })
    }

    fn is_free_of_props(&self, centre: DVec2) -> bool {
        let corner = centre - 2.0 * OPEN_RADIUS_METRES;
        self.scatter(corner, 4.0 * OPEN_RADIUS_METRES, |_| true)
            .iter()
            .all(|prop| prop.position.xz().distance(centre) > OPEN_RADIUS_METRES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Seed;

    #[test]
    fn every_seed_has_a_new_clearing_for_each_race() {
        for seed in 0..30 {
            let terrain = Terrain::new(&Seed::from(seed));
            let clearings = [0, 1, 2, 500].map(|index| terrain.find_clearing(index));
            assert!(clearings.iter().all(|&centre| terrain.is_clearing(centre)));
            assert!(clearings.windows(2).all(|pair| pair[0] != pair[1]));
        }
    }
}
