//! Nested maps of the land, each twice as coarse and twice as wide as the one before.
//!
//! A map wraps round, so as the camera moves only the strip of blocks that comes into range is
//! replaced, in the place of the strip that leaves. Memory is therefore fixed.

use glam::{DVec2, I64Vec2, Vec2, Vec3};
use half::f16;
use korok_shaders::{CLIPMAP_LEVELS, PATCH_CELLS};
use korok_shared::world::Terrain;
use wgpu::TextureFormat;

use crate::render::{
    Gpu,
    kit::{self, UPLOADED},
};

const BLOCK_TEXELS: usize = 32;
const PATCH: usize = PATCH_CELLS as usize;
const PATCHES_PER_SIDE: usize = BLOCK_TEXELS / PATCH;
/// The rim of a map that is never read, so that it can be loading while the camera moves on.
const SLACK_TEXELS: f32 = 40.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct BlockCoord {
    level: usize,
    /// In blocks of that level, from the world's origin.
    at: I64Vec2,
}

/// The extremes of a patch of land.
#[derive(Clone, Copy, Default)]
pub(in crate::render) struct Relief {
    pub lowest: f32,
    pub highest: f32,
    /// No slope in it rises faster than this.
    pub steepest: f32,
}

/// Of each patch in a block.
type Bounds = [Relief; PATCHES_PER_SIDE * PATCHES_PER_SIDE];

pub(super) struct Block {
    coord: BlockCoord,
    heights: Vec<f32>,
    /// The normal's x and z, the moisture and the height.
    surfaces: Vec<[f16; 4]>,
    bounds: Bounds,
}

impl Block {
    pub(super) fn grow(terrain: &Terrain, coord: BlockCoord) -> Self {
        // One more sample on every side, for the slopes.
        const SIDE: usize = BLOCK_TEXELS + 2;
        let cell = f64::from(1 << coord.level);
        let place = |x: usize, z: usize| {
            (coord.at.as_dvec2() * BLOCK_TEXELS as f64 + DVec2::new(x as f64, z as f64) - 1.0)
                * cell
        };
        let samples: Vec<_> = square(SIDE)
            .map(|(x, z)| terrain.height(place(x, z)) as f32)
            .collect();
        let height = |x: usize, z: usize| samples[z * SIDE + x];

        let inner = || square(BLOCK_TEXELS).map(|(x, z)| (x + 1, z + 1));
        let surface = |(x, z): (usize, usize)| {
            let fall = Vec2::new(
                height(x - 1, z) - height(x + 1, z),
                height(x, z - 1) - height(x, z + 1),
            );
            let normal = Vec3::new(fall.x, 2.0 * cell as f32, fall.y).normalize();
            [
                normal.x,
                normal.z,
                terrain.moisture(place(x, z)) as f32,
                height(x, z),
            ]
            .map(f16::from_f32)
        };
        let bounds = std::array::from_fn(|patch| {
            let (left, top) = (
                patch % PATCHES_PER_SIDE * PATCH,
                patch / PATCHES_PER_SIDE * PATCH,
            );
            let heights = || square(PATCH + 1).map(|(x, z)| height(left + x + 1, top + z + 1));
            let slope = |(x, z): (usize, usize)| {
                let [a, b, c, d] = [(1, 1), (2, 1), (1, 2), (2, 2)]
                    .map(|(right, down)| height(left + x + right, top + z + down));
                let rise = Vec2::new(b - a, c - a)
                    .abs()
                    .max(Vec2::new(d - c, d - b).abs());
                rise.length() / cell as f32
            };
            Relief {
                lowest: heights().fold(f32::MAX, f32::min),
                highest: heights().fold(f32::MIN, f32::max),
                steepest: square(PATCH).map(slope).fold(0.0, f32::max),
            }
        });
        Self {
            coord,
            heights: inner().map(|(x, z)| height(x, z)).collect(),
            surfaces: inner().map(surface).collect(),
            bounds,
        }
    }
}

/// Every (x, z) of a square, row by row.
fn square(side: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..side).flat_map(move |z| (0..side).map(move |x| (x, z)))
}

#[derive(Clone, Default)]
struct Slot {
    asked: Option<BlockCoord>,
    held: Option<BlockCoord>,
    bounds: Bounds,
}

pub(in crate::render) struct Maps {
    pub heights: wgpu::Texture,
    pub surfaces: wgpu::Texture,
    blocks_per_side: usize,
    slots: Vec<Slot>,
    /// The blocks that should be held and are not, farthest first, with their distances in texels.
    missing: Vec<(f32, BlockCoord)>,
    to_ask: Vec<BlockCoord>,
}

