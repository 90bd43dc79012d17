//! Generates one square block of the clipmap from the terrain's height function.

use glam::{DVec2, FloatExt, I64Vec2, Vec2, Vec3};
use half::f16;
use korok_shaders::PATCH_CELLS;
use korok_shared::world::{BEACH_TOP_METRES, GROVE_MOISTURE, Terrain};
use serde::{Deserialize, Serialize};

use super::wear::WearMap;

/// Texels along the side of a block.
pub(super) const BLOCK_TEXELS: usize = 32;
/// Terrain patches along the side of a block.
pub(super) const BLOCK_PATCHES: usize = BLOCK_TEXELS / PATCH_TEXELS;
const PATCH_TEXELS: usize = PATCH_CELLS as usize;
/// A block's heights are sampled with a border of one on every side, for the slopes.
const SAMPLES_PER_SIDE: usize = BLOCK_TEXELS + 2;
/// `grove_amount` in `common/ground_cover.wgsl` starts to rise here.
const MAX_MEADOW_MOISTURE: f64 = GROVE_MOISTURE - 0.03;

/// The unit in which the clipmap is generated and uploaded.
#[derive(Serialize, Deserialize)]
pub(crate) struct ClipmapBlock {
    pub(super) coord: BlockCoord,
    pub heights: Vec<f32>,
    /// Each texel has the normal's x and z, the moisture and the height.
    pub surfaces: Vec<[f16; 4]>,
    /// Each texel says how worn the turf is, and how sheltered the water is.
    pub features: Vec<[u8; 2]>,
    pub bounds: BlockBounds,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct BlockCoord {
    pub level: usize,
    /// The position from the world's origin, in blocks of that level.
    pub position: I64Vec2,
}

/// The bounds of each patch of a block, row by row.
pub(super) type BlockBounds = [PatchBounds; BLOCK_PATCHES * BLOCK_PATCHES];

/// The extremes of one patch of land, for culling.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct PatchBounds {
    pub min_height: f32,
    pub max_height: f32,
    /// No slope in the patch has a greater rise over run than this.
    pub max_slope: f32,
    /// The farthest that a cell of two triangles is from the bilinear surface.
    pub max_twist_metres: f32,
    /// Whether the patch has no path and no forest floor.
    pub is_meadow: bool,
    /// Whether any water on the patch is less sheltered than a lake.
    pub may_have_surf: bool,
}

impl ClipmapBlock {
    pub(super) fn generate(terrain: &Terrain, coord: BlockCoord) -> Self {
        let grid = HeightGrid::sample(terrain, coord);
        let texels = || grid_points(BLOCK_TEXELS).map(|(x, z)| (x + 1, z + 1));
        let middle = coord.sample_position(SAMPLES_PER_SIDE / 2, SAMPLES_PER_SIDE / 2);
        let half_side_metres = coord.cell_metres() * SAMPLES_PER_SIDE as f64 / 2.0;
        let wear = WearMap::new(terrain, middle, half_side_metres, coord.cell_metres());
        let surface = |(x, z): (usize, usize)| {
            let normal = grid.normal(x, z);
            let position = coord.sample_position(x, z);
            let moisture = terrain.moisture(position);
            let moisture =
                moisture.lerp(moisture.min(GROVE_MOISTURE), wear.glade_at(position)) as f32;
            [normal.x, normal.z, moisture, grid.height(x, z)].map(f16::from_f32)
        };
        let features = |(x, z): (usize, usize)| {
            let position = coord.sample_position(x, z);
            // Shelter is slow to compute, and matters only where water may be drawn.
            let is_by_water =
                f64::from(grid.height(x, z)) < BEACH_TOP_METRES + 1.0 + coord.cell_metres();
            let shelter = if is_by_water {
                terrain.shelter(position)
            } else {
                0.0
            };
            [wear.at(position), shelter].map(|share| (share * 255.0) as u8)
        };
        let features: Vec<_> = texels().map(features).collect();
        let bounds = |patch: usize| {
            let left = patch % BLOCK_PATCHES * PATCH_TEXELS + 1;
            let top = patch / BLOCK_PATCHES * PATCH_TEXELS + 1;
            let is_meadow = |(x, z): (usize, usize)| {
                let position = coord.sample_position(left + x, top + z);
                let is_corner = x % PATCH_TEXELS == 0 && z % PATCH_TEXELS == 0;
                wear.at(position) == 0.0
                    && !(is_corner && terrain.moisture(position) > MAX_MEADOW_MOISTURE)
            };
            let has_surf = |(x, z): (usize, usize)| {
                let [_, shelter] = features[(top - 1 + z) * BLOCK_TEXELS + left - 1 + x];
                grid.height(left + x, top + z) < BEACH_TOP_METRES as f32 && shelter < u8::MAX
            };
            PatchBounds {
                may_have_surf: grid_points(PATCH_TEXELS).any(has_surf),
                is_meadow: coord.level == 0 && grid_points(PATCH_TEXELS + 1).all(is_meadow),
                ..grid.patch_bounds(left, top)
            }
        };
        Self {
            coord,
            heights: texels().map(|(x, z)| grid.height(x, z)).collect(),
            surfaces: texels().map(surface).collect(),
            bounds: std::array::from_fn(bounds),
            features,
        }
    }
}

