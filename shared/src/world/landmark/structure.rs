//! What a landmark is made of. Collision and the client's meshes both come from this description.
//!
//! Positions are measured from the landmark's own, along the axes of the world.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Landmark, convex::Convex};
use crate::world::{TreeLimb, prop::SphereContact};

/// The parts of one landmark.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Structure {
    /// The landmark that these are the parts of.
    pub landmark: Landmark,
    /// The stones, beams and limbs.
    pub solids: Vec<Solid>,
    /// The crown of a tree, or ivy and shrubs.
    pub foliage: Vec<FoliageMass>,
    /// The positions of the lights.
    pub lanterns: Vec<DVec3>,
    /// The way up, as points underfoot from the edge of the footprint to the lookout.
    pub way_up: Vec<DVec3>,
    /// The sails of a windmill.
    pub sails: Option<Sails>,
    /// The water of a waterfall.
    pub cascade: Option<Cascade>,
}

/// One stone, beam or limb.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solid {
    /// The position of the shape's origin.
    pub centre: DVec3,
    /// No point is farther than this from the centre.
    pub radius: f64,
    /// The shape, round its own origin.
    pub shape: Shape,
    /// What it is made of. Only the ramp that stands in for a stair's treads has no material.
    pub material: Option<Material>,
    /// Whether it is too small to be drawn from afar.
    pub is_detail: bool,
    /// Whether bodies collide with it. Facing stones, treads and other trim lie within a hand's
    /// breadth of something that is collided with in their place.
    pub is_collider: bool,
}

/// The shape of a [`Solid`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Shape {
    /// A convex polyhedron.
    Convex(Convex),
    /// A chain of tapered capsules.
    Limb(Vec<Joint>),
}

/// A point along a limb, and the limb's radius there.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Joint {
    /// The point on the limb's axis.
    pub position: DVec3,
    /// The radius, in metres.
    pub radius: f64,
}

/// What a [`Solid`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Material {
    /// Rock as it lies.
    Rock,
    /// Stone that has been cut.
    Masonry,
    /// Living wood.
    Bark,
    /// Beams and planks.
    Timber,
    /// A whitewashed wall.
    Plaster,
    /// A roof, or a painted door.
    Slate,
    /// The cloth of a sail.
    Canvas,
    /// The dark inside of a doorway or a window.
    Opening,
    /// Glass that is lit at night.
    Lamp,
}

/// A rounded mass of leaves, which is not solid.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FoliageMass {
    /// The position of the middle.
    pub centre: DVec3,
    /// The horizontal radius, in metres.
    pub radius: f64,
}

/// The sails of a windmill. They turn out of reach of its gallery, and are not solid.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sails {
    /// The point that they turn about.
    pub hub: DVec3,
    /// The parts, measured from the hub of a mill that faces -Z.
    pub solids: Vec<Solid>,
}

/// The water of a waterfall, which is too shallow to swim in.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cascade {
    /// Where the stream comes out of the rock.
    pub spring: DVec3,
    /// Where it runs over the edge.
    pub lip: DVec3,
    /// Where it meets the pool.
    pub plunge: DVec3,
    /// The width of the stream at the lip, in metres.
    pub width: f64,
    /// The middle of the pool's surface.
    pub pool: DVec3,
    /// The radius of the pool, in metres.
    pub pool_radius: f64,
}

impl Structure {
    /// The point underfoot at the top of the way up, in the world.
    pub fn lookout(&self) -> DVec3 {
        self.landmark.position + self.way_up.last().copied().unwrap_or_default()
    }

    /// The colliders that may come within `metres` of a point in the world.
    pub(crate) fn colliders_near(&self, point: DVec3, metres: f64) -> impl Iterator<Item = &Solid> {
        let point = point - self.landmark.position;
        self.solids.iter().filter(move |solid| {
            let reach = solid.radius + metres;
            solid.is_collider && solid.centre.distance_squared(point) < reach * reach
        })
    }

    /// Whether a sphere in the world touches any collider.
    pub(crate) fn overlaps_sphere(&self, centre: DVec3, radius: f64) -> bool {
        let local = centre - self.landmark.position;
        self.colliders_near(centre, radius)
            .any(|solid| solid.is_within(local, radius))
    }
}

impl Solid {
    /// The distance from the surface to a point, which is negative inside. Beyond an edge of a
    /// polyhedron it is a little less than the true distance.
    pub fn signed_distance(&self, point: DVec3) -> f64 {
        self.normal_and_distance(point, -1.0).1
    }

    /// Whether the signed distance is under `metres`. Mostly one face of a convex shape says no.
    pub(crate) fn is_within(&self, point: DVec3, metres: f64) -> bool {
        match &self.shape {
            Shape::Convex(convex) => convex.is_within(point - self.centre, metres),
            Shape::Limb(_) => self.signed_distance(point) < metres,
        }
    }

    /// How a sphere overlaps this solid, or `None` if they do not touch.
    ///
    /// The sphere is pushed out through the nearest of the faces whose normal has a y of at least
    /// `min_normal_y`.
    pub(crate) fn sphere_contact(
        &self,
        centre: DVec3,
        radius: f64,
        min_normal_y: f64,
    ) -> Option<SphereContact> {
        if !self.is_within(centre, radius) {
            return None;
        }
        let (normal, distance) = self.normal_and_distance(centre, min_normal_y);
        (normal.y >= min_normal_y).then_some(SphereContact {
            normal,
            depth_metres: radius - distance,
        })
    }

    fn normal_and_distance(&self, point: DVec3, min_normal_y: f64) -> (DVec3, f64) {
        let point = point - self.centre;
        match &self.shape {
            Shape::Convex(convex) => convex.normal_and_distance(point, min_normal_y),
            Shape::Limb(joints) => joints
                .windows(2)
                .map(|pair| TreeLimb {
                    ends: [pair[0].position, pair[1].position],
                    radii: [pair[0].radius, pair[1].radius],
                })
                .map(|capsule| capsule.normal_and_distance(point))
                .min_by(|(_, one), (_, other)| one.total_cmp(other))
                .unwrap_or((DVec3::Y, f64::MAX)),
        }
    }
}
