// The square patches that terrain and water are drawn in.
//
// As a patch nears the range where a coarser one takes over, its odd vertices slide onto their
// even neighbours. By then it has become that coarser patch, so there is no crack and no pop.
#include maps

// The share of a level's range at which its patches start to turn coarse.
const MORPH_FROM = 0.8;

struct Patch {
    // Its corner in whole metres from the camera's own whole metre, and its map.
    @location(0) corner_and_map: vec3f,
}

const PATCH_CORNERS = (PATCH_CELLS + 1u) * (PATCH_CELLS + 1u);

// The corners of the cells are numbered first, row by row, and then their middles.
fn patch_point(square: Patch, vertex: u32) -> vec3f {
    let is_middle = vertex >= PATCH_CORNERS;
    let index = vertex - select(0u, PATCH_CORNERS, is_middle);
    let row = PATCH_CELLS + u32(!is_middle);
    let grid = vec2u(index % row, index / row);
    // A middle starts where feet would stand, and ends on the diagonal that a plain cell has.
    let distance = length(square.corner_and_map.xy + vec2f(grid) - globals.camera_fraction);
    let across = 0.25 * ease(QUARTERED_METRES - 1.5, MORPH_FROM * QUARTERED_METRES, distance);
    var point = vec3f(0.0);
    for (var corner = 0u; corner < select(1u, 4u, is_middle); corner++) {
        let step = vec2u(corner & 1u, corner >> 1u);
        let weight = select(across, 0.5 - across, step.x == step.y);
        point += patch_corner(square, grid + step) * select(1.0, weight, is_middle);
    }
    return point;
}

fn patch_corner(square: Patch, grid: vec2u) -> vec3f {
    let map = u32(square.corner_and_map.z);
    let cell = f32(1u << map);
    // Whole numbers until the last moment, so that two patches agree on a shared vertex to the bit.
    let whole = square.corner_and_map.xy + vec2f(grid) * cell;
    let odd = vec2f(grid & vec2u(1u));
    let fine = whole - globals.camera_fraction;
    let coarse = (whole - odd * cell) - globals.camera_fraction;

    let texel = vec2i(round(map_coordinate(fine, map)));
    let near = vec3f(fine.x, height_texel(texel, map), fine.y);
    let far = vec3f(coarse.x, height_texel(texel - vec2i(odd), map), coarse.y);
    let morph = ease(MORPH_FROM, 1.0, length(fine) / (globals.patch_range * cell));
    return select(mix(near, far, morph), far, morph == 1.0);
}
