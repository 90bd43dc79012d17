//! The layout of the instances that patches are drawn from.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use wgpu::{VertexAttribute, VertexStepMode, vertex_attr_array};

use crate::render::gpu::VertexInput;

/// `PatchInstance` in `common/terrain_patch.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PatchInstance {
    pub corner_and_level: Vec3,
}

impl VertexInput for PatchInstance {
    const STEP_MODE: VertexStepMode = VertexStepMode::Instance;
    const ATTRIBUTES: &'static [VertexAttribute] = &vertex_attr_array![0 => Float32x3];
}

#[cfg(test)]
mod tests {
    use korok_shaders::TerrainShader;

    use super::*;
    use crate::render::gpu::layout_check::{assert_instance_layout, rust_layout};

    #[test]
    fn a_patch_instance_has_the_shaders_layout() {
        let layout = rust_layout!(PatchInstance { corner_and_level });
        assert_instance_layout::<TerrainShader, PatchInstance>("PatchInstance", &layout);
    }
}
