//! The ground and the water, both drawn as square patches that grow coarser with distance.

use std::ops::Range;

use glam::{DVec2, I64Vec2, Vec3};
use korok_shaders::{MAP_LEVELS, PATCH_CELLS};
use wgpu::{BufferUsages, vertex_attr_array};

use super::{
    Gpu, Shot,
    kit::Instances,
    landscape::Maps,
    pipeline::{Recipe, ShadowCasting, Style, Workshop, per_instance},
    views::CAMERA,
};

/// Land lower than this may have surf on it, in metres.
const HIGH_WATER: f32 = 0.3;
const CELLS: u32 = PATCH_CELLS * PATCH_CELLS;
/// The indices that draw each cell as two triangles, and as four round its middle. The finest
/// patches use four, which keeps them close to the bilinear surface that feet stand on.
const HALVED: Range<u32> = 0..6 * CELLS;
const QUARTERED: Range<u32> = 6 * CELLS..18 * CELLS;

/// A patch, and the box that it lies in.
struct Patch {
    /// As `common/patches.wgsl` wants it.
    corner_and_level: Vec3,
    centre: Vec3,
    half_size: Vec3,
}

pub(super) struct Terrain {
    ground: ShadowCasting,
    water: wgpu::RenderPipeline,
    grid: wgpu::Buffer,
    instances: Instances<Vec3>,
    patches: Vec<Patch>,
    /// For each view, its finest patches and the rest.
    ground_ranges: Vec<[Range<u32>; 2]>,
    water_range: Range<u32>,
}

impl Terrain {
    pub(super) fn new(workshop: &Workshop) -> Self {
        let gpu = workshop.gpu;
        let patch = vertex_attr_array![0 => Float32x3];
        let buffers = &[per_instance::<Vec3>(&patch)];
        let (ground, water) = (gpu.shader("terrain"), gpu.shader("water"));
        let corners = |cell: u32| {
            let (first, row) = (cell + cell / PATCH_CELLS, PATCH_CELLS + 1);
            [first, first + row, first + row + 1, first + 1]
        };
        let halved = (0..CELLS).map(corners).flat_map(|[a, b, c, d]| [a, b, c, a, c, d]);
        let quartered = (0..CELLS).flat_map(|cell| {
            let ([a, b, c, d], middle) = (corners(cell), (PATCH_CELLS + 1).pow(2) + cell);
            [a, b, middle, b, c, middle, c, d, middle, d, a, middle]
        });
        let grid: Vec<_> = halved.chain(quartered).collect();
        Self {
            ground: ShadowCasting::new(
                workshop,
                Recipe { buffers, ..Recipe::new(&ground, Style::Solid) },
            ),
            water: workshop.build(Recipe { buffers, ..Recipe::new(&water, Style::Blended) }),
            grid: gpu.buffer_of(BufferUsages::INDEX, &grid),
            instances: Instances::new(gpu),
            patches: Vec::new(),
            ground_ranges: Vec::new(),
            water_range: 0..0,
        }
    }

    pub(super) fn prepare(&mut self, gpu: &Gpu, shot: &Shot, maps: &Maps) {
        self.choose_patches(shot, maps);
        let Self { patches, instances, .. } = self;
        self.ground_ranges = (shot.views.iter())
            .map(|view| {
                [true, false].map(|finest| {
                    let level =
                        patches.iter().filter(|it| (it.corner_and_level.z == 0.0) == finest);
                    let seen = level.filter(|patch| view.sees(patch.centre, patch.half_size));
                    instances.add(seen.map(|patch| patch.corner_and_level))
                })
            })
            .collect();
        let wet = patches.iter().filter(|patch| {
            patch.centre.y - patch.half_size.y < HIGH_WATER
                && shot.views[CAMERA]
                    .sees(patch.centre.with_y(0.0), patch.half_size.with_y(HIGH_WATER))
        });
        self.water_range = instances.add(wet.map(|patch| patch.corner_and_level));
        instances.upload(gpu);
    }

    /// Covers the land out to the horizon, splitting each patch in four while it is too near.
    fn choose_patches(&mut self, shot: &Shot, maps: &Maps) {
        let top = MAP_LEVELS - 1;
        let side = |level: usize| f64::from(PATCH_CELLS << level);
        let range = |level: usize| f64::from(shot.preset.patch_range) * f64::from(1 << level);
        let [first, last] = [-range(top), range(top)]
            .map(|it| ((shot.origin.0 + it) / side(top)).floor().as_i64vec2());
        let coarsest =
            (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| I64Vec2::new(x, z)));
        let mut open: Vec<_> = coarsest.map(|at| (top, at)).collect();

        self.patches.clear();
        while let Some((level, at)) = open.pop() {
            let (corner, half) = (at.as_dvec2() * side(level), side(level) / 2.0);
            let middle = corner + half - shot.origin.0;
            let distance = (middle.abs() - half).max(DVec2::ZERO).length();
            if level > 0 && distance < range(level - 1) {
                let quarters = [I64Vec2::ZERO, I64Vec2::X, I64Vec2::Y, I64Vec2::ONE];
                open.extend(quarters.map(|quarter| (level - 1, at * 2 + quarter)));
            } else if distance < range(top) {
                let [low, high] = maps.bounds(level, at).to_array();
                // The coarsest sink towards the horizon.
                let low = if level == top { low.min(HIGH_WATER) } else { low };
                self.patches.push(Patch {
                    corner_and_level: (corner - shot.origin.0.floor())
                        .as_vec2()
                        .extend(level as f32),
                    centre: Vec3::new(middle.x as f32, (low + high) / 2.0, middle.y as f32),
                    half_size: Vec3::new(half as f32, (high - low) / 2.0, half as f32),
                });
            }
        }
        // Nearest first, so that hills hide what is behind them before it is shaded.
        self.patches.sort_by_key(|patch| patch.centre.with_y(0.0).length_squared() as u32);
    }

    pub(super) fn draw_ground(&self, pass: &mut wgpu::RenderPass, view: usize) {
        let [finest, rest] = self.ground_ranges[view].clone();
        self.bind(pass, self.ground.for_view(view));
        pass.draw_indexed(QUARTERED, 0, finest);
        pass.draw_indexed(HALVED, 0, rest);
    }

    pub(super) fn draw_water(&self, pass: &mut wgpu::RenderPass) {
        self.bind(pass, &self.water);
        pass.draw_indexed(HALVED, 0, self.water_range.clone());
    }

    fn bind(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.instances.slice());
        pass.set_index_buffer(self.grid.slice(..), wgpu::IndexFormat::Uint32);
    }
}

#[cfg(test)]
mod tests {
    use korok_shared::{
        math::spiral,
        world::{Seed, World},
    };

    use super::*;

    /// A quarter of a cell strays from the bilinear surface by a sixteenth of the cell's twist.
    #[test]
    fn drawn_ground_is_within_five_centimetres_of_what_is_walked_on_even_on_cliffs() {
        for seed in 1..=3 {
            let world = World::new(&Seed::from(seed));
            let stray = |corner: DVec2| {
                let steps = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE];
                let [a, b, c, d] = steps.map(|step| world.terrain().height(corner + step));
                let slope = DVec2::new(b + d - a - c, c + d - a - b) / 2.0;
                (a + d - b - c).abs() / 16.0 / slope.extend(1.0).length()
            };
            let worst =
                (0..200_000).map(|index| stray(spiral(index, 25.0).round())).fold(0.0, f64::max);
            assert!(worst < 0.05, "{worst} on seed {seed}");
        }
    }
}
