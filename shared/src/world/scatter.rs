//! Scatters trees, rocks and bushes over the terrain, with a minimum spacing (blue noise).
//!
//! Each cell of a jittered grid offers one candidate position, with a random priority. A candidate
//! survives unless one of higher priority lies within the minimum spacing. This needs only the
//! neighbouring cells, so tiles agree along their borders, and it leaves no trace of the grid.
//! Height, slope and moisture then decide what, if anything, stands there.

use std::{f64::consts::TAU, sync::Arc};

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};

use super::{
    habitat::Habitat,
    prop::{Prop, PropKind},
    region::RegionCoord,
    terrain::{CLIFF_SLOPE, Terrain},
    tile_coord::{TILE_METRES, TileCoord},
    worn_path::WornPath,
};
use crate::math::{Rng, yaw_to_direction};

/// No two props are nearer to each other than this. A ring of stones counts as one prop.
const PROP_SPACING_METRES: f64 = 4.0;
/// Trees and bushes grow only where the ground rises less than this per metre.
const MAX_TREE_SLOPE: f64 = 0.6;
/// No tree grows this near to a landmark's footprint, so that the landmark can be seen.
const GLADE_METRES: f64 = 18.0;
/// No prop stands this near to the middle of a path.
const PATH_CLEARANCE_METRES: f64 = 3.2;
const STONES_PER_RING: u32 = 3;
const STONE_RING_RADIUS_METRES: f64 = 1.75;

/// The position that one grid cell offers for a prop.
struct PropCandidate {
    position: DVec2,
    priority: u64,
    /// The cell's own generator, which goes on to choose the prop.
    rng: Rng,
}

impl Terrain {
    /// The props that stand on a tile.
    pub fn props(&self, tile: TileCoord) -> Vec<Prop> {
        self.props_in_square(tile.corner(), TILE_METRES)
    }

    /// The props of the grid cells that cover a square.
    pub(super) fn props_in_square(&self, corner: DVec2, side_metres: f64) -> Vec<Prop> {
        let is_kept = |prop: &Prop| !self.is_in_the_way(prop);
        let mut props = self.scatter(corner, side_metres, is_kept);
        let outcrops = self.outcrops(corner, side_metres);
        props.extend(outcrops.into_iter().filter(is_kept));
        props
    }

    /// Whether a prop would stand on a path or too near to a landmark.
    fn is_in_the_way(&self, prop: &Prop) -> bool {
        let position = prop.position.xz();
        let region = RegionCoord::containing(position);
        let Some(landmark) = self.landmark_in(region) else {
            return false;
        };
        let is_tree = matches!(prop.kind, PropKind::Tree(_));
        let clearance = if is_tree {
            GLADE_METRES
        } else {
            PROP_SPACING_METRES
        };
        let is_on = |path: &Arc<WornPath>| path.distance(position) < PATH_CLEARANCE_METRES;
        landmark.distance_to_footprint(position) < clearance
            || self.paths_in(region).iter().any(is_on)
    }

    /// Scatters props over the cells that cover a square, and keeps those that `is_kept` accepts.
    /// A ring of stones is kept or left out whole.
    pub(super) fn scatter(
        &self,
        corner: DVec2,
        side_metres: f64,
        is_kept: impl Fn(&Prop) -> bool,
    ) -> Vec<Prop> {
        // A border of one cell all round supplies the neighbours of the outermost candidates.
        let first_cell = (corner / PROP_SPACING_METRES).floor().as_i64vec2() - 1;
        let width = (side_metres / PROP_SPACING_METRES).ceil() as usize + 2;
        let mut candidates = Vec::with_capacity(width * width);
        for row in 0..width {
            for column in 0..width {
                let cell = first_cell + I64Vec2::new(column as i64, row as i64);
                candidates.push(self.candidate(cell));
            }
        }

        let mut props = Vec::new();
        for row in 1..width - 1 {
            for column in 1..width - 1 {
                let index = row * width + column;
                let candidate = &candidates[index];
                let mut neighbours = [index - width, index, index + width]
                    .into_iter()
                    .flat_map(|middle| &candidates[middle - 1..=middle + 1]);
                if neighbours.any(|neighbour| neighbour.displaces(candidate)) {
                    continue;
                }
                let prop = self.prop_at(candidate.position, candidate.rng.clone());
                match prop.filter(&is_kept) {
                    Some(centre) if centre.kind == PropKind::Stone => {
                        props.extend(self.stone_ring(centre));
                    }
                    Some(prop) => props.push(prop),
                    None => {}
                }
            }
        }
        props
    }

    fn candidate(&self, cell: I64Vec2) -> PropCandidate {
        let mut rng = Rng::new(&[self.seed, cell.x as u64, cell.y as u64]);
        let jitter = DVec2::new(rng.next_f64(), rng.next_f64());
        PropCandidate {
            position: (cell.as_dvec2() + jitter) * PROP_SPACING_METRES,
            priority: rng.next_u64(),
            rng,
        }
    }

    fn prop_at(&self, position: DVec2, mut rng: Rng) -> Option<Prop> {
        let height = self.height(position);
        let habitat = Habitat::new(height, self.moisture(position));
        let (kind, scale) = habitat.choose_kind_and_scale(&mut rng)?;
        let max_slope = match kind {
            PropKind::Rock => 0.5 * CLIFF_SLOPE,
            PropKind::Stone => MAX_TREE_SLOPE / 2.0,
            PropKind::Tree(_) | PropKind::Bush => MAX_TREE_SLOPE,
        };
        (self.gradient(position).length() < max_slope).then(|| Prop {
            kind,
            position: DVec3::new(position.x, height, position.y),
            yaw: rng.angle(),
            scale,
            variant: rng.next_u64() as u8,
        })
    }

    /// The stones that stand round `centre`, in place of it.
    fn stone_ring(&self, centre: Prop) -> impl Iterator<Item = Prop> {
        (0..STONES_PER_RING).map(move |index| {
            let yaw = centre.yaw + TAU * f64::from(index) / f64::from(STONES_PER_RING);
            let position = centre.position.xz() + yaw_to_direction(yaw) * STONE_RING_RADIUS_METRES;
            Prop {
                position: DVec3::new(position.x, self.height(position), position.y),
                yaw,
                variant: centre.variant.wrapping_add(index as u8),
                ..centre
            }
        })
    }
}

impl PropCandidate {
    fn displaces(&self, other: &Self) -> bool {
        self.priority > other.priority
            && self.position.distance(other.position) < PROP_SPACING_METRES
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{BEACH_TOP_METRES, Seed};

    #[test]
    fn props_keep_their_distance_across_tiles_and_trees_keep_to_gentle_land() {
        let terrain = Terrain::new(&Seed::from(11));
        let tiles = TileCoord::around(&[terrain.find_clearing(0)], 4);
        let mut props: Vec<_> = tiles
            .into_iter()
            .flat_map(|tile| terrain.props(tile))
            .collect();
        props.retain(|prop| prop.kind != PropKind::Stone && prop.outcrop_shape().is_none());

        assert!(props.len() > 200);
        for (index, prop) in props.iter().enumerate() {
            let position = prop.position.xz();
            for other in &props[..index] {
                assert!(other.position.xz().distance(position) >= PROP_SPACING_METRES);
            }
            if prop.kind != PropKind::Rock {
                assert!(prop.position.y > BEACH_TOP_METRES);
                assert!(terrain.gradient(position).length() < MAX_TREE_SLOPE);
            }
        }
    }
}
