//! Meshes a convex polyhedron that is given as planes.
//!
//! Each face is found by clipping a large square against all the other planes, with the
//! Sutherland-Hodgman algorithm.

use glam::{DVec3, Vec3};
use korok_shared::world::RockFacet;

use crate::mesh::{Mesh, SolidVertex, quad_indices};

/// The fraction of a face that is shaded as a rounded edge. Only the normals are rounded.
const BEVEL_FRACTION: f64 = 0.3;
const MAX_BEVEL_METRES: f64 = 0.6;
/// Half the side of the square that a face is cut from. No polyhedron is larger.
const MAX_RADIUS_METRES: f64 = 40.0;

/// One face of a polyhedron.
pub(crate) struct Face {
    normal: DVec3,
    /// The corners, anticlockwise when seen from outside. Each has the average normal of the faces
    /// that meet there.
    pub corners: Vec<FaceCorner>,
}

#[derive(Clone, Copy)]
pub(crate) struct FaceCorner {
    pub position: DVec3,
    pub normal: DVec3,
}

/// Finds the faces of a polyhedron. A plane that lies wholly outside it has none.
pub(crate) fn faces(facets: &[RockFacet]) -> Vec<Face> {
    let corner = |position: DVec3| {
        let touching = facets
            .iter()
            .filter(|facet| signed_distance(facet, position).abs() < 1e-6);
        let normal = touching.map(|facet| facet.normal).sum::<DVec3>();
        FaceCorner {
            position,
            normal: normal.normalize_or(DVec3::Y),
        }
    };
    let face = |(index, facet): (usize, &RockFacet)| Face {
        normal: facet.normal,
        corners: face_polygon(index, facets)
            .into_iter()
            .map(corner)
            .collect(),
    };
    let faces = facets.iter().enumerate().map(face);
    faces.filter(|face| face.corners.len() >= 3).collect()
}

impl Face {
    /// Adds a flat-shaded inset polygon, and a smooth-shaded rim that joins it to the face's edges.
    ///
    /// `vertex` makes a vertex of a point on the face.
    pub(crate) fn add_bevelled(
        &self,
        mesh: &mut Mesh<SolidVertex>,
        vertex: impl Fn(FaceCorner) -> SolidVertex,
    ) {
        let count = self.corners.len() as u32;
        let positions = || self.corners.iter().map(|corner| corner.position);
        let centre = positions().sum::<DVec3>() / f64::from(count);
        let inset = positions().map(|position| FaceCorner {
            position: position
                + ((centre - position) * BEVEL_FRACTION).clamp_length_max(MAX_BEVEL_METRES),
            normal: self.normal,
        });
        let rim = (0..count).flat_map(|index| {
            let next = (index + 1) % count;
            quad_indices([index, next, count + next, count + index])
        });
        let corners = self.corners.iter().copied().chain(inset);
        mesh.add(corners.map(vertex), rim.chain(triangle_fan(count, count)));
    }

    /// Adds the face as one polygon. Its shading is flat at a `roundness` of 0, and smooth at 1.
    pub(crate) fn add_plain(
        &self,
        mesh: &mut Mesh<SolidVertex>,
        roundness: f64,
        vertex: impl Fn(FaceCorner) -> SolidVertex,
    ) {
        let corners = self.corners.iter().map(|&corner| FaceCorner {
            normal: self.normal.lerp(corner.normal, roundness).normalize(),
            ..corner
        });
        mesh.add(
            corners.map(vertex),
            triangle_fan(0, self.corners.len() as u32),
        );
    }
}

impl FaceCorner {
    pub(crate) fn to_vertex(self, colour: Vec3) -> SolidVertex {
        SolidVertex {
            position: self.position.as_vec3(),
            normal: self.normal.as_vec3(),
            colour,
        }
    }
}

fn triangle_fan(first: u32, count: u32) -> impl Iterator<Item = u32> {
    (2..count).flat_map(move |index| [first, first + index - 1, first + index])
}

/// Returns what is left of one facet's plane once all the other facets have clipped it.
fn face_polygon(index: usize, facets: &[RockFacet]) -> Vec<DVec3> {
    let facet = facets[index];
    let tangent = facet.normal.any_orthonormal_vector() * MAX_RADIUS_METRES;
    let bitangent = facet.normal.cross(tangent);
    let centre = facet.normal * facet.distance;
    let square = [tangent, bitangent, -tangent, -bitangent].map(|offset| offset + centre);
    let mut polygon = square.to_vec();
    for other in facets[..index].iter().chain(&facets[index + 1..]) {
        polygon = clip_polygon(&polygon, other);
    }
    polygon
}

/// Returns the part of a convex polygon that is behind `plane`.
fn clip_polygon(polygon: &[DVec3], plane: &RockFacet) -> Vec<DVec3> {
    let mut clipped = Vec::new();
    for (index, &from) in polygon.iter().enumerate() {
        let to = polygon[(index + 1) % polygon.len()];
        let from_distance = signed_distance(plane, from);
        let to_distance = signed_distance(plane, to);
        if from_distance <= 0.0 {
            clipped.push(from);
        }
        if (from_distance <= 0.0) != (to_distance <= 0.0) {
            clipped.push(from.lerp(to, from_distance / (from_distance - to_distance)));
        }
    }
    clipped
}

/// Returns the distance from a facet's plane to `point`, which is positive outside the rock.
pub(crate) fn signed_distance(facet: &RockFacet, point: DVec3) -> f64 {
    facet.normal.dot(point) - facet.distance
}
