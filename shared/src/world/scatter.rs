//! Where trees, rocks and bushes stand.
//!
//! Each cell of a grid offers one spot at random, with a random rank. A spot survives unless a
//! higher-ranked one lies within the minimum spacing. This needs only the neighbouring cells, so
//! tiles agree along their borders, and it leaves no trace of the grid. Height, slope and moisture
//! then decide what, if anything, stands there.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, FloatExt, I64Vec2};

use super::{
    BEACH_TOP_METRES, CLIFF_SLOPE, GROVE_MOISTURE, HEATH_MOISTURE, Prop, PropKind, Species,
    TILE_METRES, Terrain, TileCoord,
};
use crate::math::{Rng, smoothstep, yaw_to_direction};

/// No two props are nearer than this, in metres. A ring of stones counts as one.
const PROP_SPACING: f64 = 4.0;
const TREE_LINE_METRES: f64 = 165.0;
const MAX_TREE_SLOPE: f64 = 0.6;
/// Landmarks: a few of the oaks that stand alone grow to this size.
const GIANT_SCALE: f64 = 2.5;
/// Stones lie in rings of this many, of this radius in metres, and at this scale.
const RING: (u32, f64, f64) = (3, 1.75, 0.72);

struct Spot {
    at: DVec2,
    rank: u64,
    dice: Rng,
}

impl Terrain {
    /// The props that stand on a tile.
    pub fn props(&self, tile: TileCoord) -> Vec<Prop> {
        self.props_within(tile.corner(), TILE_METRES)
    }

    /// The props of the grid cells that cover a square.
    pub(super) fn props_within(&self, corner: DVec2, side: f64) -> Vec<Prop> {
        let first = (corner / PROP_SPACING).floor().as_i64vec2() - 1;
        let cells = (side / PROP_SPACING).ceil() as usize + 2;
        let spots: Vec<_> = (0..cells * cells)
            .map(|index| I64Vec2::new((index % cells) as i64, (index / cells) as i64))
            .map(|cell| self.spot(first + cell))
            .collect();

        let mut props = Vec::new();
        for (row, column) in (1..cells - 1).flat_map(|z| (1..cells - 1).map(move |x| (z, x))) {
            let spot = &spots[row * cells + column];
            let crowded = (row - 1..=row + 1)
                .flat_map(|row| &spots[row * cells + column - 1..][..3])
                .any(|other| other.rank > spot.rank && other.at.distance(spot.at) < PROP_SPACING);
            if !crowded {
                match self.prop_at(spot.at, spot.dice.clone()) {
                    Some(middle) if middle.kind == PropKind::Stone => {
                        props.extend(self.ring(middle))
                    }
                    prop => props.extend(prop),
                }
            }
        }
        props
    }

    fn spot(&self, cell: I64Vec2) -> Spot {
        let mut dice = Rng::new(&[self.seed, cell.x as u64, cell.y as u64]);
        let at = (cell.as_dvec2() + DVec2::new(dice.next_f64(), dice.next_f64())) * PROP_SPACING;
        Spot {
            at,
            rank: dice.next_u64(),
            dice,
        }
    }

    fn ring(&self, middle: Prop) -> impl Iterator<Item = Prop> {
        (0..RING.0).map(move |index| {
            let yaw = middle.yaw + TAU * f64::from(index) / f64::from(RING.0);
            let at =
                DVec2::new(middle.position.x, middle.position.z) + yaw_to_direction(yaw) * RING.1;
            let variant = middle.variant.wrapping_add(index as u8);
            Prop {
                position: DVec3::new(at.x, self.height(at), at.y),
                yaw,
                variant,
                ..middle
            }
        })
    }

    fn prop_at(&self, at: DVec2, mut dice: Rng) -> Option<Prop> {
        let (height, moisture) = (self.height(at), self.moisture(at));
        let (kind, scale) = choose(height, moisture, &mut dice)?;
        let max_slope = match kind {
            PropKind::Rock => 0.5 * CLIFF_SLOPE,
            PropKind::Stone => MAX_TREE_SLOPE / 2.0,
            PropKind::Tree(_) | PropKind::Bush => MAX_TREE_SLOPE,
        };
        (self.gradient(at).length() < max_slope).then(|| Prop {
            kind,
            position: DVec3::new(at.x, height, at.y),
            yaw: dice.angle(),
            scale,
            variant: dice.next_u64() as u8,
        })
    }
}

/// What stands on a spot, and how large it is.
fn choose(height: f64, moisture: f64, dice: &mut Rng) -> Option<(PropKind, f64)> {
    let grove = smoothstep(GROVE_MOISTURE - 0.02, GROVE_MOISTURE + 0.07, moisture);
    let fringe = smoothstep(0.1, 0.0, (moisture - GROVE_MOISTURE).abs());
    let heath = smoothstep(HEATH_MOISTURE + 0.04, HEATH_MOISTURE - 0.04, moisture);
    let upland = smoothstep(34.0, 62.0, height);
    let shore = smoothstep(2.5, 0.5, height.abs());
    let fertile = smoothstep(BEACH_TOP_METRES + 0.5, BEACH_TOP_METRES + 2.0, height)
        * smoothstep(TREE_LINE_METRES, TREE_LINE_METRES - 40.0, height);

    if dice.chance(fertile * (0.007 + 0.46 * grove + 0.03 * heath)) {
        let species = if dice.chance(upland) {
            Species::Pine
        } else if dice.chance(heath.max(0.03)) {
            Species::Maple
        } else if dice.chance(0.15 + 0.5 * fringe) {
            Species::Birch
        } else {
            Species::Oak
        };
        let giant = species == Species::Oak && grove == 0.0 && dice.chance(0.07);
        let scale = if giant {
            GIANT_SCALE
        } else {
            dice.range(0.8, 1.35)
        };
        Some((PropKind::Tree(species), scale))
    } else if dice.chance(fertile * (0.03 + 0.22 * fringe + 0.16 * grove)) {
        Some((PropKind::Bush, dice.range(0.8, 1.4)))
    } else if dice.chance(fertile * 0.008) {
        Some((PropKind::Stone, RING.2))
    } else if height > -4.0 && dice.chance(0.014 + 0.04 * (upland + heath + shore)) {
        let size = dice.next_f64();
        Some((PropKind::Rock, 0.95.lerp(2.0, size * size * size)))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3Swizzles;

    use super::*;
    use crate::world::Seed;

    #[test]
    fn props_keep_their_distance_across_tiles_and_trees_keep_to_gentle_land() {
        let terrain = Terrain::new(&Seed::from(11));
        let tiles = TileCoord::around(&[terrain.clearing(0)], 4);
        let mut props: Vec<_> = tiles
            .into_iter()
            .flat_map(|tile| terrain.props(tile))
            .collect();
        props.retain(|prop| prop.kind != PropKind::Stone);

        assert!(props.len() > 200);
        for (index, prop) in props.iter().enumerate() {
            let at = prop.position.xz();
            let apart = |other: &Prop| other.position.xz().distance(at) >= PROP_SPACING;
            assert!(props[..index].iter().all(apart));
            if prop.kind != PropKind::Rock {
                assert!(prop.position.y > BEACH_TOP_METRES);
                assert!(terrain.gradient(at).length() < MAX_TREE_SLOPE);
            }
        }
    }
}
