//! The grid that divides the world into square tiles.

use std::collections::{BTreeSet, HashSet};

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

/// The side of a tile. Its height map has a sample at every whole metre.
pub const TILE_METRES: f64 = 64.0;

/// The coordinates of a tile, counted in tiles from the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TileCoord {
    /// The number of tiles along x.
    pub x: i32,
    /// The number of tiles along z.
    pub z: i32,
}

impl TileCoord {
    /// The tile under `position`.
    pub fn containing(position: DVec2) -> Self {
        let IVec2 { x, y: z } = (position / TILE_METRES).floor().as_ivec2();
        Self { x, z }
    }

    /// The corner with the lowest x and z.
    pub fn corner(self) -> DVec2 {
        DVec2::new(self.x.into(), self.z.into()) * TILE_METRES
    }

    /// The centre of the tile.
    pub fn centre(self) -> DVec2 {
        self.corner() + TILE_METRES / 2.0
    }

    /// Every tile within `radius` tiles of one of `positions`, once each and nearest first.
    pub fn around(positions: &[DVec2], radius: i32) -> Vec<Self> {
        let centres: BTreeSet<_> = positions.iter().copied().map(Self::containing).collect();
        let mut seen = HashSet::new();
        let mut coords = Vec::new();
        for offset in disc_offsets(radius) {
            for centre in &centres {
                let coord = centre.offset_by(offset);
                if seen.insert(coord) {
                    coords.push(coord);
                }
            }
        }
        coords
    }

    fn offset_by(self, offset: IVec2) -> Self {
        Self {
            x: self.x.saturating_add(offset.x),
            z: self.z.saturating_add(offset.y),
        }
    }
}

/// The offsets of the tiles that make up a disc, nearest first.
fn disc_offsets(radius: i32) -> Vec<IVec2> {
    let mut offsets = Vec::new();
    for z in -radius..=radius {
        for x in -radius..=radius {
            let offset = IVec2::new(x, z);
            if offset.length_squared() <= radius * (radius + 1) {
                offsets.push(offset);
            }
        }
    }
    offsets.sort_by_key(|offset| offset.length_squared());
    offsets
}
