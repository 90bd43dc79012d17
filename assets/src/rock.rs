//! Builds the meshes of rocks from the planes that movement collides with.

use glam::Vec3;
use korok_shared::world::{RockFacet, outcrop_facets, rock_facets};

pub use crate::compat::rock::*;
use crate::{
    mesh::{Mesh, SolidVertex},
    polyhedron,
};

/// Builds one of the rock shapes in two levels of detail: bevelled, and plain.
pub fn rock_mesh(shape: usize) -> Mesh<SolidVertex> {
    mesh_of(rock_facets(shape))
}

/// Builds one of the outcrop shapes in the same two levels of detail.
#[doc(hidden)]
pub fn outcrop_mesh(shape: usize) -> Mesh<SolidVertex> {
    mesh_of(outcrop_facets(shape))
}

fn mesh_of(facets: &[RockFacet]) -> Mesh<SolidVertex> {
    let faces = polyhedron::faces(facets);
    let mut mesh = Mesh::new();
    for face in &faces {
        face.add_bevelled(&mut mesh, |corner| corner.to_vertex(Vec3::ONE));
    }
    mesh.end_level();
    for face in &faces {
        face.add_plain(&mut mesh, 0.6, |corner| corner.to_vertex(Vec3::ONE));
    }
    mesh.end_level();
    mesh
}

#[cfg(test)]
mod tests {
    use korok_shared::world::ROCK_SHAPES;

    use super::*;
    use crate::polyhedron::signed_distance;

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
