//! The index buffer that every patch is drawn with.
//!
//! Vertices are numbered as `common/terrain_patch.wgsl` expects: the corners of the cells, row by
//! row, and then their centres.

use std::ops::Range;

use korok_shaders::{PATCH_CELLS, WATER_CELL_STRIDE};

const CELL_COUNT: u32 = PATCH_CELLS * PATCH_CELLS;
const CORNERS_PER_ROW: u32 = PATCH_CELLS + 1;

/// The indices that draw each cell as two triangles.
pub(super) const PLAIN_INDICES: Range<u32> = 0..6 * CELL_COUNT;
/// The indices that draw each cell as four triangles round its centre.
///
/// Near patches that are twisted use these, which keep close to the bilinear surface that feet stand on.
pub(super) const SUBDIVIDED_INDICES: Range<u32> = 6 * CELL_COUNT..18 * CELL_COUNT;
/// The indices that draw the water's few, large cells.
pub(super) const WATER_INDICES: Range<u32> =
    SUBDIVIDED_INDICES.end..SUBDIVIDED_INDICES.end + 6 * CELL_COUNT / WATER_CELL_STRIDE.pow(2);

/// Returns the contents of the index buffer.
pub(super) fn indices() -> Vec<u32> {
    let mut indices = Vec::new();
    for cell in 0..CELL_COUNT {
        let [a, b, c, d] = cell_corners(cell, 1);
        indices.extend([a, b, c, a, c, d]);
    }
    for cell in 0..CELL_COUNT {
        let [a, b, c, d] = cell_corners(cell, 1);
        let centre = CORNERS_PER_ROW * CORNERS_PER_ROW + cell;
        indices.extend([a, b, centre, b, c, centre, c, d, centre, d, a, centre]);
    }
    for cell in 0..CELL_COUNT {
        let position = [cell % PATCH_CELLS, cell / PATCH_CELLS];
        if position.iter().all(|along| along % WATER_CELL_STRIDE == 0) {
            let [a, b, c, d] = cell_corners(cell, WATER_CELL_STRIDE);
            indices.extend([a, b, c, a, c, d]);
        }
    }
    indices
}

/// Returns the corners of a square that starts at a cell, anticlockwise from above.
fn cell_corners(cell: u32, side_cells: u32) -> [u32; 4] {
    let first = cell + cell / PATCH_CELLS;
    let next_row = first + side_cells * CORNERS_PER_ROW;
    [first, next_row, next_row + side_cells, first + side_cells]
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
            let error_metres = |corner: DVec2| {
                let steps = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE];
                let [a, b, c, d] = steps.map(|step| world.terrain().height(corner + step));
                let slope = DVec2::new(b + d - a - c, c + d - a - b) / 2.0;
                (a + d - b - c).abs() / 16.0 / slope.extend(1.0).length()
            };
            let worst = (0..200_000)
                .map(|index| error_metres(golden_spiral(index, 25.0).round()))
                .fold(0.0, f64::max);
            assert!(worst < 0.05, "{worst} on seed {seed}");
        }
    }
}
