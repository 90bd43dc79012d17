//! The props of every tile within tree range.

use std::collections::HashMap;

use glam::{DVec2, DVec3, Vec2};
use korok_shared::world::{Prop, TILE_METRES, Terrain, TileCoord};

/// The picture is held back until the tiles this near are in. The rest arrive while it fades in.
const NEEDED_TILES: usize = 150;

/// What stands on one tile.
pub(in crate::render) struct Grove {
    coord: TileCoord,
    /// Each with the cosine and sine of its yaw.
    pub props: Vec<(Prop, Vec2)>,
    /// A box round the feet of the props.
    pub centre: DVec3,
    pub half_size: DVec3,
}

impl Grove {
    pub(super) fn grow(terrain: &Terrain, coord: TileCoord) -> Self {
        let props = terrain.props(coord);
        let feet = || props.iter().map(|prop| prop.position);
        let low = feet().reduce(DVec3::min).unwrap_or_default();
        let high = feet().reduce(DVec3::max).unwrap_or_default();
        let props = props
            .into_iter()
            .map(|it| (it, Vec2::from_angle(it.yaw as f32)))
            .collect();
        Self {
            coord,
            props,
            centre: (low + high) / 2.0,
            half_size: (high - low) / 2.0,
        }
    }
}

pub(in crate::render) struct Groves {
    radius_tiles: i32,
    /// The tiles in range, nearest first.
    wanted: Vec<TileCoord>,
    /// How many of those have been looked at since they changed.
    checked: usize,
    /// `None` while a tile is being grown.
    tiles: HashMap<TileCoord, Option<Grove>>,
}

impl Groves {
    pub(super) fn new(range_metres: f32) -> Self {
        let radius_tiles = (f64::from(range_metres) / TILE_METRES).ceil() as i32 + 1;
        Self {
            radius_tiles,
            wanted: Vec::new(),
            checked: 0,
            tiles: HashMap::new(),
        }
    }

    /// The groves that are in, nearest first.
    pub(in crate::render) fn iter(&self) -> impl Iterator<Item = &Grove> {
        self.wanted
            .iter()
            .filter_map(|coord| self.tiles.get(coord)?.as_ref())
    }

    pub(super) fn centre_on(&mut self, centre: DVec2) {
        if self.wanted.first() != Some(&TileCoord::containing(centre)) {
            self.wanted = TileCoord::around(&[centre], self.radius_tiles);
            self.checked = 0;
            let kept_metres = f64::from(self.radius_tiles + 2) * TILE_METRES;
            self.tiles
                .retain(|coord, _| coord.centre().distance(centre) < kept_metres);
        }
    }

    pub(super) fn next_missing(&mut self) -> Option<TileCoord> {
        let unchecked = &self.wanted[self.checked..];
        self.checked += unchecked
            .iter()
            .take_while(|it| self.tiles.contains_key(it))
            .count();
        let coord = *self.wanted.get(self.checked)?;
        self.tiles.insert(coord, None);
        Some(coord)
    }

    /// A grove that has gone out of range meanwhile is dropped.
    pub(super) fn store(&mut self, grove: Grove) {
        if let Some(slot) = self.tiles.get_mut(&grove.coord) {
            *slot = Some(grove);
        }
    }

    pub(super) fn clear(&mut self) {
        self.tiles.clear();
        self.checked = 0;
    }

    pub(super) fn is_ready(&self) -> bool {
        let is_in = |coord: &TileCoord| self.tiles.get(coord).is_some_and(Option::is_some);
        self.wanted
            .iter()
            .take(NEEDED_TILES.min(self.wanted.len() / 3))
            .all(is_in)
    }
}

#[cfg(test)]
mod tests {
    use korok_shared::world::{Seed, World};

    use super::*;

    #[test]
    fn travelling_twenty_kilometres_holds_no_more_than_the_tiles_in_range() {
        let world = World::new(&Seed::from(1));
        let mut groves = Groves::new(200.0);
        for metres in (0..20_000).step_by(50) {
            groves.centre_on(DVec2::X * f64::from(metres));
            while let Some(coord) = groves.next_missing() {
                groves.store(Grove::grow(world.terrain(), coord));
            }
            assert_eq!(groves.iter().count(), groves.wanted.len());
            assert!(groves.tiles.len() < 2 * groves.wanted.len());
        }
    }
}
