//! Grass and flowers. A compute pass decides which of the field's millions of blades are worth
//! drawing, and writes the arguments of three indirect draws, so the CPU never sees a blade.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2};
use korok_shaders::{BLADE_MESH, FLOWERS_PER_CELL};
use wgpu::{BufferUsages, vertex_attr_array};

use super::{
    Gpu, Shot,
    kit::{READ, UNIFORM, WRITE},
    pipeline::{Recipe, Style, Workshop, per_instance},
    quality::{GrassMode, Preset},
};

/// The side of the cell that one workgroup fills.
const CELL_METRES: f32 = 2.0;
/// In each instance of the baseline.
const BASELINE_BLADES: u32 = 600;
/// The arguments of the indexed draw of curved blades, then of flat ones, then of flowers: one
/// instance each, of nothing yet.
const NO_DRAWS: [u32; 13] = [0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0];
const DRAW_OFFSETS: [u64; 3] = [0, 5 * 4, 9 * 4];

/// `Blade` in `common/blade.wgsl`. Only its size matters here.
type Blade = [u32; 8];

/// `Field` in `common/blade.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Field {
    camera_cell: IVec2,
    cell_corner: Vec2,
    cell_metres: f32,
    density: f32,
    thinning: f32,
    curved_metres: f32,
}

impl Field {
    /// The most blades that can be kept within `metres`, looking all round.
    fn most_within(&self, metres: f32) -> usize {
        let full = (self.thinning / self.density).sqrt().min(metres);
        let cells = PI * (metres / self.cell_metres + 2.0).powi(2);
        (PI * full * full * self.density + TAU * self.thinning * (metres / full).ln() + cells)
            as usize
    }
}

pub(super) struct Grass {
    field: Field,
    uniform: wgpu::Buffer,
    method: Method,
}

enum Method {
    Culled(Culled),
    All(Baseline),
    Off,
}

struct Culled {
    cells_per_side: u32,
    place: wgpu::ComputePipeline,
    place_group: wgpu::BindGroup,
    arguments: wgpu::Buffer,
    blade_indices: wgpu::Buffer,
    /// Curved blades, flat blades and flowers.
    draws: [(wgpu::RenderPipeline, wgpu::BindGroup); 3],
}

/// The usual way to draw dense grass, to measure the other against.
struct Baseline {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    cells: wgpu::Buffer,
    cell_count: u32,
}

impl Grass {
    pub(super) fn new(workshop: &Workshop, preset: &Preset) -> Self {
        let density = preset.blades as f32 / (PI * preset.grass_metres.powi(2));
        let baseline_cell = (BASELINE_BLADES as f32 / density).sqrt();
        let field = Field {
            cell_metres: if preset.grass == GrassMode::All { baseline_cell } else { CELL_METRES },
            density,
            thinning: preset.grass_thinning,
            curved_metres: preset.curved_grass_metres,
            ..Field::zeroed()
        };
        let uniform = workshop.gpu.buffer::<Field>(BufferUsages::UNIFORM, 1);
        let cells_each_way = (preset.grass_metres / field.cell_metres).ceil() as i32;
        let method = match preset.grass {
            GrassMode::Culled => {
                Method::Culled(Culled::new(workshop, &field, &uniform, cells_each_way))
            }
            GrassMode::All => {
                let radius_cells = preset.grass_metres / field.cell_metres;
                Method::All(Baseline::new(workshop, &uniform, radius_cells))
            }
            GrassMode::Off => Method::Off,
        };
        Self { field, uniform, method }
    }

    pub(super) fn prepare(&mut self, gpu: &Gpu, shot: &Shot) {
        let cell_metres = f64::from(self.field.cell_metres);
        let cell = (shot.origin.0 / cell_metres).floor();
        self.field.camera_cell = cell.as_i64vec2().as_ivec2();
        self.field.cell_corner = (cell * cell_metres - shot.origin.0).as_vec2();
        gpu.write(&self.uniform, &[self.field]);
        if let Method::Culled(culled) = &self.method {
            gpu.write(&culled.arguments, &NO_DRAWS);
        }
    }

