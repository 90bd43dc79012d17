//! A clipmap of the land: nested maps, each twice as coarse and twice as wide as the one before.
//!
//! Each level wraps round (toroidal addressing). As the camera moves, only the strip of blocks that
//! comes into range is written, over the strip that leaves, so memory is fixed.

use glam::{DVec2, I64Vec2};
use korok_shaders::CLIPMAP_LEVELS;
use wgpu::TextureFormat;

use super::block::{
    BLOCK_PATCHES, BLOCK_TEXELS, BlockBounds, BlockCoord, ClipmapBlock, PatchBounds, grid_points,
};
use crate::render::gpu::{
    Gpu,
    textures::{self, UPLOAD_AND_SAMPLE},
};

/// The rim of a level that is never read, so that it can be loading while the camera moves on.
const MARGIN_TEXELS: f32 = 40.0;

/// The land's textures, with a layer for each level, and a record of which blocks they hold.
pub(crate) struct Clipmap {
    pub heights: wgpu::TextureView,
    /// Each texel has the normal's x and z, the moisture and the height.
    pub surfaces: wgpu::TextureView,
    /// Each texel says how worn the turf is, and how sheltered the water is.
    pub features: wgpu::TextureView,
    blocks_per_side: usize,
    slots: Vec<BlockSlot>,
    /// The blocks that should be loaded and are not, farthest first.
    missing: Vec<MissingBlock>,
    /// Those of the missing blocks that have not been requested, farthest first.
    unrequested: Vec<BlockCoord>,
}

/// The room for one block in the textures.
#[derive(Clone, Default)]
struct BlockSlot {
    requested: Option<BlockCoord>,
    loaded: Option<BlockCoord>,
    bounds: BlockBounds,
}

struct MissingBlock {
    coord: BlockCoord,
    /// The distance from the camera, in texels of the block's own level.
    distance_texels: f32,
}

impl Clipmap {
    pub(super) fn new(gpu: &Gpu, side_texels: u32) -> Self {
        // One layer is spare, because the GL back end takes six square layers for a cube map.
        let size = [side_texels, side_texels, CLIPMAP_LEVELS as u32 + 1];
        let create = |label: &str, format: TextureFormat| {
            gpu.create_texture(&textures::descriptor(
                label,
                size,
                format,
                UPLOAD_AND_SAMPLE,
            ))
        };
        let blocks_per_side = side_texels as usize / BLOCK_TEXELS;
        Self {
            heights: create("height clipmap", TextureFormat::R32Float),
            surfaces: create("surface clipmap", TextureFormat::Rgba16Float),
            features: create("feature clipmap", TextureFormat::Rg8Unorm),
            blocks_per_side,
            slots: vec![BlockSlot::default(); CLIPMAP_LEVELS * blocks_per_side * blocks_per_side],
            missing: Vec::new(),
            unrequested: Vec::new(),
        }
    }

    /// Returns how far from the camera a level of this size may be read.
    pub(crate) fn reach_texels(side_texels: u32) -> f32 {
        side_texels as f32 / 2.0 - MARGIN_TEXELS
    }

    /// Returns the bounds of a patch, whose position is counted in patches of its level.
    pub(crate) fn patch_bounds(&self, level: usize, patch: I64Vec2) -> PatchBounds {
        let per_side = I64Vec2::splat(BLOCK_PATCHES as i64);
        let block = BlockCoord {
            level,
            position: patch.div_euclid(per_side),
        };
        let in_block = patch.rem_euclid(per_side);
        self.slot(block).bounds[(in_block.y * per_side.x + in_block.x) as usize]
    }

    /// Returns the steepest slope on a patch, in the finest level that shades it from this far.
    pub(crate) fn max_shaded_slope(
        &self,
        level: usize,
        patch: I64Vec2,
        distance_metres: f32,
    ) -> f32 {
        let reach_ratio = (distance_metres / self.own_reach_texels()).max(1.0);
        let finest_level = (reach_ratio.log2().ceil() as usize).min(level);
        let side = 1 << (level - finest_level);
        let mut max_slope = self.patch_bounds(level, patch).max_slope;
        for (x, z) in grid_points(side) {
            let fine_patch = patch * side as i64 + I64Vec2::new(x as i64, z as i64);
            max_slope = max_slope.max(self.patch_bounds(finest_level, fine_patch).max_slope);
        }
        max_slope
    }

