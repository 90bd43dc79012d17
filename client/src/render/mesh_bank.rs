//! Many meshes in one pair of buffers, so that drawing them all needs one binding.

use std::ops::Range;

use bytemuck::Pod;
use korok_assets::mesh::Mesh;
use wgpu::BufferUsages;

use super::{Gpu, recorder::Pass};

pub(super) struct MeshBank {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// For each mesh, the indices of each of its levels of detail.
    levels: Vec<Vec<Range<u32>>>,
}

/// Some instances of one level of one mesh.
#[derive(Clone)]
pub(super) struct Batch {
    pub mesh: usize,
    /// A mesh with fewer levels draws its coarsest.
    pub level: usize,
    pub instances: Range<u32>,
}

impl MeshBank {
    pub(super) fn new<Vertex: Pod>(
        gpu: &Gpu,
        meshes: impl IntoIterator<Item = Mesh<Vertex>>,
    ) -> Self {
        let (mut vertices, mut indices, mut levels) = (Vec::new(), Vec::new(), Vec::new());
        for mesh in meshes {
            let (first_vertex, first) = (vertices.len() as u32, indices.len() as u32);
            vertices.extend(mesh.vertices);
            indices.extend(mesh.indices.iter().map(|index| first_vertex + index));
            levels.push(
                mesh.levels
                    .iter()
                    .map(|it| first + it.start..first + it.end)
                    .collect(),
            );
        }
        Self {
            vertices: gpu.buffer_of(BufferUsages::VERTEX, &vertices),
            indices: gpu.buffer_of(BufferUsages::INDEX, &indices),
            levels,
        }
    }

    /// Draws with the pipeline and the instance buffer that are set.
    pub(super) fn draw(&self, pass: &mut Pass, batches: &[Batch]) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        for batch in batches {
            let levels = &self.levels[batch.mesh];
            let indices = levels[batch.level.min(levels.len() - 1)].clone();
            pass.draw_indexed(indices, batch.instances.clone());
        }
    }
}
