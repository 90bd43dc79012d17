//! Builds the meshes of rocks from the planes that movement collides with.
//!
//! A rock is a convex polyhedron. Each face is found by clipping a large square against all the
//! other planes, with the Sutherland-Hodgman algorithm.

use glam::{DVec3, Vec3};
use korok_shared::world::{RockFacet, rock_facets};

pub use crate::compat::rock::*;
use crate::mesh::{Mesh, SolidVertex, quad_indices};

/// The fraction of a face that is shaded as a rounded edge. Only the normals are rounded.
const BEVEL_FRACTION: f64 = 0.3;

/// Builds one of the rock shapes in two levels of detail: bevelled, and plain.
pub fn rock_mesh(shape: usize) -> Mesh<SolidVertex> {
    let facets = rock_facets(shape);
    let polygons: Vec<_> = facets
        .iter()
        .map(|facet| face_polygon(facet, facets))
        .collect();

    let mut mesh = Mesh::new();
    for (facet, polygon) in facets.iter().zip(&polygons) {
        add_bevelled_face(&mut mesh, polygon, facet.normal, facets);
    }
    mesh.end_level();
    for polygon in &polygons {
        let corners = polygon.iter().map(|&corner| corner_vertex(corner, facets));
        mesh.add(corners, triangle_fan(0, polygon.len() as u32));
    }
    mesh.end_level();
    mesh
}

/// Adds a flat-shaded inset polygon, and a smooth-shaded rim that joins it to the face's edges.
fn add_bevelled_face(
    mesh: &mut Mesh<SolidVertex>,
    polygon: &[DVec3],
    normal: DVec3,
    facets: &[RockFacet],
) {
    let count = polygon.len() as u32;
    let centre = polygon.iter().sum::<DVec3>() / f64::from(count);
    let outer = polygon.iter().map(|&corner| corner_vertex(corner, facets));
    let inset = polygon
        .iter()
        .map(|corner| vertex(corner.lerp(centre, BEVEL_FRACTION), normal));
    let rim = (0..count).flat_map(|index| {
        let next = (index + 1) % count;
        quad_indices([index, next, count + next, count + index])
    });
    mesh.add(outer.chain(inset), rim.chain(triangle_fan(count, count)));
}

/// Makes a vertex whose normal is the average of the faces that meet at `corner`.
fn corner_vertex(corner: DVec3, facets: &[RockFacet]) -> SolidVertex {
    let touching = facets
        .iter()
        .filter(|facet| signed_distance(facet, corner).abs() < 1e-6);
    vertex(corner, touching.map(|facet| facet.normal).sum())
}

fn vertex(position: DVec3, normal: DVec3) -> SolidVertex {
    SolidVertex {
        position: position.as_vec3(),
        normal: normal.normalize().as_vec3(),
        colour: Vec3::ONE,
    }
}

fn triangle_fan(first: u32, count: u32) -> impl Iterator<Item = u32> {
    (2..count).flat_map(move |index| [first, first + index - 1, first + index])
}

/// Returns what is left of a facet's plane once all the other facets have clipped it.
fn face_polygon(facet: &RockFacet, facets: &[RockFacet]) -> Vec<DVec3> {
    let tangent = facet.normal.any_orthonormal_vector() * 10.0;
    let bitangent = facet.normal.cross(tangent);
    let centre = facet.normal * facet.distance;
    let square = [tangent, bitangent, -tangent, -bitangent].map(|offset| offset + centre);
    let mut polygon = square.to_vec();
    for other in facets {
        if other.normal != facet.normal {
            polygon = clip_polygon(&polygon, other);
        }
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
fn signed_distance(facet: &RockFacet, point: DVec3) -> f64 {
    facet.normal.dot(point) - facet.distance
}

#[cfg(test)]
mod tests {
    use korok_shared::world::ROCK_SHAPES;

    use super::*;

    #[test]
    fn every_drawn_triangle_lies_on_the_collision_surface() {
        for shape in 0..ROCK_SHAPES {
            let mesh = rock_mesh(shape);
            assert!(mesh.levels.iter().all(|level| level.len() > 100));
            for triangle in mesh.indices.chunks(3) {
                let corners = triangle
                    .iter()
                    .map(|&index| mesh.vertices[index as usize].position);
                let centre = (corners.sum::<Vec3>() / 3.0).as_dvec3();
                let distance = rock_facets(shape)
                    .iter()
                    .map(|facet| signed_distance(facet, centre))
                    .fold(f64::MIN, f64::max);
                assert!(distance.abs() < 1e-4);
            }
        }
    }
}
