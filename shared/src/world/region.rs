//! The grid of regions, and a cache of their landmarks and paths.
//!
//! Choosing a site or the course of a path takes hundreds of height samples, so results are cached.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex},
};

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::{landmark_site::Landmark, worn_path::WornPath};
use crate::lock;

/// The side of a region. It is a whole number of tiles, so a tile lies in only one region.
pub const REGION_METRES: f64 = 256.0;
/// A cache that holds this many results is emptied. That is more than any view reaches.
const MAX_CACHED_RESULTS: usize = 4096;

/// The coordinates of a region, counted in regions from the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RegionCoord {
    pub(super) x: i32,
    pub(super) z: i32,
}

impl RegionCoord {
    /// The region under `position`.
    pub fn containing(position: DVec2) -> Self {
        let IVec2 { x, y: z } = (position / REGION_METRES).floor().as_ivec2();
        Self { x, z }
    }

    /// Every region that overlaps the square which reaches `metres` each way from `centre`.
    pub fn overlapping(centre: DVec2, metres: f64) -> impl Iterator<Item = Self> {
        let first = Self::containing(centre - metres);
        let last = Self::containing(centre + metres);
        (first.z..=last.z).flat_map(move |z| (first.x..=last.x).map(move |x| Self { x, z }))
    }

    /// The centre of the region.
    pub fn centre(self) -> DVec2 {
        (DVec2::new(self.x.into(), self.z.into()) + 0.5) * REGION_METRES
    }

    pub(super) fn offset_by(self, x: i32, z: i32) -> Self {
        Self {
            x: self.x.saturating_add(x),
            z: self.z.saturating_add(z),
        }
    }
}

/// The landmarks and paths that have been worked out lately.
#[derive(Default)]
pub(super) struct RegionCache {
    pub landmarks: Mutex<HashMap<RegionCoord, Option<Landmark>>>,
    pub paths: Mutex<HashMap<[RegionCoord; 2], Option<Arc<WornPath>>>>,
}

/// Computes outside the lock, so that readers of other results never wait.
pub(super) fn get_or_compute<Key: Eq + Hash, Value: Clone>(
    cache: &Mutex<HashMap<Key, Value>>,
    key: Key,
    compute: impl FnOnce() -> Value,
) -> Value {
    if let Some(value) = lock(cache).get(&key) {
        return value.clone();
    }
    let value = compute();
    let mut cache = lock(cache);
    if cache.len() >= MAX_CACHED_RESULTS {
        cache.clear();
    }
    cache.insert(key, value.clone());
    value
}
