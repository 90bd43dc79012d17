//! A cache of something that is generated for each tile within a range of the camera.

use std::collections::HashMap;

use glam::DVec2;
use korok_shared::world::{TILE_METRES, TileCoord};

/// The picture is held back until this many of the nearest tiles are loaded, or a third of all
/// the tiles if that is fewer. The rest arrive while it fades in.
const REQUIRED_TILES: usize = 150;

/// The tiles round the camera.
pub(crate) struct TileCache<T> {
    radius_tiles: i32,
    /// The tiles in range, nearest first.
    wanted: Vec<TileCoord>,
    /// How many of the first of `wanted` are known to have been requested.
    requested_count: usize,
    /// A tile's value is `None` while it is being generated.
    tiles: HashMap<TileCoord, Option<T>>,
}

impl<T> TileCache<T> {
    pub(super) fn new(range_metres: f32) -> Self {
        Self {
            radius_tiles: (f64::from(range_metres) / TILE_METRES).ceil() as i32 + 1,
            wanted: Vec::new(),
            requested_count: 0,
            tiles: HashMap::new(),
        }
    }

    /// Lists the tiles that are in range and loaded, nearest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.wanted
            .iter()
            .filter_map(|coord| self.tiles.get(coord)?.as_ref())
    }

    /// Works out which tiles are in range of `centre`, and drops those that are well out of it.
    pub(super) fn centre_on(&mut self, centre: DVec2) {
        if self.wanted.first() != Some(&TileCoord::containing(centre)) {
            self.wanted = TileCoord::around(&[centre], self.radius_tiles);
            self.requested_count = 0;
            let keep_metres = f64::from(self.radius_tiles + 2) * TILE_METRES;
            self.tiles
                .retain(|coord, _| coord.centre().distance(centre) < keep_metres);
        }
    }

    /// Returns the nearest tile that has not been requested, and marks it as requested.
    pub(super) fn next_request(&mut self) -> Option<TileCoord> {
        while self
            .tiles
            .contains_key(self.wanted.get(self.requested_count)?)
        {
            self.requested_count += 1;
        }
        let coord = self.wanted[self.requested_count];
        self.tiles.insert(coord, None);
        Some(coord)
    }

    /// Keeps a generated tile, unless it has gone out of range since it was requested.
    pub(super) fn store(&mut self, coord: TileCoord, tile: T) {
        if let Some(slot) = self.tiles.get_mut(&coord) {
            *slot = Some(tile);
        }
    }

    pub(super) fn clear(&mut self) {
        self.tiles.clear();
        self.requested_count = 0;
    }

    /// Returns whether all the tiles that the picture waits for have been requested.
    pub(super) fn has_requested_enough(&self) -> bool {
        self.required()
            .iter()
            .all(|coord| self.tiles.contains_key(coord))
    }

    pub(super) fn is_ready(&self) -> bool {
        let is_loaded = |coord: &TileCoord| self.tiles.get(coord).is_some_and(Option::is_some);
        self.required().iter().all(is_loaded)
    }

    fn required(&self) -> &[TileCoord] {
        &self.wanted[..REQUIRED_TILES.min(self.wanted.len() / 3)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn travelling_twenty_kilometres_holds_no_more_than_the_tiles_in_range() {
        let mut cache = TileCache::new(200.0);
        for metres in (0..20_000).step_by(50) {
            cache.centre_on(DVec2::X * f64::from(metres));
            while let Some(coord) = cache.next_request() {
                cache.store(coord, ());
            }
            assert_eq!(cache.iter().count(), cache.wanted.len());
            assert!(cache.tiles.len() < 2 * cache.wanted.len());
        }
    }
}
