//! Many meshes in one vertex buffer and one index buffer, so that drawing them needs one binding.

use std::ops::Range;

use korok_assets::mesh::Mesh;
use wgpu::BufferUsages;

use super::{Gpu, buffers::VertexInput, recorder::CountingPass};

/// A numbered set of meshes, each with its levels of detail (LODs).
#[derive(Clone)]
pub(crate) struct MeshPool {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// The range of indices of each LOD of each mesh.
    lods: Vec<Vec<Range<u32>>>,
}

/// One instanced draw of one LOD of one mesh.
#[derive(Clone)]
pub(crate) struct DrawBatch {
    pub mesh: usize,
    /// The level of detail, with zero the finest. A mesh with fewer levels draws its coarsest.
    pub lod: usize,
    pub instances: Range<u32>,
}

impl MeshPool {
    pub(crate) fn new<Vertex: VertexInput>(
        gpu: &Gpu,
        label: &str,
        meshes: impl IntoIterator<Item = Mesh<Vertex>>,
    ) -> Self {
        let mut vertices = Vec::new();
        let mut indices = Vec::new();
        let mut lods = Vec::new();
        for mesh in meshes {
            let first_vertex = vertices.len() as u32;
            let first_index = indices.len() as u32;
            vertices.extend(mesh.vertices);
            indices.extend(mesh.indices.iter().map(|index| first_vertex + index));
            let shift = |lod: &Range<u32>| first_index + lod.start..first_index + lod.end;
            lods.push(mesh.levels.iter().map(shift).collect());
        }
        let vertex_label = format!("{label} vertices");
        let index_label = format!("{label} indices");
        Self {
            vertices: gpu.create_static_buffer(&vertex_label, BufferUsages::VERTEX, &vertices),
            indices: gpu.create_static_buffer(&index_label, BufferUsages::INDEX, &indices),
            lods,
        }
    }

    /// Draws with the pipeline that is set, and the instance buffer that is in slot 1.
    pub(crate) fn draw(&self, pass: &mut CountingPass, batches: &[DrawBatch]) {
        if batches
            .iter()
            .all(|batch| self.index_range(batch).is_empty())
        {
            return;
        }
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        for batch in batches {
            pass.draw_indexed(self.index_range(batch), batch.instances.clone());
        }
    }

    fn index_range(&self, batch: &DrawBatch) -> Range<u32> {
        let lods = &self.lods[batch.mesh];
        lods[batch.lod.min(lods.len() - 1)].clone()
    }
}
