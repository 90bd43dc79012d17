//! The shapes of rocks, as convex polyhedra.
//!
//! A rock is what remains when an ellipsoid is cut by planes. Collision tests against the planes,
//! and the mesh is built from the same ones, so the rock that is drawn is the rock that is stood
//! on.

use std::sync::LazyLock;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::math::{Rng, yaw_to_direction};

/// The number of different rock shapes.
pub const ROCK_SHAPES: usize = 6;
/// The number of facets of a rock, not counting its flat underside.
const FACET_COUNT: u32 = 26;
/// The turn from one facet to the next. It is about the golden angle, which spreads them evenly.
const FACET_TURN_RADIANS: f64 = 2.4;
const UNDERSIDE: RockFacet = RockFacet {
    normal: DVec3::NEG_Y,
    distance: 0.6,
};

/// The plane of one flat side of a rock whose radius is about one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RockFacet {
    /// The unit normal, which points out of the rock.
    pub normal: DVec3,
    /// The distance of the plane from the rock's origin, along the normal.
    pub distance: f64,
}

/// The sides of one rock shape. `shape` is taken modulo [`ROCK_SHAPES`].
pub fn rock_facets(shape: usize) -> &'static [RockFacet] {
    static SHAPES: LazyLock<[Vec<RockFacet>; ROCK_SHAPES]> =
        LazyLock::new(|| std::array::from_fn(generate_facets));
    &SHAPES[shape % ROCK_SHAPES]
}

/// The normal of the facet that `point` is farthest outside, and its signed distance from it.
pub(super) fn normal_and_distance(facets: &[RockFacet], point: DVec3) -> (DVec3, f64) {
    let mut normal = DVec3::Y;
    let mut max_distance = f64::MIN;
    for facet in facets {
        let distance = facet.normal.dot(point) - facet.distance;
        if distance > max_distance {
            normal = facet.normal;
            max_distance = distance;
        }
    }
    (normal, max_distance)
}

fn generate_facets(shape: usize) -> Vec<RockFacet> {
    let mut rng = Rng::new(&[shape as u64]);
    let radii = DVec3::new(
        rng.range(1.0, 1.2),
        rng.range(0.85, 1.2),
        rng.range(0.8, 1.0),
    );
    let mut facets = Vec::new();
    for index in 0..FACET_COUNT {
        // Few facets are spent on the underside, which is seen only when a stone is lifted.
        let up = 1.0 - 1.45 * f64::from(index) / f64::from(FACET_COUNT);
        let yaw = f64::from(index) * FACET_TURN_RADIANS + rng.range(-0.3, 0.3);
        let horizontal = yaw_to_direction(yaw) * (1.0 - up * up).sqrt();
        let normal = DVec3::new(horizontal.x, up, horizontal.y);
        facets.push(RockFacet {
            normal,
            distance: (normal * radii).length() * rng.range(0.8, 1.0),
        });
    }
    facets.push(UNDERSIDE);
    facets
}
