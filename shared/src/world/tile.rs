//! One square of the world: a height map, and the props that reach into it.

use glam::{DVec2, FloatExt, IVec2};

use super::{Prop, Terrain, prop::PROP_REACH};

/// The side of a tile. Its height map has a sample at every whole metre.
pub const TILE_METRES: f64 = 64.0;
const SAMPLES: usize = TILE_METRES as usize + 1;

/// Which tile, counted from the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TileCoord {
    /// Tiles along x.
    pub x: i32,
    /// Tiles along z.
    pub z: i32,
}

impl TileCoord {
    /// The tile under a place.
    pub fn containing(at: DVec2) -> Self {
        let IVec2 { x, y: z } = (at / TILE_METRES).floor().as_ivec2();
        Self { x, z }
    }

    /// The corner with the lowest x and z.
    pub fn corner(self) -> DVec2 {
        DVec2::new(self.x.into(), self.z.into()) * TILE_METRES
    }

    /// The middle of the tile.
    pub fn centre(self) -> DVec2 {
        self.corner() + TILE_METRES / 2.0
    }

    /// Every tile within `radius` tiles of one of `places`: once each, and nearest first.
    pub fn around(places: &[DVec2], radius: i32) -> Vec<Self> {
        let centres: std::collections::BTreeSet<_> =
            places.iter().map(|&at| Self::containing(at)).collect();
        let mut offsets: Vec<_> = (-radius..=radius)
            .flat_map(|z| (-radius..=radius).map(move |x| IVec2::new(x, z)))
            .filter(|offset| offset.length_squared() <= radius * (radius + 1))
            .collect();
        offsets.sort_by_key(|offset| offset.length_squared());

        let mut seen = std::collections::HashSet::new();
        offsets
            .into_iter()
            .flat_map(|offset| centres.iter().map(move |centre| centre.moved(offset)))
            .filter(|&coord| seen.insert(coord))
            .collect()
    }

    fn moved(self, by: IVec2) -> Self {
        Self {
            x: self.x.saturating_add(by.x),
            z: self.z.saturating_add(by.y),
        }
    }
}

pub(crate) struct Tile {
    corner: DVec2,
    heights: Vec<f32>,
    props: Vec<Prop>,
}

impl Tile {
    pub(super) fn grow(terrain: &Terrain, coord: TileCoord) -> Self {
        let corner = coord.corner();
        let heights = (0..SAMPLES * SAMPLES)
            .map(|index| DVec2::new((index % SAMPLES) as f64, (index / SAMPLES) as f64))
            .map(|offset| terrain.height(corner + offset) as f32)
            .collect();
        let props = terrain.props_within(corner - PROP_REACH, TILE_METRES + 2.0 * PROP_REACH);
        Self {
            corner,
            heights,
            props,
        }
    }

    pub(crate) fn height(&self, at: DVec2) -> f64 {
        let ([near, far], within) = self.cell(at);
        near[0]
            .lerp(near[1], within.x)
            .lerp(far[0].lerp(far[1], within.x), within.y)
    }

    pub(crate) fn gradient(&self, at: DVec2) -> DVec2 {
        let ([near, far], within) = self.cell(at);
        DVec2::new(
            (near[1] - near[0]).lerp(far[1] - far[0], within.y),
            (far[0] - near[0]).lerp(far[1] - near[1], within.x),
        )
    }

    /// The props of this tile, and those of its neighbours that could be touched from it.
    pub(crate) fn props(&self) -> &[Prop] {
        &self.props
    }

    /// The four heights around a place, as rows, and where it lies between them.
    fn cell(&self, at: DVec2) -> ([[f64; 2]; 2], DVec2) {
        let local = at - self.corner;
        let cell = local
            .floor()
            .max(DVec2::ZERO)
            .min(DVec2::splat(TILE_METRES - 1.0));
        let first = cell.y as usize * SAMPLES + cell.x as usize;
        let row = |start: usize| [self.heights[start].into(), self.heights[start + 1].into()];
        ([row(first), row(first + SAMPLES)], local - cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Seed;

    #[test]
    fn the_middle_of_a_cell_is_the_mean_of_its_corners() {
        let terrain = Terrain::new(&Seed::from(5));
        let corner = DVec2::new(-20.0, 7.0);
        let tile = Tile::grow(&terrain, TileCoord::containing(corner));

        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE];
        let mean = corners
            .map(|step| terrain.height(corner + step))
            .iter()
            .sum::<f64>()
            / 4.0;

        assert!((tile.height(corner + 0.5) - mean).abs() < 1e-4);
    }
}
