//! Grass and flowers. A compute pass decides which of the field's millions of blades are worth
//! drawing, and writes the arguments of the draws, so the CPU never sees a blade.

mod baseline;
mod culled;
mod draws;
mod tufts;

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2};
use wgpu::BufferUsages;

use super::{Gpu, Shot, landscape::Maps, pipeline::Workshop, quality::GrassMode, recorder::Pass};
use baseline::Baseline;
use culled::Culled;
pub(super) use draws::Draws;

/// A camera in the grass itself thins it as if from this far, in metres.
const NEAREST_METRES: f32 = 0.7;

pub(super) struct Grass {
    field: Field,
    uniform: wgpu::Buffer,
    /// [`Draws`].
    pub arguments: wgpu::Buffer,
    method: Method,
}

enum Method {
    Culled(Culled),
    All(Baseline),
    Off,
}

/// `Field` in `common/sprout.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Field {
    camera_cell: IVec2,
    cell_corner: Vec2,
    cell_metres: f32,
    density: f32,
    thinning: f32,
    curved_metres: f32,
    tuft_count: u32,
    padding: [u32; 3],
}

impl Grass {
    pub(super) fn new(workshop: &Workshop) -> Self {
        let Workshop { gpu, preset, .. } = *workshop;
        let density = preset.blades as f32 / (PI * preset.grass_metres.powi(2));
        let field = Field {
            cell_metres: match preset.grass {
                GrassMode::All => (baseline::CELL_BLADES as f32 / density).sqrt(),
                _ => culled::CELL_METRES,
            },
            density,
            thinning: preset.grass_thinning,
            curved_metres: preset.curved_grass_metres,
            ..Field::zeroed()
        };
        let uniform = gpu.buffer::<Field>(BufferUsages::UNIFORM, 1);
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC;
        let arguments = gpu.buffer::<Draws>(usage, 1);
        let method = match preset.grass {
            GrassMode::Culled => {
                Method::Culled(Culled::new(workshop, &field, &uniform, &arguments))
            }
            GrassMode::All => Method::All(Baseline::new(workshop, &field, &uniform)),
            GrassMode::Off => Method::Off,
        };
        Self {
            field,
            uniform,
            arguments,
            method,
        }
    }

    pub(super) fn prepare(&mut self, gpu: &Gpu, shot: &Shot, maps: &Maps) {
        let field = &mut self.field;
        let cell = (shot.origin.0 / f64::from(field.cell_metres)).floor();
        field.camera_cell = cell.as_i64vec2().as_ivec2();
        field.cell_corner = (cell * f64::from(field.cell_metres) - shot.origin.0).as_vec2();
        field.thinning = shot.preset.grass_thinning * shot.grass_share;
        field.curved_metres = shot.preset.curved_grass_metres * shot.grass_share.sqrt();
        let mut draws = Draws::EMPTY;
        match &self.method {
            Method::Culled(culled) => field.tuft_count = culled.prepare(gpu, field, shot, maps),
            Method::All(baseline) => draws = baseline.draws,
            Method::Off => {}
        }
        gpu.write(&self.uniform, &[*field]);
        gpu.write(&self.arguments, &[draws]);
    }

    pub(super) fn place(&self, pass: &mut wgpu::ComputePass) {
        if let Method::Culled(culled) = &self.method {
            culled.place(pass, self.field.tuft_count);
        }
    }

    pub(super) fn draw(&self, pass: &mut Pass) {
        match &self.method {
            Method::Culled(culled) => culled.draw(pass, &self.arguments),
            Method::All(baseline) => baseline.draw(pass, &self.arguments),
            Method::Off => {}
        }
    }
}

impl Field {
    /// The cells round the camera's own, nearest first.
    fn cells_within(&self, metres: f32) -> Vec<IVec2> {
        let radius = metres / self.cell_metres;
        let each_way = || -radius as i32..=radius as i32;
        let mut cells: Vec<_> = each_way()
            .flat_map(|z| each_way().map(move |x| IVec2::new(x, z)))
            .collect();
        cells.retain(|cell| cell.as_vec2().length() <= radius);
        cells.sort_by_key(|cell| cell.length_squared());
        cells
    }

    /// How many blades of a cell can be kept, if none is nearer than `metres`.
    fn ranks_at(&self, metres: f32) -> u32 {
        let density = self
            .density
            .min(self.thinning / metres.max(NEAREST_METRES).powi(2));
        (density * self.cell_metres.powi(2)).ceil() as u32
    }

    /// The most blades that can be kept within `metres`, looking all round.
    fn most_within(&self, metres: f32) -> usize {
        let full = (self.thinning / self.density).sqrt().min(metres);
        let cells = PI * (metres / self.cell_metres + 2.0).powi(2);
        (PI * full * full * self.density + TAU * self.thinning * (metres / full).ln() + cells)
            as usize
    }
}
