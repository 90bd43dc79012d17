//! Convex polyhedra, each described by the planes of its faces.

use std::f64::consts::{PI, TAU};

use glam::{DMat3, DVec3};
use serde::{Deserialize, Serialize};

use crate::{
    math::{Rng, yaw_to_direction},
    world::RockFacet,
};

const BOULDER_FACETS: u32 = 17;
/// The turn from one facet of a boulder to the next. It is about the golden angle.
const FACET_TURN_RADIANS: f64 = 2.4;

/// A convex polyhedron round its own origin.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Convex {
    /// The planes of the main faces.
    pub facets: Vec<RockFacet>,
    /// The planes that take small chips off the corners. A distant mesh can do without them.
    pub chips: Vec<RockFacet>,
    /// No point is farther than this from the origin.
    pub(super) radius: f64,
}

/// An upright prism with a regular polygon for its section. With four sides, it is a box.
#[derive(Clone, Copy)]
pub(super) struct Prism {
    pub sides: u32,
    /// The distances from the middle to the foot of the sides along x and z, and to the top.
    pub half_size: DVec3,
    /// The width of the top, as a multiple of the width of the base.
    pub taper: f64,
}

impl Prism {
    pub(super) fn block(half_width: f64, half_height: f64, half_depth: f64) -> Self {
        Self {
            sides: 4,
            half_size: DVec3::new(half_width, half_height, half_depth),
            taper: 1.0,
        }
    }

    pub(super) fn drum(sides: u32, base_radius: f64, top_radius: f64, height: f64) -> Self {
        Self {
            sides,
            half_size: DVec3::new(base_radius, height / 2.0, base_radius),
            taper: top_radius / base_radius,
        }
    }

    /// The prism with sharp corners.
    pub(super) fn plain(self) -> Convex {
        let mut facets = Vec::new();
        let mut add = |unit_normal: DVec3, unit_distance: f64| {
            let (normal, length) = (unit_normal / self.half_size).normalize_and_length();
            let distance = unit_distance / length;
            facets.push(RockFacet { normal, distance });
        };
        add(DVec3::Y, 1.0);
        add(DVec3::NEG_Y, 1.0);
        for side in 0..self.sides {
            let outward = yaw_to_direction(TAU * f64::from(side) / f64::from(self.sides));
            let normal = DVec3::new(outward.x, (1.0 - self.taper) / 2.0, outward.y);
            add(normal, (1.0 + self.taper) / 2.0);
        }
        Convex {
            facets,
            chips: Vec::new(),
            radius: self.corners().map(DVec3::length).fold(0.0, f64::max),
        }
    }

    /// The prism with most of its corners broken off, by up to `depth_metres`.
    pub(super) fn chipped(self, depth_metres: f64, rng: &mut Rng) -> Convex {
        let mut convex = self.plain();
        for corner in self.corners() {
            if rng.chance(0.65) {
                // Uneven weights turn some chips along an edge.
                let weights = DVec3::from_array([(); 3].map(|()| rng.range(0.15, 1.0)));
                let normal = (corner / self.half_size * weights).normalize();
                let support = self
                    .corners()
                    .map(|corner| corner.dot(normal))
                    .fold(f64::MIN, f64::max);
                let distance = support - depth_metres * rng.range(0.4, 1.0);
                convex.chips.push(RockFacet { normal, distance });
            }
        }
        convex
    }

    fn corners(self) -> impl Iterator<Item = DVec3> {
        let half_turn = PI / f64::from(self.sides);
        (0..self.sides).flat_map(move |side| {
            let outward =
                yaw_to_direction(half_turn * f64::from(2 * side + 1)) / libm::cos(half_turn);
            [(-1.0, 1.0), (1.0, self.taper)].map(|(y, width)| {
                DVec3::new(outward.x * width, y, outward.y * width) * self.half_size
            })
        })
    }
}

impl Convex {
    /// A rough ellipsoid. It holds all of the one whose radii are four fifths of `radii`.
    pub(super) fn boulder(radii: DVec3, rng: &mut Rng) -> Self {
        let mut boulder = Prism::block(radii.x, radii.y, radii.z).plain();
        let first_yaw = rng.angle();
        for index in 0..BOULDER_FACETS {
            let up = 1.0 - (2.0 * f64::from(index) + 1.0) / f64::from(BOULDER_FACETS);
            let yaw = first_yaw + f64::from(index) * FACET_TURN_RADIANS + rng.range(-0.3, 0.3);
            let horizontal = yaw_to_direction(yaw) * (1.0 - up * up).sqrt();
            let normal = (DVec3::new(horizontal.x, up, horizontal.y) / radii).normalize();
            let distance = (normal * radii).length() * rng.range(0.8, 1.0);
            boulder.facets.push(RockFacet { normal, distance });
        }
        boulder
    }

    /// Removes all that lies beyond the plane through `point` that faces along `normal`.
    pub(super) fn cut(mut self, point: DVec3, normal: DVec3) -> Self {
        let normal = normal.normalize();
        let distance = point.dot(normal);
        self.facets.push(RockFacet { normal, distance });
        self
    }

    pub(super) fn rotated(mut self, rotation: DMat3) -> Self {
        for facet in self.facets.iter_mut().chain(&mut self.chips) {
            facet.normal = rotation * facet.normal;
        }
        self
    }

    /// Whether `point` is less than `metres` outside every face.
    pub(super) fn is_within(&self, point: DVec3, metres: f64) -> bool {
        let mut facets = self.facets.iter().chain(&self.chips);
        facets.all(|facet| facet.normal.dot(point) - facet.distance < metres)
    }

    /// The normal of the face that `point` is farthest outside, and its signed distance from it.
    ///
    /// Only faces whose normal has a y of at least `min_normal_y` are counted.
    pub(super) fn normal_and_distance(&self, point: DVec3, min_normal_y: f64) -> (DVec3, f64) {
        let mut farthest = (DVec3::Y, f64::MIN);
        for facet in self.facets.iter().chain(&self.chips) {
            let distance = facet.normal.dot(point) - facet.distance;
            if distance > farthest.1 && facet.normal.y >= min_normal_y {
                farthest = (facet.normal, distance);
            }
        }
        farthest
    }
}
