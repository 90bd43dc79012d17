//! A cache of the meshes of the landmarks round the camera.
//!
//! Every landmark in range has a coarse mesh, and those that are near have a fine one as well.

use std::collections::HashMap;

use glam::{DVec2, Vec3};
use korok_assets::landmark::{LandmarkDetail, LandmarkMeshes};
use korok_shared::world::{Landmark, REGION_METRES, RegionCoord, Terrain};
use serde::{Deserialize, Serialize};

use crate::render::gpu::{Gpu, MeshPool};

/// The fine mesh of a region's landmark is loaded within this distance of the region's centre.
const NEAR_LOAD_METRES: f64 = 320.0;
/// A mesh is kept this far beyond where it is loaded, so that pacing to and fro reloads nothing.
const KEEP_MARGIN_METRES: f64 = 100.0;

/// One mesh of one region's landmark.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct LandmarkKey {
    region: RegionCoord,
    detail: LandmarkDetail,
}

/// What a background job makes of a key. A region may have no landmark.
#[derive(Serialize, Deserialize)]
pub(crate) struct GeneratedLandmark {
    key: LandmarkKey,
    found: Option<(Landmark, LandmarkMeshes)>,
}

/// A landmark's meshes, on the GPU.
pub(crate) struct LoadedLandmark {
    pub landmark: Landmark,
    /// The solids of each finish, then [`Self::SAILS_MESH`] and [`Self::WATER_MESH`].
    pub solids: MeshPool,
    pub leaves: MeshPool,
    pub leaf_scale: f32,
    pub hub: Vec3,
    pub bounds: [Vec3; 2],
}

pub(crate) struct LandmarkCache {
    range_metres: f64,
    /// A value is `None` while it is being generated, and if the region has no landmark.
    meshes: HashMap<LandmarkKey, Option<LoadedLandmark>>,
    /// The keys in range that have not been requested, farthest first.
    unrequested: Vec<LandmarkKey>,
}

impl LoadedLandmark {
    pub(crate) const SAILS_MESH: usize = 4;
    pub(crate) const WATER_MESH: usize = 5;
}

impl GeneratedLandmark {
    pub(super) fn generate(terrain: &Terrain, key: LandmarkKey) -> Self {
        let found = terrain.landmark_in(key.region).map(|landmark| {
            let structure = landmark.structure(terrain);
            (
                landmark,
                LandmarkMeshes::new(&structure, key.detail, terrain),
            )
        });
        Self { key, found }
    }
}

impl LandmarkCache {
    pub(super) fn new(range_metres: f32) -> Self {
        Self {
            range_metres: range_metres.into(),
            meshes: HashMap::new(),
            unrequested: Vec::new(),
        }
    }

    /// Lists the coarse mesh of each landmark, with its fine one if that is loaded.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&LoadedLandmark, Option<&LoadedLandmark>)> {
        let far_meshes = self
            .meshes
            .iter()
            .filter(|(key, _)| key.detail == LandmarkDetail::Far);
        far_meshes.filter_map(|(&key, far)| {
            let detail = LandmarkDetail::Near;
            let near = self.meshes.get(&LandmarkKey { detail, ..key });
            Some((far.as_ref()?, near.and_then(Option::as_ref)))
        })
    }

    /// Works out which meshes are in range of `centre`, and drops those that are well out of it.
    pub(super) fn centre_on(&mut self, centre: DVec2) {
        let far_load_metres = self.range_metres + REGION_METRES / 2.0;
        let distance = |key: &LandmarkKey| key.region.centre().distance(centre);
        let metres_out_of_range = |key: &LandmarkKey| match key.detail {
            LandmarkDetail::Near => distance(key) - NEAR_LOAD_METRES,
            LandmarkDetail::Far => distance(key) - far_load_metres,
        };
        self.meshes
            .retain(|key, _| metres_out_of_range(key) < KEEP_MARGIN_METRES);
        self.unrequested = RegionCoord::overlapping(centre, far_load_metres)
            .flat_map(|region| {
                [LandmarkDetail::Near, LandmarkDetail::Far]
                    .map(|detail| LandmarkKey { region, detail })
            })
            .filter(|key| metres_out_of_range(key) < 0.0 && !self.meshes.contains_key(key))
            .collect();
        self.unrequested
            .sort_by(|a, b| distance(b).total_cmp(&distance(a)));
    }

    /// Returns the nearest mesh that has not been requested, and marks it as requested.
    pub(super) fn next_request(&mut self) -> Option<LandmarkKey> {
        let key = self.unrequested.pop()?;
        self.meshes.insert(key, None);
        Some(key)
    }

    /// Uploads generated meshes, unless they have gone out of range since they were requested.
    pub(super) fn store(&mut self, gpu: &Gpu, generated: GeneratedLandmark) {
        if let Some(slot) = self.meshes.get_mut(&generated.key)
            && let Some((landmark, meshes)) = generated.found
        {
            let solids = meshes
                .solids
                .into_iter()
                .chain([meshes.sails, meshes.water]);
            *slot = Some(LoadedLandmark {
                landmark,
                solids: MeshPool::new(gpu, "landmark", solids),
                leaves: MeshPool::new(gpu, "landmark leaf", [meshes.leaves]),
                leaf_scale: meshes.leaf_scale,
                hub: meshes.hub,
                bounds: meshes.bounds,
            });
        }
    }

    pub(super) fn clear(&mut self) {
        self.meshes.clear();
    }
}