impl BlockCoord {
    fn cell_metres(self) -> f64 {
        f64::from(1 << self.level)
    }

    /// Returns where in the world a sample of the block's [`HeightGrid`] is.
    fn sample_position(self, x: usize, z: usize) -> DVec2 {
        let corner = self.position.as_dvec2() * BLOCK_TEXELS as f64;
        (corner + DVec2::new(x as f64, z as f64) - 1.0) * self.cell_metres()
    }
}

/// The heights of a block and of its border. The block's first texel is at (1, 1).
struct HeightGrid {
    heights: Vec<f32>,
    cell_metres: f32,
}

impl HeightGrid {
    fn sample(terrain: &Terrain, coord: BlockCoord) -> Self {
        let heights = grid_points(SAMPLES_PER_SIDE)
            .map(|(x, z)| terrain.height(coord.sample_position(x, z)) as f32)
            .collect();
        Self {
            heights,
            cell_metres: coord.cell_metres() as f32,
        }
    }

    fn height(&self, x: usize, z: usize) -> f32 {
        self.heights[z * SAMPLES_PER_SIDE + x]
    }

    /// Estimates the normal by central differences.
    fn normal(&self, x: usize, z: usize) -> Vec3 {
        let fall_x = self.height(x - 1, z) - self.height(x + 1, z);
        let fall_z = self.height(x, z - 1) - self.height(x, z + 1);
        Vec3::new(fall_x, 2.0 * self.cell_metres, fall_z).normalize()
    }

    fn patch_bounds(&self, left: usize, top: usize) -> PatchBounds {
        let heights = || grid_points(PATCH_TEXELS + 1).map(|(x, z)| self.height(left + x, top + z));
        let slopes = grid_points(PATCH_TEXELS).map(|(x, z)| self.cell_slope(left + x, top + z));
        let twists = grid_points(PATCH_TEXELS).map(|(x, z)| self.cell_twist(left + x, top + z));
        PatchBounds {
            min_height: heights().fold(f32::MAX, f32::min),
            max_height: heights().fold(f32::MIN, f32::max),
            max_slope: slopes.fold(0.0, f32::max),
            max_twist_metres: twists.fold(0.0, f32::max),
            ..PatchBounds::default()
        }
    }

    fn cell_twist(&self, x: usize, z: usize) -> f32 {
        let one_diagonal = self.height(x, z) + self.height(x + 1, z + 1);
        (one_diagonal - self.height(x + 1, z) - self.height(x, z + 1)).abs() / 4.0
    }

    /// Returns an upper bound on the slope of the cell whose first corner is at (`x`, `z`).
    fn cell_slope(&self, x: usize, z: usize) -> f32 {
        let top_left = self.height(x, z);
        let top_right = self.height(x + 1, z);
        let bottom_left = self.height(x, z + 1);
        let bottom_right = self.height(x + 1, z + 1);
        let first_edges = Vec2::new(top_right - top_left, bottom_left - top_left);
        let last_edges = Vec2::new(bottom_right - bottom_left, bottom_right - top_right);
        first_edges.abs().max(last_edges.abs()).length() / self.cell_metres
    }
}

/// Lists every (x, z) of a square grid, row by row.
pub(super) fn grid_points(side: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..side).flat_map(move |z| (0..side).map(move |x| (x, z)))
}
