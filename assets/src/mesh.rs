//! Triangle meshes with several levels of detail.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// Vertices, and triangles that wind anticlockwise seen from outside.
pub struct Mesh<Vertex> {
    /// Shared by all the levels.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// Which of the indices each level of detail draws, finest first.
    pub levels: Vec<Range<u32>>,
}

/// A vertex of a limb or a rock.
#[derive(Clone, Copy, Pod, Zeroable)]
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

    /// Adds vertices, and triangles that count from the first of them.
    pub(crate) fn add(
        &mut self,
        vertices: impl IntoIterator<Item = Vertex>,
        indices: impl IntoIterator<Item = u32>,
    ) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.indices
            .extend(indices.into_iter().map(|index| first + index));
    }

    /// Makes a level of all that has been added since the last one.
    pub(crate) fn end_level(&mut self) {
        let start = self.levels.last().map_or(0, |level| level.end);
        self.levels.push(start..self.indices.len() as u32);
    }
}

/// The two triangles between one pair of corners and the next.
pub(crate) fn quad([a, b, c, d]: [u32; 4]) -> [u32; 6] {
    [a, b, c, a, c, d]
}
