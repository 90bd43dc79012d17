//! The queries that find the landmarks and the paths of a world.

use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles};

use super::{Landmark, site};
use crate::world::{
    Terrain,
    region::{RegionCoord, get_or_compute},
    worn_path::WornPath,
};

impl Terrain {
    /// The landmark of a region, if its land suits one.
    #[doc(hidden)]
    pub fn landmark_in(&self, region: RegionCoord) -> Option<Landmark> {
        get_or_compute(&self.regions.landmarks, region, || {
            site::choose(self, region)
        })
    }

    /// The landmarks within `metres` of `position`, nearest first.
    pub fn landmarks_within(&self, position: DVec2, metres: f64) -> Vec<Landmark> {
        let distance = |landmark: &Landmark| landmark.position.xz().distance(position);
        let mut landmarks: Vec<_> = RegionCoord::overlapping(position, metres)
            .filter_map(|region| self.landmark_in(region))
            .filter(|landmark| distance(landmark) <= metres)
            .collect();
        landmarks.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
        landmarks
    }

    /// The paths that enter a region: those from its landmark to each of its four neighbours'.
    #[doc(hidden)]
    pub fn paths_in(&self, region: RegionCoord) -> Vec<Arc<WornPath>> {
        let pairs = [
            [region.offset_by(-1, 0), region],
            [region.offset_by(0, -1), region],
            [region, region.offset_by(1, 0)],
            [region, region.offset_by(0, 1)],
        ];
        let lay_path = |[from, to]: [RegionCoord; 2]| {
            let (from, to) = (self.landmark_in(from)?, self.landmark_in(to)?);
            WornPath::between(&from, &to, self).map(Arc::new)
        };
        pairs
            .into_iter()
            .filter_map(|pair| get_or_compute(&self.regions.paths, pair, || lay_path(pair)))
            .collect()
    }
}
