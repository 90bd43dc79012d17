//! The field of grass: a grid of cells fixed to the world, whose blades thin out with distance.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2};
use korok_shaders::FULL_GRASS_DENSITY;

use crate::render::{frame_context::FrameContext, preset::PresetParams};

/// A camera in the grass itself thins it as if from this far away.
const MIN_THINNING_METRES: f32 = 0.7;

/// `GrassField` in `common/grass_field.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GrassField {
    camera_cell: IVec2,
    /// The corner of the camera's cell, relative to the render origin.
    pub cell_corner: Vec2,
    pub cell_metres: f32,
    /// The full density, in blades per square metre.
    density: f32,
    /// At a distance d, at most `thinning / (d * d)` blades are kept on a square metre.
    thinning: f32,
    pub curved_range_metres: f32,
    pub tuft_count: u32,
    padding: [u32; 3],
}

impl GrassField {
    pub(super) fn new(preset: &PresetParams, cell_metres: f32) -> Self {
        Self {
            cell_metres,
            density: Self::full_density(preset),
            thinning: preset.grass_thinning,
            curved_range_metres: preset.curved_grass_range_metres,
            ..Self::zeroed()
        }
    }

    /// Returns the blades per square metre that put the preset's number within grass range.
    pub(super) fn full_density(preset: &PresetParams) -> f32 {
        preset.blades as f32 / (PI * preset.grass_range_metres.powi(2))
    }

    /// Moves the field to the camera, and thins it to the frame's share of grass.
    pub(super) fn update(&mut self, context: &FrameContext) {
        let origin = context.origin.xz;
        let cell_metres = f64::from(self.cell_metres);
        let cell = (origin / cell_metres).floor();
        self.camera_cell = cell.as_i64vec2().as_ivec2();
        self.cell_corner = (cell * cell_metres - origin).as_vec2();
        self.thinning = context.preset.grass_thinning * context.grass_share;
        self.curved_range_metres =
            context.preset.curved_grass_range_metres * context.grass_share.sqrt();
    }

    /// Lists the cells within range, as offsets from the camera's own, nearest first.
    pub(super) fn cells_within(&self, range_metres: f32) -> Vec<IVec2> {
        let radius_cells = range_metres / self.cell_metres;
        let limit = radius_cells as i32;
        let mut cells = Vec::new();
        for z in -limit..=limit {
            for x in -limit..=limit {
                let cell = IVec2::new(x, z);
                if cell.as_vec2().length() <= radius_cells {
                    cells.push(cell);
                }
            }
        }
        cells.sort_by_key(|cell| cell.length_squared());
        cells
    }

    /// Returns how many blades of a cell can be kept, if none is nearer than `distance_metres`.
    pub(super) fn max_blades_in_cell(&self, distance_metres: f32) -> u32 {
        let thinned = self.thinning / distance_metres.max(MIN_THINNING_METRES).powi(2);
        (self.density.min(thinned) * self.cell_metres.powi(2)).ceil() as u32
    }

    /// Returns the most blades that can be curved, looking all round.
    pub(super) fn max_curved_blades(&self) -> usize {
        let canopy = Self {
            density: self.density.min(FULL_GRASS_DENSITY),
            ..*self
        };
        canopy.max_blades_within(self.curved_range_metres)
    }

    /// Returns the most blades that can be kept within range, looking all round.
    pub(super) fn max_blades_within(&self, range_metres: f32) -> usize {
        // The density is full out to this radius. Beyond it, `thinning / d²` is integrated.
        let full_radius = (self.thinning / self.density).sqrt().min(range_metres);
        let at_full_density = PI * full_radius * full_radius * self.density;
        let thinned = TAU * self.thinning * (range_metres / full_radius).ln();
        // Each cell may round its number of blades up.
        let cells = PI * (range_metres / self.cell_metres + 2.0).powi(2);
        (at_full_density + thinned + cells) as usize
    }
}

#[cfg(test)]
mod tests {
    use korok_shaders::GrassPlacementShader;

    use super::*;
    use crate::render::gpu::layout_check::{assert_uniform_layout, rust_layout};

    #[test]
    fn the_grass_field_has_the_shaders_layout() {
        let layout = rust_layout!(GrassField {
            camera_cell,
            cell_corner,
            cell_metres,
            density,
            thinning,
            curved_range_metres,
            tuft_count,
        });
        assert_uniform_layout::<GrassPlacementShader>("GrassField", &layout);
    }
}
