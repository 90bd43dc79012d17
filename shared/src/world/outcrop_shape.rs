//! The shapes of outcrops: convex buttresses that face -Z, each with a ledge on top.

use std::{f64::consts::TAU, ops::Range, sync::LazyLock};

use glam::{DVec2, DVec3, FloatExt};

use super::rock::RockFacet;
use crate::math::{Rng, yaw_to_direction};

/// The number of different outcrop shapes.
pub const OUTCROP_SHAPES: usize = 5;
/// Every outcrop is larger than any other rock.
pub(super) const OUTCROP_SCALES: Range<f64> = 2.1..4.8;
const SIDES: u32 = 9;
/// How far an outcrop reaches below its origin, at a scale of one.
const DEPTH: f64 = 2.6;
/// This keeps the shapes' random numbers apart from those of other rocks.
const RNG_STREAM: u64 = 4;

/// The sides of one outcrop shape, which faces -Z. `shape` is taken modulo [`OUTCROP_SHAPES`].
pub fn outcrop_facets(shape: usize) -> &'static [RockFacet] {
    static SHAPES: LazyLock<[Vec<RockFacet>; OUTCROP_SHAPES]> =
        LazyLock::new(|| std::array::from_fn(generate_facets));
    &SHAPES[shape % OUTCROP_SHAPES]
}

fn generate_facets(shape: usize) -> Vec<RockFacet> {
    let mut rng = Rng::new(&[shape as u64, RNG_STREAM]);
    let facet = |normal: DVec3, point: DVec3| {
        let normal = normal.normalize();
        let distance = normal.dot(point);
        RockFacet { normal, distance }
    };
    // The shapes run from a wide, low shelf to a narrow crag.
    let narrowness = shape as f64 / (OUTCROP_SHAPES - 1) as f64;
    let radii = DVec2::new(1.3.lerp(0.7, narrowness), 0.8.lerp(0.65, narrowness));
    let top = DVec3::Y * 0.35.lerp(1.5, narrowness * narrowness);
    let dip = DVec3::new(rng.range(-0.15, 0.15), 1.0, rng.range(-0.05, 0.15));
    let mut facets = vec![facet(dip, top), facet(DVec3::NEG_Y, DVec3::NEG_Y * DEPTH)];
    for side in 0..SIDES {
        let turns = (f64::from(side) + rng.range(-0.3, 0.3)) / f64::from(SIDES);
        let outward = yaw_to_direction(TAU * turns);
        let edge = outward * (outward * radii).length() * rng.range(0.8, 1.0);
        let edge = DVec3::new(edge.x, top.y, edge.y);
        let leaning = |up: f64| DVec3::new(outward.x, up, outward.y);
        facets.push(facet(leaning(rng.range(0.0, 0.11)), edge));
        if rng.chance(0.5) {
            let below_edge = edge - DVec3::Y * rng.range(0.15, 0.5);
            facets.push(facet(leaning(rng.range(0.4, 0.7)), below_edge));
        }
    }
    facets
}
