//! Meshes the rocks whose facets movement collides with.

use glam::{DVec3, Vec3};
use korok_shared::world::{RockFacet, rock_facets};

use crate::mesh::{Mesh, SolidVertex, quad};

/// How much of a facet is shaded as a rounded edge. Only the normals are rounded, not the shape.
const BEVEL: f64 = 0.3;

/// One of the shapes of rock, in two levels of detail.
pub fn rock_mesh(shape: usize) -> Mesh<SolidVertex> {
    let facets = rock_facets(shape);
    let faces: Vec<_> = facets
        .iter()
        .map(|facet| (facet, outline(facet, facets)))
        .collect();
    let vertex = |position: DVec3, normal: DVec3| SolidVertex {
        position: position.as_vec3(),
        normal: normal.normalize().as_vec3(),
        colour: Vec3::ONE,
    };
    let corner = |&at: &DVec3| {
        let meeting = facets
            .iter()
            .filter(|it| (it.normal.dot(at) - it.distance).abs() < 1e-6);
        vertex(at, meeting.map(|facet| facet.normal).sum())
    };
    let fan =
        |first: u32, count: u32| (2..count).flat_map(move |n| [first, first + n - 1, first + n]);

    let mut mesh = Mesh::new();
    for (facet, outline) in &faces {
        let count = outline.len() as u32;
        let middle = outline.iter().sum::<DVec3>() / f64::from(count);
        let inner = outline
            .iter()
            .map(|at| vertex(at.lerp(middle, BEVEL), facet.normal));
        let rim = (0..count).flat_map(|n| {
            let next = (n + 1) % count;
            quad([n, next, count + next, count + n])
        });
        mesh.add(
            outline.iter().map(corner).chain(inner),
            rim.chain(fan(count, count)),
        );
    }
    mesh.end_level();
    for (_, outline) in &faces {
        mesh.add(outline.iter().map(corner), fan(0, outline.len() as u32));
    }
    mesh.end_level();
    mesh
}

/// What is left of a facet's plane once all the others have cut it.
fn outline(facet: &RockFacet, all: &[RockFacet]) -> Vec<DVec3> {
    let across = facet.normal.any_orthonormal_vector() * 10.0;
    let along = facet.normal.cross(across);
    let square = [across, along, -across, -along].map(|it| it + facet.normal * facet.distance);
    all.iter()
        .filter(|other| other.normal != facet.normal)
        .fold(square.to_vec(), |corners, knife| {
            let outside = |at: DVec3| knife.normal.dot(at) - knife.distance;
            let mut kept = Vec::new();
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                if outside(from) <= 0.0 {
                    kept.push(from);
                }
                if (outside(from) <= 0.0) != (outside(to) <= 0.0) {
                    kept.push(from.lerp(to, outside(from) / (outside(from) - outside(to))));
                }
            }
            kept
        })
}

#[cfg(test)]
mod tests {
    use korok_shared::world::ROCK_SHAPES;

    use super::*;

    #[test]
    fn every_drawn_triangle_lies_on_the_surface_that_is_stood_on() {
        for shape in 0..ROCK_SHAPES {
            let mesh = rock_mesh(shape);
            assert!(mesh.levels.iter().all(|level| level.len() > 100));
            for triangle in mesh.indices.chunks(3) {
                let corners = triangle
                    .iter()
                    .map(|&index| mesh.vertices[index as usize].position);
                let middle = (corners.sum::<Vec3>() / 3.0).as_dvec3();
                let outside = rock_facets(shape)
                    .iter()
                    .map(|it| it.normal.dot(middle) - it.distance);
                assert!(outside.fold(f64::MIN, f64::max).abs() < 1e-4);
            }
        }
    }
}
