//! The ground and the water, both drawn as square patches that grow coarser with distance.

mod patches;

use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};
use korok_shaders::PATCH_CELLS;
use wgpu::{BufferUsages, vertex_attr_array};

use super::{
    Gpu, Shot,
    kit::Instances,
    landscape::Maps,
    pipeline::{Recipe, Style, Workshop, per_instance},
    recorder::Pass,
    skyline::Skyline,
    views::CAMERA,
};
use patches::Patch;

const CELLS: u32 = PATCH_CELLS * PATCH_CELLS;
/// The indices that draw each cell as two triangles, and as four round its middle. The nearest
/// patches use four, which keeps them close to the bilinear surface that feet stand on.
const HALVED: Range<u32> = 0..6 * CELLS;
const QUARTERED: Range<u32> = 6 * CELLS..18 * CELLS;

pub(super) struct Terrain {
    /// Without rock, and with it.
    grounds: [wgpu::RenderPipeline; 2],
    caster: wgpu::RenderPipeline,
    water: wgpu::RenderPipeline,
    grid: wgpu::Buffer,
    instances: Instances<Vec3>,
    /// For each view, the patches of each of [`KINDS`].
    ground_ranges: Vec<[Range<u32>; KINDS.len()]>,
    water_range: Range<u32>,
}

/// Whether a patch is quartered, and whether it may have rock.
const KINDS: [(bool, bool); 4] = [(true, false), (true, true), (false, false), (false, true)];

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
        let halved = (0..CELLS)
            .map(corners)
            .flat_map(|[a, b, c, d]| [a, b, c, a, c, d]);
        let quartered = (0..CELLS).flat_map(|cell| {
            let ([a, b, c, d], middle) = (corners(cell), (PATCH_CELLS + 1).pow(2) + cell);
            [a, b, middle, b, c, middle, c, d, middle, d, a, middle]
        });
        let grid: Vec<_> = halved.chain(quartered).collect();
        let ground = Recipe {
            buffers,
            ..Recipe::new(&ground, Style::Solid)
        };
        Self {
            grounds: [false, true].map(|it| {
                workshop.build(Recipe {
                    switches: &[("HAS_ROCK", it)],
                    ..ground
                })
            }),
            caster: workshop.build(ground.caster()),
            water: workshop.build(Recipe {
                buffers,
                ..Recipe::new(&water, Style::Blended)
            }),
            grid: gpu.buffer_of(BufferUsages::INDEX, &grid),
            instances: Instances::new(gpu),
            ground_ranges: Vec::new(),
            water_range: 0..0,
        }
    }

    /// Also gives the camera's view its skyline, so it comes before whatever else is culled.
    pub(super) fn prepare(&mut self, gpu: &Gpu, shot: &mut Shot, maps: &Maps) {
        let patches = patches::choose(shot, maps);
        // A flyer can be under the ground, and sees through it from there.
        let eye = shot.frame.camera.position;
        let is_above = eye.y > shot.frame.world.terrain().height(eye.xz());
        shot.views[CAMERA].skyline =
            is_above.then(|| Skyline::new(shot.eye(), patches.iter().map(Patch::mound)));
        self.ground_ranges.clear();
        for (index, view) in shot.views.iter().enumerate() {
            self.ground_ranges.push(KINDS.map(|kind| {
                let wanted = patches.iter().filter(|patch| {
                    (patch.is_quartered, patch.may_have_rock) == kind
                        && (index == CAMERA || patch.can_hide(shot.light))
                        && patch.is_in(view)
                });
                self.instances
                    .add(wanted.map(|patch| patch.corner_and_level))
            }));
        }
        let wet = patches
            .iter()
            .filter(|patch| patch.has_water_in(&shot.views[CAMERA]));
        self.water_range = self.instances.add(wet.map(|patch| patch.corner_and_level));
        self.instances.upload(gpu);
    }

    pub(super) fn draw_ground(&self, pass: &mut Pass, view: usize) {
        for ((is_quartered, has_rock), range) in KINDS.into_iter().zip(&self.ground_ranges[view]) {
            let seen = &self.grounds[usize::from(has_rock)];
            self.bind(pass, if view == CAMERA { seen } else { &self.caster });
            pass.draw_indexed(if is_quartered { QUARTERED } else { HALVED }, range.clone());
        }
    }

    pub(super) fn draw_water(&self, pass: &mut Pass) {
        self.bind(pass, &self.water);
        pass.draw_indexed(HALVED, self.water_range.clone());
    }

    fn bind(&self, pass: &mut Pass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.instances.slice());
        pass.set_index_buffer(self.grid.slice(..), wgpu::IndexFormat::Uint32);
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;
    use korok_shared::{
        math::golden_spiral,
        world::{Seed, World},
    };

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
            let worst = (0..200_000)
                .map(|index| stray(golden_spiral(index, 25.0).round()))
                .fold(0.0, f64::max);
            assert!(worst < 0.05, "{worst} on seed {seed}");
        }
    }
}