    pub(super) fn place(&self, pass: &mut wgpu::ComputePass) {
        if let Method::Culled(culled) = &self.method {
            pass.set_pipeline(&culled.place);
            pass.set_bind_group(2, &culled.place_group, &[]);
            pass.dispatch_workgroups(culled.cells_per_side, culled.cells_per_side, 1);
        }
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        match &self.method {
            Method::Culled(culled) => {
                pass.set_index_buffer(culled.blade_indices.slice(..), wgpu::IndexFormat::Uint32);
                for ((pipeline, group), offset) in culled.draws.iter().zip(DRAW_OFFSETS) {
                    pass.set_pipeline(pipeline);
                    pass.set_bind_group(2, group, &[]);
                    match offset {
                        0 => pass.draw_indexed_indirect(&culled.arguments, offset),
                        _ => pass.draw_indirect(&culled.arguments, offset),
                    }
                }
            }
            Method::All(baseline) => {
                pass.set_pipeline(&baseline.pipeline);
                pass.set_bind_group(2, &baseline.group, &[]);
                pass.set_vertex_buffer(0, baseline.cells.slice(..));
                pass.draw(0..3 * BASELINE_BLADES, 0..baseline.cell_count);
            }
            Method::Off => {}
        }
    }
}

impl Culled {
    fn new(
        workshop: &Workshop,
        field: &Field,
        uniform: &wgpu::Buffer,
        cells_each_way: i32,
    ) -> Self {
        let gpu = workshop.gpu;
        let cells_per_side = 2 * cells_each_way as u32 + 1;
        let most_curved = field.most_within(field.curved_metres);
        let most_flat = field.most_within(cells_each_way as f32 * field.cell_metres) - most_curved;
        let most_flowers = (cells_per_side.pow(2) * FLOWERS_PER_CELL) as usize;
        let [curved, flat, flowers] = [most_curved, most_flat, most_flowers]
            .map(|most| gpu.buffer::<Blade>(BufferUsages::STORAGE, most));
        let arguments =
            gpu.buffer::<u32>(BufferUsages::STORAGE | BufferUsages::INDIRECT, NO_DRAWS.len());

        let place_layout = gpu.layout(&[UNIFORM, WRITE, WRITE, WRITE, WRITE]);
        let place = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("place grass"),
            layout: Some(&workshop.layout(Some(&place_layout))),
            module: &gpu.shader("grass_place"),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });

        let (vertices, indices) = BLADE_MESH;
        let blade = |blade: u32| indices.map(|index| blade * vertices + index);
        let blade_indices: Vec<_> = (0..most_curved as u32).flat_map(blade).collect();
        let (grass, petals, layout) =
            (gpu.shader("grass"), gpu.shader("flowers"), gpu.layout(&[UNIFORM, READ]));
        let draw = |shader: &wgpu::ShaderModule, vertex: &str, list: &wgpu::Buffer| {
            let recipe = Recipe { vertex, own: Some(&layout), ..Recipe::new(shader, Style::Sheet) };
            (workshop.build(recipe), gpu.bind(&layout, &[uniform, list]))
        };
        Self {
            cells_per_side,
            place,
            place_group: gpu.bind(&place_layout, &[uniform, &curved, &flat, &flowers, &arguments]),
            blade_indices: gpu.buffer_of(BufferUsages::INDEX, &blade_indices),
            draws: [
                draw(&grass, "curved_vertex", &curved),
                draw(&grass, "flat_vertex", &flat),
                draw(&petals, "vertex", &flowers),
            ],
            arguments,
        }
    }
}

impl Baseline {
    fn new(workshop: &Workshop, uniform: &wgpu::Buffer, radius_cells: f32) -> Self {
        let gpu = workshop.gpu;
        let each_way = || -radius_cells as i32..=radius_cells as i32;
        let mut cells: Vec<_> =
            each_way().flat_map(|z| each_way().map(move |x| IVec2::new(x, z))).collect();
        cells.retain(|cell| cell.as_vec2().length() <= radius_cells);
        cells.sort_by_key(|cell| cell.length_squared());

        let (shader, layout) = (gpu.shader("grass"), gpu.layout(&[UNIFORM]));
        let pipeline = workshop.build(Recipe {
            vertex: "every_vertex",
            buffers: &[per_instance::<IVec2>(&vertex_attr_array![0 => Sint32x2])],
            own: Some(&layout),
            ..Recipe::new(&shader, Style::Sheet)
        });
        Self {
            pipeline,
            group: gpu.bind(&layout, &[uniform]),
            cells: gpu.buffer_of(BufferUsages::VERTEX, &cells),
            cell_count: cells.len() as u32,
        }
    }
}
