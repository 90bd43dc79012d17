//! Lists the work of the compute pass that selects the grass.
//!
//! A near cell needs a thousand threads and a far one ten, so a workgroup for each cell would leave
//! most threads idle. Each cell in view is cut into small tufts instead, packed end to end.

use glam::{IVec2, Vec3};
use korok_shaders::{BLADE_CULL_RADIUS_METRES, BLADES_PER_TUFT, PATCH_CELLS};
use korok_shared::world::LAKE_SHORE_TOP_METRES;

use super::field::GrassField;
use crate::render::{frame_context::FrameContext, land::Clipmap, view::CAMERA_VIEW};

/// Grass grows no lower than this, even beside a lake.
const LOWEST_GRASS_METRES: f32 = LAKE_SHORE_TOP_METRES as f32;
/// A blade's rank is packed into 16 bits.
const MAX_BLADES_IN_CELL: u32 = 1 << 16;

/// Lists the tufts of those of `cells` that are in view, in the same order.
pub(super) fn visible(
    cells: &[IVec2],
    field: &GrassField,
    context: &FrameContext,
    clipmap: &Clipmap,
) -> Vec<u32> {
    let mut tufts = Vec::new();
    for &cell in cells {
        if let Some(distance) = distance_if_visible(cell, field, context, clipmap) {
            tufts.extend((0..tufts_in_cell(field, distance)).map(|tuft| pack(cell, tuft)));
        }
    }
    tufts
}

/// Returns the most tufts that `cells` can have, wherever the camera is in its own cell.
pub(super) fn max_count(cells: &[IVec2], field: &GrassField) -> usize {
    let max_in_cell = |cell: &IVec2| {
        let cells_between = (cell.abs() - 1).max(IVec2::ZERO);
        tufts_in_cell(field, cells_between.as_vec2().length() * field.cell_metres) as usize
    };
    cells.iter().map(max_in_cell).sum()
}

fn tufts_in_cell(field: &GrassField, distance_metres: f32) -> u32 {
    let blades = field.max_blades_in_cell(distance_metres);
    blades.min(MAX_BLADES_IN_CELL).div_ceil(BLADES_PER_TUFT)
}

/// Packs a tuft's first blade as `common/grass_candidate.wgsl` reads it.
fn pack(cell: IVec2, tuft: u32) -> u32 {
    (tuft * BLADES_PER_TUFT) << 16 | u32::from_le_bytes([cell.x as u8, cell.y as u8, 0, 0])
}

/// Returns the distance from the eye to a cell's bounding box, unless the cell shows no grass.
fn distance_if_visible(
    cell: IVec2,
    field: &GrassField,
    context: &FrameContext,
    clipmap: &Clipmap,
) -> Option<f32> {
    let centre_xz = field.cell_corner + (cell.as_vec2() + 0.5) * field.cell_metres;
    let patch = ((context.origin.xz + centre_xz.as_dvec2()) / f64::from(PATCH_CELLS)).floor();
    let bounds = clipmap.patch_bounds(0, patch.as_i64vec2());
    let centre_y = (bounds.min_height + bounds.max_height) / 2.0;
    let centre = Vec3::new(centre_xz.x, centre_y, centre_xz.y);
    let half_size = Vec3::splat(field.cell_metres / 2.0).with_y(bounds.max_height - centre_y);

    let to_box = ((centre - context.eye()).abs() - half_size).max(Vec3::ZERO);
    let distance = to_box.length();
    let is_visible = bounds.max_height > LOWEST_GRASS_METRES
        && distance < context.preset.grass_range_metres
        && context.views[CAMERA_VIEW].may_see_box(centre, half_size + BLADE_CULL_RADIUS_METRES);
    is_visible.then_some(distance)
}