impl Maps {
    pub(super) fn new(gpu: &Gpu, texels: u32) -> Self {
        // One layer is spare, because the GL back end takes six square layers for a cube map.
        let size = [texels, texels, CLIPMAP_LEVELS as u32 + 1];
        let map = |format| {
            gpu.counted_device()
                .create_texture(&kit::texture(size, format, UPLOADED))
        };
        let blocks_per_side = texels as usize / BLOCK_TEXELS;
        Self {
            heights: map(TextureFormat::R32Float),
            surfaces: map(TextureFormat::Rgba16Float),
            blocks_per_side,
            slots: vec![Slot::default(); CLIPMAP_LEVELS * blocks_per_side * blocks_per_side],
            missing: Vec::new(),
            to_ask: Vec::new(),
        }
    }

    /// How many texels from the camera a map of this size may be read.
    pub(in crate::render) fn reach(texels: u32) -> f32 {
        texels as f32 / 2.0 - SLACK_TEXELS
    }

    /// `patch` is counted in patches of its level.
    pub(in crate::render) fn relief(&self, level: usize, patch: I64Vec2) -> Relief {
        let per_side = I64Vec2::splat(PATCHES_PER_SIDE as i64);
        let within = patch.rem_euclid(per_side);
        let slot = &self.slots[self.slot(BlockCoord {
            level,
            at: patch.div_euclid(per_side),
        })];
        slot.bounds[(within.y * per_side.x + within.x) as usize]
    }

    /// The steepest slope on a patch, in the finest map that paints it from `metres` away.
    pub(in crate::render) fn steepest_seen(
        &self,
        level: usize,
        patch: I64Vec2,
        metres: f32,
    ) -> f32 {
        let reach = Self::reach((self.blocks_per_side * BLOCK_TEXELS) as u32);
        let finest = ((metres / reach).max(1.0).log2().ceil() as usize).min(level);
        let side = 1 << (level - finest);
        let parts =
            square(side).map(|(x, z)| patch * side as i64 + I64Vec2::new(x as i64, z as i64));
        parts
            .map(|part| self.relief(finest, part).steepest)
            .fold(self.relief(level, patch).steepest, f32::max)
    }

    pub(super) fn centre_on(&mut self, centre: DVec2) {
        self.missing.clear();
        for level in 0..CLIPMAP_LEVELS {
            let centre = centre / f64::from(1 << level) / BLOCK_TEXELS as f64;
            let first = centre.round().as_i64vec2() - self.blocks_per_side as i64 / 2;
            for (x, z) in square(self.blocks_per_side) {
                let coord = BlockCoord {
                    level,
                    at: first + I64Vec2::new(x as i64, z as i64),
                };
                if self.slots[self.slot(coord)].held != Some(coord) {
                    let gap = ((coord.at.as_dvec2() + 0.5 - centre).abs() - 0.5).max(DVec2::ZERO);
                    self.missing
                        .push((gap.length() as f32 * BLOCK_TEXELS as f32, coord));
                }
            }
        }
        self.missing.sort_by(|a, b| b.0.total_cmp(&a.0));
        let coords = self.missing.iter().map(|&(_, coord)| coord);
        self.to_ask = coords
            .filter(|&it| self.slots[self.slot(it)].asked != Some(it))
            .collect();
    }

    pub(super) fn next_missing(&mut self) -> Option<BlockCoord> {
        let coord = self.to_ask.pop()?;
        let slot = self.slot(coord);
        self.slots[slot].asked = Some(coord);
        Some(coord)
    }

    pub(super) fn store(&mut self, gpu: &Gpu, block: &Block) {
        let place = self.place(block.coord).map(|it| (it * BLOCK_TEXELS) as u32);
        let origin = [place[0], place[1], block.coord.level as u32];
        gpu.paint(&self.heights, origin, BLOCK_TEXELS as u32, &block.heights);
        gpu.paint(&self.surfaces, origin, BLOCK_TEXELS as u32, &block.surfaces);
        let slot = self.slot(block.coord);
        (self.slots[slot].held, self.slots[slot].bounds) = (Some(block.coord), block.bounds);
        self.missing.retain(|&(_, coord)| coord != block.coord);
    }

    pub(super) fn clear(&mut self) {
        self.slots.fill(Slot::default());
    }

    pub(in crate::render) fn share_held(&self) -> f32 {
        1.0 - self.missing.len() as f32 / self.slots.len() as f32
    }

    pub(super) fn is_ready(&self) -> bool {
        let reach = Self::reach((self.blocks_per_side * BLOCK_TEXELS) as u32);
        self.missing
            .last()
            .is_none_or(|&(distance, _)| distance > reach)
    }

    /// Where a block goes in its map, in blocks.
    fn place(&self, coord: BlockCoord) -> [usize; 2] {
        coord
            .at
            .to_array()
            .map(|it| it.rem_euclid(self.blocks_per_side as i64) as usize)
    }

    fn slot(&self, coord: BlockCoord) -> usize {
        let [x, z] = self.place(coord);
        (coord.level * self.blocks_per_side + z) * self.blocks_per_side + x
    }
}
