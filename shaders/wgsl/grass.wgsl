// Draws blades of grass, which were lit when they were placed.
#include grass_field

@group(2) @binding(1) var<storage, read> blades: array<Blade>;

struct CellInstance {
    // The cell's offset from the camera's own.
    @location(0) cell: vec2i,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
}

// `side` is -1 or 1 on the blade's edges, and `along` is from 0 at the root to 1 at the tip.
fn blade_point(blade: Blade, side: f32, along: f32) -> vec4f {
    let half_width = 0.5 * unpack2x16float(blade.size).y * (1.0 - along * along);
    return world_to_clip(
        spine_point(blade, along) + horizontal(unpack2x16float(blade.across)) * side * half_width,
    );
}

// A triangle needs a wider foot to cover as much as a curved blade does.
fn triangle_point(blade: Blade, corner: u32) -> vec4f {
    return blade_point(blade, (f32(corner & 1u) * 2.0 - 1.0) * 1.3, f32(corner / 2u));
}

@vertex
fn curved_vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let blade = index / BLADE_VERTICES;
    let corner = index % BLADE_VERTICES;
    let clip = blade_point(blades[blade], f32(corner & 1u) * 2.0 - 1.0, BLADE_ROWS[corner / 2u]);
    return Varyings(clip, unpack_colour(blades[blade].colours[corner / 2u]));
}

@vertex
fn flat_vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let colour = unpack_colour(blades[index / 3u].colours[index % 3u / 2u * 3u]);
    return Varyings(triangle_point(blades[index / 3u], index % 3u), colour);
}

// The benchmark's baseline draws every blade of the field, as instanced cells, with none culled or
// thinned.
@vertex
fn baseline_vertex(@builtin(vertex_index) index: u32, instance: CellInstance) -> Varyings {
    let cell = instance.cell;
    let root_xz = blade_root_xz(cell, index / 3u);
    let root = vec3f(root_xz.x, ground_height(root_xz), root_xz.y);
    let unlit = build_blade(root, cell, index / 3u, 1.0, field.density);
    let along = f32(index % 3u / 2u);
    let colour = blade_colour(unlit, along, blade_sunlight(unlit, along));
    return Varyings(triangle_point(unlit.blade, index % 3u), colour);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // Multisampling can read a thin triangle's colour from beyond its edge.
    let colour = clamp(in.colour, vec3f(0.0), vec3f(MAX_BLADE_BRIGHTNESS));
    return grass_output(colour, in.clip);
}
