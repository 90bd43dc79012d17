//! Indexed triangle meshes with several levels of detail (LODs).

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// An indexed triangle list. Triangles wind anticlockwise when seen from outside.
#[derive(Serialize, Deserialize)]
pub struct Mesh<Vertex> {
    /// The vertices of all levels of detail.
    pub vertices: Vec<Vertex>,
    /// The indices of all levels of detail, three for each triangle.
    pub indices: Vec<u32>,
    /// The range of indices that each level of detail draws, finest first.
    pub levels: Vec<Range<u32>>,
}

/// A vertex of an opaque, unskinned mesh: a branch or a rock.
#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct SolidVertex {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) colour: Vec3,
}

impl<Vertex> Mesh<Vertex> {
    pub(crate) fn new() -> Self {
        Self {
            vertices: Vec::new(),
            indices: Vec::new(),
            levels: Vec::new(),
        }
    }

    /// Appends vertices and triangles. Index zero refers to the first of the new vertices.
    pub(crate) fn add(
        &mut self,
        vertices: impl IntoIterator<Item = Vertex>,
        indices: impl IntoIterator<Item = u32>,
    ) {
        let base_vertex = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.indices
            .extend(indices.into_iter().map(|index| base_vertex + index));
    }

    /// Appends a tube, given as one ring of `sides` vertices after another.
    pub(crate) fn add_tube(&mut self, vertices: Vec<Vertex>, sides: u32) {
        let mut indices = Vec::new();
        for ring in 0..vertices.len() as u32 / sides - 1 {
            for side in 0..sides {
                let this = ring * sides + side;
                let next = ring * sides + (side + 1) % sides;
                indices.extend(quad_indices([this, next, next + sides, this + sides]));
            }
        }
        self.add(vertices, indices);
    }

    /// Makes a level of detail from everything that was added since the previous level.
    pub(crate) fn end_level(&mut self) {
        let start = self.levels.last().map_or(0, |level| level.end);
        self.levels.push(start..self.indices.len() as u32);
    }
}

/// Splits a quad, given as its corners in winding order, into two triangles.
pub(crate) fn quad_indices([a, b, c, d]: [u32; 4]) -> [u32; 6] {
    [a, b, c, a, c, d]
}
