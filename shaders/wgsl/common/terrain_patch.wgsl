// The square patches that terrain and water are drawn in, with geomorphing between levels of detail
// as in CDLOD (continuous distance-dependent level of detail).
//
// As a patch nears the range where a coarser one takes over, its odd vertices slide onto their even
// neighbours. By then it has become that coarser patch, so there is no crack and no pop.
#include clipmap

// The fraction of a level's range at which its patches start to morph.
const MORPH_START = 0.8;

struct PatchInstance {
    // The patch's corner, in whole metres from the camera's own whole metre, and its clipmap level.
    @location(0) corner_and_level: vec3f,
}

const PATCH_CORNERS = (PATCH_CELLS + 1u) * (PATCH_CELLS + 1u);

// The corners of the cells are numbered first, row by row, and then their centres.
fn patch_vertex(instance: PatchInstance, vertex: u32) -> vec3f {
    let is_centre = vertex >= PATCH_CORNERS;
    let index = vertex - select(0u, PATCH_CORNERS, is_centre);
    let row_length = PATCH_CELLS + u32(!is_centre);
    let grid = vec2u(index % row_length, index / row_length);
    // A cell's centre starts where feet would stand, and morphs onto the diagonal that a cell of
    // two triangles has.
    let distance = length(instance.corner_and_level.xy + vec2f(grid) - globals.camera_fraction);
    let off_diagonal_weight =
        0.25 * ease(SUBDIVIDED_RANGE_METRES - 1.5, MORPH_START * SUBDIVIDED_RANGE_METRES, distance);
    var point = vec3f(0.0);
    for (var corner = 0u; corner < select(1u, 4u, is_centre); corner++) {
        let offset = vec2u(corner & 1u, corner >> 1u);
        let weight = select(off_diagonal_weight, 0.5 - off_diagonal_weight, offset.x == offset.y);
        point += patch_corner(instance, grid + offset, 1u) * select(1.0, weight, is_centre);
    }
    return point;
}

// Places a corner of a mesh whose cells are each `stride` of the clipmap's wide.
fn patch_corner(instance: PatchInstance, grid: vec2u, stride: u32) -> vec3f {
    let level = u32(instance.corner_and_level.z);
    let cell_metres = f32(1u << level);
    // Positions stay whole numbers until the last moment, so that two patches agree on a shared
    // vertex to the bit.
    let whole_metres = instance.corner_and_level.xy + vec2f(grid) * cell_metres;
    let odd = vec2f(grid & vec2u(stride));
    let fine = whole_metres - globals.camera_fraction;
    let coarse = (whole_metres - odd * cell_metres) - globals.camera_fraction;

    let texel = vec2i(round(clipmap_coordinate(fine, level)));
    let fine_point = vec3f(fine.x, height_texel(texel, level), fine.y);
    let coarse_point = vec3f(coarse.x, height_texel(texel - vec2i(odd), level), coarse.y);
    let morph = ease(MORPH_START, 1.0, length(fine) / (globals.lod_range_cells * cell_metres));
    return select(mix(fine_point, coarse_point, morph), coarse_point, morph == 1.0);
}