    pub(crate) fn loaded_fraction(&self) -> f32 {
        1.0 - self.missing.len() as f32 / self.slots.len() as f32
    }

    /// Returns whether every block that shaders may read is loaded.
    pub(super) fn is_ready(&self) -> bool {
        let nearest_missing = self.missing.last();
        nearest_missing.is_none_or(|block| block.distance_texels > self.own_reach_texels())
    }

    /// Works out which blocks are missing round `centre`.
    pub(super) fn centre_on(&mut self, centre: DVec2) {
        self.missing.clear();
        for level in 0..CLIPMAP_LEVELS {
            self.find_missing(level, centre);
        }
        self.missing
            .sort_by(|a, b| b.distance_texels.total_cmp(&a.distance_texels));
        self.unrequested = self
            .missing
            .iter()
            .map(|block| block.coord)
            .filter(|&coord| self.slot(coord).requested != Some(coord))
            .collect();
    }

    /// Returns the nearest block that is missing and not yet requested, and marks it as requested.
    pub(super) fn next_request(&mut self) -> Option<BlockCoord> {
        let coord = self.unrequested.pop()?;
        self.slot_mut(coord).requested = Some(coord);
        Some(coord)
    }

    pub(super) fn store(&mut self, gpu: &Gpu, block: &ClipmapBlock) {
        let [x, z] = self.wrapped_position(block.coord);
        let origin = wgpu::Origin3d {
            x: (x * BLOCK_TEXELS) as u32,
            y: (z * BLOCK_TEXELS) as u32,
            z: block.coord.level as u32,
        };
        let width = BLOCK_TEXELS as u32;
        gpu.write_texels(self.heights.texture(), origin, width, &block.heights);
        gpu.write_texels(self.surfaces.texture(), origin, width, &block.surfaces);
        gpu.write_texels(self.features.texture(), origin, width, &block.features);

        let slot = self.slot_mut(block.coord);
        slot.loaded = Some(block.coord);
        slot.bounds = block.bounds;
        self.missing.retain(|missing| missing.coord != block.coord);
    }

    pub(super) fn clear(&mut self) {
        self.slots.fill(BlockSlot::default());
    }

    fn find_missing(&mut self, level: usize, centre: DVec2) {
        let centre_blocks = centre / f64::from(1 << level) / BLOCK_TEXELS as f64;
        let first = centre_blocks.round().as_i64vec2() - self.blocks_per_side as i64 / 2;
        for (x, z) in grid_points(self.blocks_per_side) {
            let position = first + I64Vec2::new(x as i64, z as i64);
            let coord = BlockCoord { level, position };
            if self.slot(coord).loaded != Some(coord) {
                let to_middle = position.as_dvec2() + 0.5 - centre_blocks;
                let to_edge = (to_middle.abs() - 0.5).max(DVec2::ZERO);
                let distance_texels = to_edge.length() as f32 * BLOCK_TEXELS as f32;
                self.missing.push(MissingBlock {
                    coord,
                    distance_texels,
                });
            }
        }
    }

    fn own_reach_texels(&self) -> f32 {
        Self::reach_texels((self.blocks_per_side * BLOCK_TEXELS) as u32)
    }

    /// Returns where a block goes in its level's layer, in blocks.
    fn wrapped_position(&self, coord: BlockCoord) -> [usize; 2] {
        let wrap = |blocks: i64| blocks.rem_euclid(self.blocks_per_side as i64) as usize;
        coord.position.to_array().map(wrap)
    }

    fn slot_index(&self, coord: BlockCoord) -> usize {
        let [x, z] = self.wrapped_position(coord);
        (coord.level * self.blocks_per_side + z) * self.blocks_per_side + x
    }

    fn slot(&self, coord: BlockCoord) -> &BlockSlot {
        &self.slots[self.slot_index(coord)]
    }

    fn slot_mut(&mut self, coord: BlockCoord) -> &mut BlockSlot {
        let index = self.slot_index(coord);
        &mut self.slots[index]
    }
}
