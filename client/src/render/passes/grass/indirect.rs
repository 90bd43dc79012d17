//! The arguments of the grass's indirect draws, which the placement pass fills in on the GPU.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use korok_shaders::CURVED_BLADE_INDICES;

/// `GrassDraws` in `grass_placement.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GrassDraws {
    curved: DrawIndexedArgs,
    flat: DrawArgs,
    flowers: DrawArgs,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct DrawArgs {
    vertex_count: u32,
    instance_count: u32,
    first_vertex: u32,
    first_instance: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct DrawIndexedArgs {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
}

impl GrassDraws {
    pub(super) const CURVED_OFFSET: u64 = offset_of!(Self, curved) as u64;
    pub(super) const FLAT_OFFSET: u64 = offset_of!(Self, flat) as u64;
    pub(super) const FLOWERS_OFFSET: u64 = offset_of!(Self, flowers) as u64;

    /// Each draw starts the frame as one instance with no vertices.
    pub(super) const EMPTY: Self = Self {
        curved: DrawIndexedArgs {
            index_count: 0,
            instance_count: 1,
            first_index: 0,
            base_vertex: 0,
            first_instance: 0,
        },
        flat: DrawArgs::new(0, 1),
        flowers: DrawArgs::new(0, 1),
    };

    /// Returns the draws of nothing but flat blades, with one instance for each cell.
    pub(super) fn flat_cells(blades_per_cell: u32, cells: u32) -> Self {
        Self {
            flat: DrawArgs::new(3 * blades_per_cell, cells),
            ..Self::EMPTY
        }
    }

    pub(crate) fn triangles(&self) -> u64 {
        self.curved.triangles() + self.flat.triangles() + self.flowers.triangles()
    }

    pub(crate) fn blades(&self) -> u64 {
        let triangles_per_curved_blade = CURVED_BLADE_INDICES.len() as u64 / 3;
        self.curved.triangles() / triangles_per_curved_blade + self.flat.triangles()
    }
}

impl DrawArgs {
    const fn new(vertex_count: u32, instance_count: u32) -> Self {
        Self {
            vertex_count,
            instance_count,
            first_vertex: 0,
            first_instance: 0,
        }
    }

    fn triangles(&self) -> u64 {
        u64::from(self.vertex_count / 3) * u64::from(self.instance_count)
    }
}

impl DrawIndexedArgs {
    fn triangles(&self) -> u64 {
        u64::from(self.index_count / 3) * u64::from(self.instance_count)
    }
}

#[cfg(test)]
mod tests {
    use korok_shaders::GrassPlacementShader;

    use super::*;
    use crate::render::gpu::layout_check::{assert_storage_layout, rust_layout};

    #[test]
    fn the_indirect_arguments_have_the_shaders_layout() {
        let draws = rust_layout!(GrassDraws {
            curved,
            flat,
            flowers
        });
        assert_storage_layout::<GrassPlacementShader>("GrassDraws", &draws);

        let plain = rust_layout!(DrawArgs {
            vertex_count,
            instance_count,
            first_vertex,
            first_instance
        });
        assert_storage_layout::<GrassPlacementShader>("DrawArgs", &plain);

        let indexed = rust_layout!(DrawIndexedArgs {
            index_count,
            instance_count,
            first_index,
            base_vertex,
            first_instance
        });
        assert_storage_layout::<GrassPlacementShader>("DrawIndexedArgs", &indexed);
    }
}
