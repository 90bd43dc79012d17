// A blade that may be drawn: how the compute passes name it, and the tests that it must pass.
#include grass_field

struct Candidate {
    cell: vec2i,
    rank: u32,
    root: vec3f,
    distance: f32,
    // This falls from 1 to 0 as the thinning nears the blade's rank.
    growth: f32,
}

// `packed` has a signed byte each for the cell's x and z, and then the blade's rank.
fn unpack_candidate(packed: u32) -> Candidate {
    let cell = bitcast<vec2i>(vec2u(packed << 24u, packed << 16u)) >> vec2u(24u);
    let rank = packed >> 16u;
    let root_xz = blade_root_xz(cell, rank);
    let root = vec3f(root_xz.x, ground_height(root_xz), root_xz.y);
    let distance = length(root - globals.eye);
    // Shrinking follows the thinning alone, so that the nearest blades are all full grown.
    let kept = cell_area() * field.thinning / (distance * distance);
    return Candidate(cell, rank, root, distance, ease(1.0, 0.7, (f32(rank) + 0.5) / kept));
}

fn cell_area() -> f32 {
    return field.cell_metres * field.cell_metres;
}

fn is_in_frustum(centre: vec3f, radius: f32) -> bool {
    let offset = centre - globals.eye;
    let slopes = vec2f(length(globals.right), length(globals.up));
    let off_axis = abs(vec2f(dot(offset, globals.right), dot(offset, globals.up))) / slopes;
    let outside = off_axis - dot(offset, globals.forward) * slopes;
    return all(outside < radius * sqrt(1.0 + slopes * slopes));
}
