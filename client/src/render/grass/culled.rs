//! Grass that a compute pass places, thins, culls and lights, for three indirect draws.

use std::mem::offset_of;

use glam::IVec2;
use korok_shaders::{BLADE_MESH, BLADES_PER_TUFT, FLOWERS_PER_CELL, GRASS_WORKGROUP_SIZE};
use wgpu::BufferUsages;

use super::{Draws, Field, tufts};
use crate::render::{
    Gpu, Shot,
    kit::{READ, UNIFORM, WRITE},
    landscape::Maps,
    pipeline::{Recipe, Style, Workshop},
    recorder::Pass,
};

/// The side of a cell. Cells must not straddle the land's patches.
pub(super) const CELL_METRES: f32 = 2.0;

/// `Blade` in `common/blade.wgsl`. Only its size matters here.
type Blade = [u32; 12];

pub(super) struct Culled {
    /// Those in range, from the camera's own and nearest first. Blades are drawn in about this order.
    cells: Vec<IVec2>,
    tufts: wgpu::Buffer,
    place: wgpu::ComputePipeline,
    place_group: wgpu::BindGroup,
    blade_indices: wgpu::Buffer,
    /// Curved blades, flat blades and flowers.
    draws: [(wgpu::RenderPipeline, wgpu::BindGroup); 3],
}

impl Culled {
    pub(super) fn new(
        workshop: &Workshop,
        field: &Field,
        uniform: &wgpu::Buffer,
        arguments: &wgpu::Buffer,
    ) -> Self {
        let (gpu, range) = (workshop.gpu, workshop.preset.grass_metres);
        let cells = field.cells_within(range + field.cell_metres);
        let most_curved = field.most_within(field.curved_metres);
        let most_flat = field.most_within(range) - most_curved;
        let [curved, flat, flowers] = [
            most_curved,
            most_flat,
            cells.len() * FLOWERS_PER_CELL as usize,
        ]
        .map(|most| gpu.buffer::<Blade>(BufferUsages::STORAGE, most));
        let most_tufts = |cell: &IVec2| {
            let gap = (cell.abs() - 1).max(IVec2::ZERO).as_vec2().length() * field.cell_metres;
            field.ranks_at(gap).div_ceil(BLADES_PER_TUFT) as usize
        };
        let tufts = gpu.buffer::<u32>(BufferUsages::STORAGE, cells.iter().map(most_tufts).sum());

        let place_layout = gpu.layout(&[UNIFORM, WRITE, WRITE, WRITE, WRITE, READ]);
        let constants = &workshop.constants(&[]);
        let (layout, module) = (
            workshop.layout(Some(&place_layout)),
            &gpu.shader("grass_place"),
        );
        let place =
            gpu.counted_device()
                .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label: Some("place grass"),
                    layout: Some(&layout),
                    module,
                    entry_point: None,
                    compilation_options: wgpu::PipelineCompilationOptions {
                        constants,
                        ..Default::default()
                    },
                    cache: None,
                });

        let (vertices, indices) = BLADE_MESH;
        let blade = |blade: u32| indices.map(|index| blade * vertices + index);
        let blade_indices: Vec<_> = (0..most_curved as u32).flat_map(blade).collect();
        let (grass, petals, layout) = (
            gpu.shader("grass"),
            gpu.shader("flowers"),
            gpu.layout(&[UNIFORM, READ]),
        );
        let draw = |shader: &wgpu::ShaderModule, vertex: &str, list: &wgpu::Buffer| {
            let recipe = Recipe {
                vertex,
                own: Some(&layout),
                ..Recipe::new(shader, Style::Sheet)
            };
            (workshop.build(recipe), gpu.bind(&layout, &[uniform, list]))
        };
        Self {
            cells,
            place,
            place_group: gpu.bind(
                &place_layout,
                &[uniform, &curved, &flat, &flowers, arguments, &tufts],
            ),
            tufts,
            blade_indices: gpu.buffer_of(BufferUsages::INDEX, &blade_indices),
            draws: [
                draw(&grass, "curved_vertex", &curved),
                draw(&grass, "flat_vertex", &flat),
                draw(&petals, "vertex", &flowers),
            ],
        }
    }

    /// Returns how many tufts there are to place.
    pub(super) fn prepare(&self, gpu: &Gpu, field: &Field, shot: &Shot, maps: &Maps) -> u32 {
        let room = self.tufts.size() as usize / size_of::<u32>();
        let tufts: Vec<_> = tufts::in_view(&self.cells, field, shot, maps)
            .take(room)
            .collect();
        gpu.write(&self.tufts, &tufts);
        tufts.len() as u32
    }

    pub(super) fn place(&self, pass: &mut wgpu::ComputePass, tuft_count: u32) {
        pass.set_pipeline(&self.place);
        pass.set_bind_group(2, &self.place_group, &[]);
        pass.dispatch_workgroups(
            (tuft_count * BLADES_PER_TUFT).div_ceil(GRASS_WORKGROUP_SIZE),
            1,
            1,
        );
    }

    pub(super) fn draw(&self, pass: &mut Pass, arguments: &wgpu::Buffer) {
        let [curved, flat, flowers] = &self.draws;
        let bind = |pass: &mut Pass, (pipeline, group): &(_, wgpu::BindGroup)| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(2, group, &[]);
        };
        bind(pass, curved);
        pass.set_index_buffer(self.blade_indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed_indirect(arguments, offset_of!(Draws, curved) as u64);
        bind(pass, flat);
        pass.draw_indirect(arguments, offset_of!(Draws, flat) as u64);
        bind(pass, flowers);
        pass.draw_indirect(arguments, offset_of!(Draws, flowers) as u64);
    }
}
