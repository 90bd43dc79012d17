//! The layouts of the vertex buffers that props are drawn from.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;
use korok_assets::{
    mesh::SolidVertex,
    plant::{ImpostorVertex, LeafVertex},
};
use wgpu::{VertexAttribute, VertexStepMode, vertex_attr_array};

use crate::render::gpu::VertexInput;

/// `PropInstance` in `common/prop_instance.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PropInstance {
    pub position_and_scale: Vec4,
    /// The cosine and sine of the yaw, how freely the prop sways, and a random number from 0 to 1.
    pub rotation_sway_random: Vec4,
}

impl VertexInput for PropInstance {
    const STEP_MODE: VertexStepMode = VertexStepMode::Instance;
    const ATTRIBUTES: &'static [VertexAttribute] =
        &vertex_attr_array![10 => Float32x4, 11 => Float32x4];
}

impl VertexInput for SolidVertex {
    const STEP_MODE: VertexStepMode = VertexStepMode::Vertex;
    const ATTRIBUTES: &'static [VertexAttribute] =
        &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3];
}

impl VertexInput for LeafVertex {
    const STEP_MODE: VertexStepMode = VertexStepMode::Vertex;
    const ATTRIBUTES: &'static [VertexAttribute] = &vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4
    ];
}

impl VertexInput for ImpostorVertex {
    const STEP_MODE: VertexStepMode = VertexStepMode::Vertex;
    const ATTRIBUTES: &'static [VertexAttribute] =
        &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4];
}

#[cfg(test)]
mod tests {
    use korok_shaders::{FoliageShader, ImpostorShader, SolidPropShader};

    use super::*;
    use crate::render::gpu::layout_check::{
        assert_instance_layout, assert_vertex_attributes, rust_layout,
    };

    #[test]
    fn a_props_vertices_and_instance_have_the_shaders_layout() {
        assert_vertex_attributes::<SolidPropShader, SolidVertex>("SolidVertex");
        assert_vertex_attributes::<FoliageShader, LeafVertex>("LeafVertex");
        assert_vertex_attributes::<ImpostorShader, ImpostorVertex>("ImpostorVertex");
        let layout = rust_layout!(PropInstance {
            position_and_scale,
            rotation_sway_random
        });
        assert_instance_layout::<SolidPropShader, PropInstance>("PropInstance", &layout);
    }
}
