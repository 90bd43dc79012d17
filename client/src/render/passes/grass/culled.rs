//! GPU-driven grass: one compute pass selects blades, and another shapes and lights them.
//!
//! The second appends to three lists: curved blades, flat blades and flowers. Each has an indirect
//! draw, whose vertex shader reads the list from a storage buffer (vertex pulling).

use korok_shaders::{
    CURVED_BLADE_INDICES, CURVED_BLADE_VERTICES, FLOWERS_PER_CELL, FlowerShader,
    GrassPlacementShader, GrassShader, WorldShader,
};
use wgpu::BufferUsages;

use super::{field::GrassField, indirect::GrassDraws, selection::BladeSelection};
use crate::render::{
    gpu::{
        CountingPass, Gpu, ShaderModule,
        bindings::{READ_STORAGE, UNIFORM, WRITE_STORAGE},
    },
    pipeline::{PASS_GROUP, PipelineFactory, PipelineSpec, RasterMode},
};

/// The side of a cell. Cells must not straddle the terrain's patches.
pub(super) const CELL_METRES: f32 = 2.0;

/// `Blade` in `common/grass_blade.wgsl`. The CPU never touches one, so only its size matters.
type GrassBlade = [u32; 12];

pub(super) struct CulledGrass {
    pub selection: BladeSelection,
    placement_pipeline: wgpu::ComputePipeline,
    placement_group: wgpu::BindGroup,
    curved_indices: wgpu::Buffer,
    curved: BladeList,
    flat: BladeList,
    flowers: BladeList,
}

/// One list that the placement pass fills, and what draws it.
struct BladeList {
    buffer: wgpu::Buffer,
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
}

impl CulledGrass {
    pub(super) fn new(
        factory: &PipelineFactory,
        field: &GrassField,
        field_uniform: &wgpu::Buffer,
        indirect_buffer: &wgpu::Buffer,
    ) -> Self {
        let gpu = factory.gpu;
        let range_metres = factory.preset.grass_range_metres;
        let selection = BladeSelection::new(factory, field, field_uniform);
        let max_curved = field.max_curved_blades();
        let max_flat = field.max_blades_within(range_metres) - max_curved;
        let max_flowers = selection.cells.len() * FLOWERS_PER_CELL as usize;

        let grass_shader = ShaderModule::new(gpu);
        let flower_shader = ShaderModule::new(gpu);
        let blades = |vertex| {
            PipelineSpec::new(&grass_shader, RasterMode::DoubleSided, vertex)
                .fragment(GrassShader::FRAGMENT)
        };
        let flowers = PipelineSpec::new(
            &flower_shader,
            RasterMode::DoubleSided,
            FlowerShader::VERTEX,
        )
        .fragment(FlowerShader::FRAGMENT);
        let lists = BladeListFactory {
            factory,
            field_uniform,
            layout: gpu.create_bind_group_layout("grass list", &[UNIFORM, READ_STORAGE]),
        };
        let curved = lists.create(
            "curved grass",
            max_curved,
            blades(GrassShader::CURVED_VERTEX),
        );
        let flat = lists.create("flat grass", max_flat, blades(GrassShader::FLAT_VERTEX));
        let flowers = lists.create("flowers", max_flowers, flowers);

        let label = "grass placement";
        let layout = gpu.create_bind_group_layout(
            label,
            &[
                UNIFORM,
                WRITE_STORAGE,
                WRITE_STORAGE,
                WRITE_STORAGE,
                WRITE_STORAGE,
                READ_STORAGE,
            ],
        );
        let placement_pipeline =
            factory.compute_pipeline(label, GrassPlacementShader::PLACE_BLADES, &layout);
        let placement_group = gpu.create_bind_group(
            label,
            &layout,
            &[
                field_uniform,
                &curved.buffer,
                &flat.buffer,
                &flowers.buffer,
                indirect_buffer,
                &selection.selected,
            ],
        );
        Self {
            selection,
            placement_pipeline,
            placement_group,
            curved_indices: create_curved_indices(gpu, max_curved),
            curved,
            flat,
            flowers,
        }
    }

    pub(super) fn place(&self, pass: &mut wgpu::ComputePass, tuft_count: u32) {
        self.selection.dispatch(pass, tuft_count);
        pass.set_pipeline(&self.placement_pipeline);
        pass.set_bind_group(PASS_GROUP, &self.placement_group, &[]);
        pass.dispatch_workgroups_indirect(&self.selection.selected, 0);
    }

    pub(super) fn draw(&self, pass: &mut CountingPass, indirect_buffer: &wgpu::Buffer) {
        self.curved.bind(pass);
        pass.set_index_buffer(self.curved_indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed_indirect(indirect_buffer, GrassDraws::CURVED_OFFSET);
        self.flat.bind(pass);
        pass.draw_indirect(indirect_buffer, GrassDraws::FLAT_OFFSET);
        self.flowers.bind(pass);
        pass.draw_indirect(indirect_buffer, GrassDraws::FLOWERS_OFFSET);
    }
}

impl BladeList {
    fn bind(&self, pass: &mut CountingPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(PASS_GROUP, &self.group, &[]);
    }
}

/// What the three lists have in common.
struct BladeListFactory<'a> {
    factory: &'a PipelineFactory<'a>,
    field_uniform: &'a wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
}

impl BladeListFactory<'_> {
    fn create<S: WorldShader>(
        &self,
        label: &str,
        capacity: usize,
        spec: PipelineSpec<S>,
    ) -> BladeList {
        let gpu = self.factory.gpu;
        let buffer = gpu.create_buffer::<GrassBlade>(label, BufferUsages::STORAGE, capacity);
        BladeList {
            pipeline: self
                .factory
                .render_pipeline(label, spec.pass_layout(&self.layout)),
            group: gpu.create_bind_group(label, &self.layout, &[self.field_uniform, &buffer]),
            buffer,
        }
    }
}

/// Repeats the indices of a curved blade for every blade that the list can hold.
fn create_curved_indices(gpu: &Gpu, max_blades: usize) -> wgpu::Buffer {
    let indices: Vec<_> = (0..max_blades as u32)
        .flat_map(|blade| CURVED_BLADE_INDICES.map(|index| blade * CURVED_BLADE_VERTICES + index))
        .collect();
    gpu.create_static_buffer("curved grass indices", BufferUsages::INDEX, &indices)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::gpu::layout_check::wgsl_size;

    #[test]
    fn a_blade_has_the_size_of_the_shaders_layout() {
        assert_eq!(
            size_of::<GrassBlade>(),
            wgsl_size::<GrassPlacementShader>("Blade")
        );
    }
}
