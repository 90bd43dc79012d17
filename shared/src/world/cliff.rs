//! Outcrops: the buttresses of rock that stand out of a cliff, each with a ledge on top.
//!
//! An outcrop is a large [`PropKind::Rock`] with a shape of its own. It faces downhill, and its
//! sides go down into the slope, so it has no overhang to trap a climber.

use glam::{DVec2, DVec3, FloatExt};

use super::{
    outcrop_shape::OUTCROP_SCALES,
    prop::{Prop, PropKind},
    terrain::{CLIFF_SLOPE, Terrain},
};
use crate::math::{Rng, direction_to_yaw, smoothstep};

/// Each cell of a grid offers one outcrop.
const CELL_METRES: f64 = 8.0;
const MIN_HEIGHT_METRES: f64 = 6.0;
/// Ground this near above a cliff counts as cliff, so that crags stand on the skyline.
const BRINK_METRES: f64 = 4.0;
/// This keeps the outcrops' random numbers apart from those of other props.
const RNG_STREAM: u64 = 4;

impl Terrain {
    /// The outcrops whose origins are in a square.
    pub(super) fn outcrops(&self, corner: DVec2, side_metres: f64) -> Vec<Prop> {
        let first = (corner / CELL_METRES).floor().as_i64vec2();
        let last = ((corner + side_metres) / CELL_METRES).floor().as_i64vec2();
        let mut outcrops = Vec::new();
        for z in first.y..=last.y {
            for x in first.x..=last.x {
                let mut rng = Rng::new(&[self.seed, x as u64, z as u64, RNG_STREAM]);
                let in_cell = DVec2::new(rng.range(0.1, 0.9), rng.range(0.1, 0.9));
                let position = (DVec2::new(x as f64, z as f64) + in_cell) * CELL_METRES;
                if position.cmpge(corner).all() && position.cmplt(corner + side_metres).all() {
                    outcrops.extend(self.outcrop_at(position, &mut rng));
                }
            }
        }
        outcrops
    }

    fn outcrop_at(&self, position: DVec2, rng: &mut Rng) -> Option<Prop> {
        let height = self.height(position);
        if height < MIN_HEIGHT_METRES {
            return None;
        }
        let (uphill, slope) = self.gradient(position).normalize_and_length();
        if slope < 0.4 * CLIFF_SLOPE {
            return None;
        }
        let slope_below = self.gradient(position - uphill * BRINK_METRES).length();
        let steepness = smoothstep(0.85, 1.25, slope.max(slope_below) / CLIFF_SLOPE);
        rng.chance(0.8 * steepness).then(|| Prop {
            kind: PropKind::Rock,
            position: DVec3::new(position.x, height, position.y),
            yaw: direction_to_yaw(-uphill) + rng.range(-0.35, 0.35),
            scale: OUTCROP_SCALES
                .start
                .lerp(OUTCROP_SCALES.end, rng.range(0.2, 1.0) * steepness),
            variant: rng.next_u64() as u8,
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3Swizzles;

    use super::*;
    use crate::{
        math::golden_spiral,
        world::{Seed, TileCoord, World},
    };

    #[test]
    fn outcrops_stand_on_cliffs_and_are_solid_from_every_tile_that_they_reach() {
        let world = World::new(&Seed::from(1));
        let terrain = world.terrain();
        let cliff = (0..)
            .map(|index| golden_spiral(index, 30.0))
            .find(|&position| terrain.gradient(position).length() > 1.5)
            .unwrap();
        let tiles = TileCoord::around(&[cliff], 2).into_iter();
        let mut outcrops: Vec<_> = tiles.flat_map(|tile| terrain.props(tile)).collect();
        outcrops.retain(|prop| prop.outcrop_shape().is_some());

        assert!(outcrops.len() > 10);
        for outcrop in outcrops {
            assert!(terrain.gradient(outcrop.position.xz()).length() > 0.35 * CLIFF_SLOPE);
            for step in 0..400 {
                let offset = golden_spiral(step, 0.9);
                let point = world.ground_point(outcrop.position.xz() + offset) + DVec3::Y * 0.5;
                let is_touching = outcrop.sphere_contact(point, 0.4).is_some();
                assert!(
                    !is_touching || world.overlaps_sphere(point, 0.4),
                    "{outcrop:?}"
                );
            }
        }
    }
}
