//! The usual way to draw dense grass, to measure the other against: every blade of the field, as
//! instanced cells of one-triangle blades, nearest first.

use std::mem::offset_of;

use glam::IVec2;
use wgpu::{BufferUsages, vertex_attr_array};

use super::{Draws, Field};
use crate::render::{
    kit::UNIFORM,
    pipeline::{Recipe, Style, Workshop, per_instance},
    recorder::Pass,
};

/// In each instance.
pub(super) const CELL_BLADES: u32 = 600;

pub(super) struct Baseline {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    cells: wgpu::Buffer,
    pub draws: Draws,
}

impl Baseline {
    pub(super) fn new(workshop: &Workshop, field: &Field, uniform: &wgpu::Buffer) -> Self {
        let (gpu, cells) = (
            workshop.gpu,
            field.cells_within(workshop.preset.grass_metres),
        );
        let (shader, layout) = (gpu.shader("grass"), gpu.layout(&[UNIFORM]));
        let pipeline = workshop.build(Recipe {
            vertex: "every_vertex",
            buffers: &[per_instance::<IVec2>(&vertex_attr_array![0 => Sint32x2])],
            own: Some(&layout),
            ..Recipe::new(&shader, Style::Sheet)
        });
        let each = CELL_BLADES.min(workshop.preset.blades.div_ceil(cells.len() as u32));
        Self {
            pipeline,
            group: gpu.bind(&layout, &[uniform]),
            cells: gpu.buffer_of(BufferUsages::VERTEX, &cells),
            draws: Draws {
                flat: [3 * each, cells.len() as u32, 0, 0],
                ..Draws::EMPTY
            },
        }
    }

    pub(super) fn draw(&self, pass: &mut Pass, arguments: &wgpu::Buffer) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(2, &self.group, &[]);
        pass.set_vertex_buffer(0, self.cells.slice(..));
        pass.draw_indirect(arguments, offset_of!(Draws, flat) as u64);
    }
}
