//! The usual way to draw dense grass, kept as a baseline for benchmarks.
//!
//! It draws every blade of the field, as instanced cells of one-triangle blades, nearest first.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use korok_shaders::GrassShader;
use wgpu::{BufferUsages, VertexAttribute, VertexStepMode, vertex_attr_array};

use super::{field::GrassField, indirect::GrassDraws};
use crate::render::{
    gpu::{CountingPass, ShaderModule, VertexInput, bindings},
    pipeline::{PASS_GROUP, PipelineFactory, PipelineSpec, RasterMode},
};

const BLADES_PER_CELL: u32 = 600;

pub(super) struct BaselineGrass {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    cells: wgpu::Buffer,
    /// The draws are the same in every frame.
    pub draws: GrassDraws,
}

/// `CellInstance` in `grass.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct CellInstance {
    cell: IVec2,
}

impl VertexInput for CellInstance {
    const STEP_MODE: VertexStepMode = VertexStepMode::Instance;
    const ATTRIBUTES: &'static [VertexAttribute] = &vertex_attr_array![0 => Sint32x2];
}

/// Returns the side of a cell that holds one instance's blades at this density.
pub(super) fn cell_metres(density: f32) -> f32 {
    (BLADES_PER_CELL as f32 / density).sqrt()
}

impl BaselineGrass {
    pub(super) fn new(
        factory: &PipelineFactory,
        field: &GrassField,
        field_uniform: &wgpu::Buffer,
    ) -> Self {
        let PipelineFactory { gpu, preset, .. } = *factory;
        let shader = ShaderModule::new(gpu);
        let layout = gpu.create_bind_group_layout("baseline grass", &[bindings::UNIFORM]);
        let spec = PipelineSpec::new(
            &shader,
            RasterMode::DoubleSided,
            GrassShader::BASELINE_VERTEX,
        )
        .fragment(GrassShader::FRAGMENT)
        .buffer::<CellInstance>()
        .pass_layout(&layout);

        let cells = field.cells_within(preset.grass_range_metres);
        let cells: Vec<_> = cells
            .into_iter()
            .map(|cell| CellInstance { cell })
            .collect();
        let cell_count = cells.len() as u32;
        let blades_per_cell = BLADES_PER_CELL.min(preset.blades.div_ceil(cell_count));
        Self {
            pipeline: factory.render_pipeline("baseline grass", spec),
            group: gpu.create_bind_group("baseline grass", &layout, &[field_uniform]),
            cells: gpu.create_static_buffer("baseline grass cells", BufferUsages::VERTEX, &cells),
            draws: GrassDraws::flat_cells(blades_per_cell, cell_count),
        }
    }

    pub(super) fn draw(&self, pass: &mut CountingPass, indirect_buffer: &wgpu::Buffer) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(PASS_GROUP, &self.group, &[]);
        pass.set_vertex_buffer(0, self.cells.slice(..));
        pass.draw_indirect(indirect_buffer, GrassDraws::FLAT_OFFSET);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::gpu::layout_check::{assert_instance_layout, rust_layout};

    #[test]
    fn a_cell_instance_has_the_shaders_layout() {
        let layout = rust_layout!(CellInstance { cell });
        assert_instance_layout::<GrassShader, CellInstance>("CellInstance", &layout);
    }
}
