//! Finds the clearings that races start in.

use glam::{DVec2, Vec3Swizzles};

use super::{BEACH_TOP_METRES, GROVE_MOISTURE, HEATH_MOISTURE, Terrain};
use crate::math::{Rng, golden_spiral, yaw_to_direction};

/// Nothing stands this near the middle, in metres.
const OPEN_RADIUS: f64 = 9.0;
/// Between the places where the searches for successive clearings begin, in metres.
const CLEARING_SPACING: f64 = 1700.0;
const SEARCH_SPACING: f64 = 45.0;
/// Covers a circle 11 km across, which is several continents.
const MAX_CANDIDATES: u32 = 50_000;

impl Terrain {
    /// The middle of the `index`th starting place: open, dry, gentle meadow, a short run from
    /// both a shore and a hilltop.
    pub(super) fn clearing(&self, index: u32) -> DVec2 {
        let start = golden_spiral(index, CLEARING_SPACING);
        // Turned differently for each search, so that two never settle on the same spot.
        let turn = yaw_to_direction(Rng::new(&[index.into()]).angle());
        (0..MAX_CANDIDATES)
            .map(|candidate| {
                (start + turn.rotate(golden_spiral(candidate, SEARCH_SPACING))).round()
            })
            .find(|&at| self.is_clearing(at))
            .unwrap_or(start)
    }

    /// The cheapest tests come first, as most places fail one of them.
    fn is_clearing(&self, at: DVec2) -> bool {
        let meadow = HEATH_MOISTURE + 0.1..GROVE_MOISTURE - 0.05;
        if !meadow.contains(&self.moisture(at)) {
            return false;
        }
        let height = self.height(at);
        let ring = |radius: f64| {
            (0..8).map(move |step| {
                self.height(at + yaw_to_direction(f64::from(step) * 0.785) * radius)
            })
        };
        let is_open = || {
            let props = self.props_within(at - 2.0 * OPEN_RADIUS, 4.0 * OPEN_RADIUS);
            props
                .iter()
                .all(|prop| prop.position.xz().distance(at) > OPEN_RADIUS)
        };
        (5.0..30.0).contains(&height)
            && ring(OPEN_RADIUS).all(|other| (other - height).abs() < 1.0)
            && ring(52.0).all(|other| other > BEACH_TOP_METRES && other < height + 7.0)
            && ring(180.0)
                .filter(|&other| other > BEACH_TOP_METRES)
                .count()
                >= 5
            && ring(125.0).any(|other| other < -1.5)
            && ring(100.0).any(|other| other > height + 5.0)
            && is_open()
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
            let clearings = [0, 1, 2, 500].map(|index| terrain.clearing(index));
            assert!(clearings.iter().all(|&at| terrain.is_clearing(at)));
            assert!(clearings.windows(2).all(|pair| pair[0] != pair[1]));
        }
    }
}
