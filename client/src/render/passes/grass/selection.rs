//! The compute pass that thins and culls the field, and lists the blades that are worth lighting.

use glam::IVec2;
use korok_shaders::{BLADES_PER_TUFT, GRASS_WORKGROUP_SIZE, GrassSelectionShader};
use wgpu::BufferUsages;

use super::{field::GrassField, tufts};
use crate::render::{
    frame_context::FrameContext,
    gpu::{
        Gpu,
        bindings::{READ_STORAGE, UNIFORM, WRITE_STORAGE},
    },
    land::Clipmap,
    pipeline::{PASS_GROUP, PipelineFactory},
};

/// The start of `SelectedBlades` in `grass_selection.wgsl`: a dispatch of no workgroups, and a
/// count of no blades.
const EMPTY_HEADER: [u32; 4] = [0, 1, 1, 0];

pub(super) struct BladeSelection {
    /// The blades that pass, after the arguments of a dispatch with a thread for each.
    pub selected: wgpu::Buffer,
    /// The cells in range, as offsets from the camera's own, nearest first. Blades are drawn in
    /// about this order.
    pub cells: Vec<IVec2>,
    tufts: wgpu::Buffer,
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
}

impl BladeSelection {
    pub(super) fn new(
        factory: &PipelineFactory,
        field: &GrassField,
        field_uniform: &wgpu::Buffer,
    ) -> Self {
        let gpu = factory.gpu;
        let cells = field.cells_within(factory.preset.grass_range_metres + field.cell_metres);
        let max_tufts = tufts::max_count(&cells, field);
        let tufts = gpu.create_buffer::<u32>("grass tufts", BufferUsages::STORAGE, max_tufts);
        let selected = gpu.create_buffer::<u32>(
            "selected blades",
            BufferUsages::STORAGE | BufferUsages::INDIRECT,
            EMPTY_HEADER.len() + max_tufts * BLADES_PER_TUFT as usize,
        );

        let label = "grass selection";
        let layout = gpu.create_bind_group_layout(label, &[UNIFORM, READ_STORAGE, WRITE_STORAGE]);
        Self {
            pipeline: factory.compute_pipeline(label, GrassSelectionShader::SELECT_BLADES, &layout),
            group: gpu.create_bind_group(label, &layout, &[field_uniform, &tufts, &selected]),
            selected,
            cells,
            tufts,
        }
    }

    /// Uploads the tufts that are in view, and returns how many there are.
    pub(super) fn prepare(
        &self,
        gpu: &Gpu,
        context: &FrameContext,
        field: &GrassField,
        clipmap: &Clipmap,
    ) -> u32 {
        let mut tufts = tufts::visible(&self.cells, field, context, clipmap);
        tufts.truncate(self.tufts.size() as usize / size_of::<u32>());
        gpu.write_buffer(&self.tufts, &tufts);
        gpu.write_buffer(&self.selected, &EMPTY_HEADER);
        tufts.len() as u32
    }

    pub(super) fn dispatch(&self, pass: &mut wgpu::ComputePass, tuft_count: u32) {
        let workgroups = (tuft_count * BLADES_PER_TUFT).div_ceil(GRASS_WORKGROUP_SIZE);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(PASS_GROUP, &self.group, &[]);
        pass.dispatch_workgroups(workgroups, 1, 1);
    }
}
