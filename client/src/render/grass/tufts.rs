//! Lists the work of placing the grass.
//!
//! A near cell needs a thousand threads and a far one ten, so a workgroup to each cell would leave
//! most threads idle. Each cell in view is cut into tufts instead, and those are packed end to end.

use glam::{IVec2, Vec3};
use korok_shaders::{BLADE_CULL_RADIUS_METRES, BLADES_PER_TUFT, PATCH_CELLS};
use korok_shared::world::BEACH_TOP_METRES;

use super::Field;
use crate::render::{Shot, landscape::Maps, views::CAMERA};

/// The beach's frayed edge lets grass grow no lower than this, in metres.
const LOWEST_GRASS: f32 = BEACH_TOP_METRES as f32 - 0.75;

/// The tufts of those of `cells` that are in view, in the same order, as `grass_place.wgsl` reads
/// them.
pub(super) fn in_view(
    cells: &[IVec2],
    field: &Field,
    shot: &Shot,
    maps: &Maps,
) -> impl Iterator<Item = u32> {
    let count = |cell: IVec2| {
        let middle = field.cell_corner + (cell.as_vec2() + 0.5) * field.cell_metres;
        let patch = ((shot.origin.0 + middle.as_dvec2()) / f64::from(PATCH_CELLS)).floor();
        let relief = maps.relief(0, patch.as_i64vec2());
        let centre = Vec3::new(middle.x, (relief.lowest + relief.highest) / 2.0, middle.y);
        let half_size = Vec3::splat(field.cell_metres / 2.0).with_y(relief.highest - centre.y);
        let nearest = ((centre - shot.eye()).abs() - half_size)
            .max(Vec3::ZERO)
            .length();
        let is_wanted = relief.highest > LOWEST_GRASS
            && nearest < shot.preset.grass_metres
            && shot.views[CAMERA].sees(centre, half_size + BLADE_CULL_RADIUS_METRES);
        if is_wanted {
            field.ranks_at(nearest).div_ceil(BLADES_PER_TUFT)
        } else {
            0
        }
    };
    cells.iter().flat_map(move |&cell| {
        let place = u32::from_le_bytes([cell.x as u8, cell.y as u8, 0, 0]);
        (0..count(cell)).map(move |tuft| tuft << 16 | place)
    })
}
