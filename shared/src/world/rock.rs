//! The shapes of rocks.
//!
//! A rock is what remains when a ball is cut by planes. Collision tests against the planes and
//! the mesh is built from the same ones, so the rock that is drawn is the rock that is stood on.

use std::sync::LazyLock;

use glam::DVec3;

use crate::math::{Rng, yaw_to_direction};

/// How many different rocks there are.
pub const ROCK_SHAPES: usize = 6;
const FACETS: u32 = 26;

/// One flat side of a rock whose radius is about one.
#[derive(Clone, Copy, Debug)]
pub struct RockFacet {
    /// Points out of the rock.
    pub normal: DVec3,
    /// From the rock's origin, along the normal.
    pub distance: f64,
}

/// The sides of one of the rocks. `shape` is taken modulo [`ROCK_SHAPES`].
pub fn rock_facets(shape: usize) -> &'static [RockFacet] {
    static SHAPES: LazyLock<[Vec<RockFacet>; ROCK_SHAPES]> =
        LazyLock::new(|| std::array::from_fn(cut));
    &SHAPES[shape % ROCK_SHAPES]
}

/// The normal of the facet that `point` is farthest outside, and how far outside it is.
pub(super) fn surface(shape: usize, point: DVec3) -> (DVec3, f64) {
    rock_facets(shape)
        .iter()
        .map(|facet| (facet.normal, facet.normal.dot(point) - facet.distance))
        .fold((DVec3::Y, f64::MIN), |best, next| {
            if next.1 > best.1 { next } else { best }
        })
}

fn cut(shape: usize) -> Vec<RockFacet> {
    let mut dice = Rng::new(&[shape as u64]);
    let radii = DVec3::new(
        dice.range(1.0, 1.2),
        dice.range(0.85, 1.2),
        dice.range(0.8, 1.0),
    );
    let facet = |index: u32| {
        // Few facets are spent on the underside, which is seen only when a stone is lifted.
        let rise = 1.0 - 1.45 * f64::from(index) / f64::from(FACETS);
        let around = yaw_to_direction(f64::from(index) * 2.4 + dice.range(-0.3, 0.3));
        let level = around * (1.0 - rise * rise).sqrt();
        let normal = DVec3::new(level.x, rise, level.y);
        RockFacet {
            normal,
            distance: (normal * radii).length() * dice.range(0.8, 1.0),
        }
    };
    let underside = RockFacet {
        normal: DVec3::NEG_Y,
        distance: 0.6,
    };
    (0..FACETS).map(facet).chain([underside]).collect()
}
