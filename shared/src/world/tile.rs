//! One square of the world: a height map that is sampled bilinearly, and what is in reach of it.

use glam::{DVec2, FloatExt, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{
    booster::Booster,
    landmark::Structure,
    prop::{MAX_PROP_RADIUS_METRES, Prop},
    region::RegionCoord,
    terrain::Terrain,
    tile_coord::{TILE_METRES, TileCoord},
};

/// Neighbouring tiles both hold the samples along their border, so the ground has no seam.
const SAMPLES_PER_SIDE: usize = TILE_METRES as usize + 1;
/// A tile holds the colliders of a landmark whose footprint comes this near to it.
const LANDMARK_REACH_METRES: f64 = 16.0;

/// The ground and the props of one square of the world.
#[derive(Serialize, Deserialize)]
pub struct Tile {
    corner: DVec2,
    /// The height at every whole metre, in rows of increasing z.
    heights: Vec<f32>,
    props: Vec<Prop>,
    structure: Option<Structure>,
    pub(super) booster: Option<Booster>,
}

/// The square metre of a height map that holds some position.
struct HeightCell {
    /// The heights of the two corners with the lower z, in order of x.
    near: [f64; 2],
    /// The heights of the two corners with the higher z, in order of x.
    far: [f64; 2],
    /// Where the position lies between the corners, from 0 to 1 along x and z.
    fraction: DVec2,
}

impl Tile {
    /// Generates a tile, which takes a few milliseconds.
    pub fn generate(terrain: &Terrain, coord: TileCoord) -> Self {
        let corner = coord.corner();
        let mut heights = Vec::with_capacity(SAMPLES_PER_SIDE * SAMPLES_PER_SIDE);
        for z in 0..SAMPLES_PER_SIDE {
            for x in 0..SAMPLES_PER_SIDE {
                let offset = DVec2::new(x as f64, z as f64);
                heights.push(terrain.height(corner + offset) as f32);
            }
        }
        let props = terrain.props_in_square(
            corner - MAX_PROP_RADIUS_METRES,
            TILE_METRES + 2.0 * MAX_PROP_RADIUS_METRES,
        );
        Self {
            corner,
            heights,
            booster: Booster::choose(terrain, coord, &props),
            props,
            structure: structure_in_reach(terrain, coord),
        }
    }

    pub(super) fn height(&self, position: DVec2) -> f64 {
        let cell = self.cell_at(position);
        let near = cell.near[0].lerp(cell.near[1], cell.fraction.x);
        let far = cell.far[0].lerp(cell.far[1], cell.fraction.x);
        near.lerp(far, cell.fraction.y)
    }

    pub(super) fn gradient(&self, position: DVec2) -> DVec2 {
        let HeightCell {
            near,
            far,
            fraction,
        } = self.cell_at(position);
        DVec2::new(
            (near[1] - near[0]).lerp(far[1] - far[0], fraction.y),
            (far[0] - near[0]).lerp(far[1] - near[1], fraction.x),
        )
    }

    /// The props of this tile, and those of its neighbours that could be touched from it.
    pub(crate) fn props(&self) -> &[Prop] {
        &self.props
    }

    /// The landmark that could be touched from this tile, with its colliders and no other solids.
    pub(crate) fn structure(&self) -> Option<&Structure> {
        self.structure.as_ref()
    }

    fn cell_at(&self, position: DVec2) -> HeightCell {
        let local = position - self.corner;
        let cell = local
            .floor()
            .max(DVec2::ZERO)
            .min(DVec2::splat(TILE_METRES - 1.0));
        let index = cell.y as usize * SAMPLES_PER_SIDE + cell.x as usize;
        let pair = |start: usize| [self.heights[start].into(), self.heights[start + 1].into()];
        HeightCell {
            near: pair(index),
            far: pair(index + SAMPLES_PER_SIDE),
            fraction: local - cell,
        }
    }
}

fn structure_in_reach(terrain: &Terrain, coord: TileCoord) -> Option<Structure> {
    let landmark = terrain.landmark_in(RegionCoord::containing(coord.centre()))?;
    let nearest = landmark
        .position
        .xz()
        .clamp(coord.corner(), coord.corner() + TILE_METRES);
    if landmark.distance_to_footprint(nearest) > LANDMARK_REACH_METRES {
        return None;
    }
    let mut structure = landmark.structure(terrain);
    structure.solids.retain(|solid| solid.is_collider);
    Some(structure)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Seed;

    #[test]
    fn the_middle_of_a_cell_is_the_mean_of_its_corners() {
        let terrain = Terrain::new(&Seed::from(5));
        let corner = DVec2::new(-20.0, 7.0);
        let tile = Tile::generate(&terrain, TileCoord::containing(corner));

        let offsets = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE];
        let heights = offsets.map(|offset| terrain.height(corner + offset));
        let mean = heights.iter().sum::<f64>() / 4.0;

        assert!((tile.height(corner + 0.5) - mean).abs() < 1e-4);
    }
}
