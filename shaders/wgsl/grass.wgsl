// Draws blades of grass. They are small enough to be lit at their vertices.
#include blade
#include air

@group(2) @binding(1) var<storage, read> blades: array<Blade>;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
}

// `side` is -1 or 1 on the blade's edges, and `along` is from 0 at the root to 1 at the tip.
fn blade_vertex(blade: Blade, side: f32, along: f32) -> Varyings {
    let across = level(unpack2x16float(blade.across));
    let half_width = 0.5 * unpack2x16float(blade.size).y * (1.0 - along * along);
    let position = spine(blade, along) + across * side * half_width;
    let to_eye = normalize(globals.eye - position);
    // All that tells a blade from the ground fades with distance.
    let nearness = ease(0.75 * globals.grass_metres, 2.0, length(globals.eye - position));

    let root = unpack4x8unorm(blade.colour).rgb;
    let sward = root * root;
    let shaded_foot = mix(sward * 0.42, DEEP_FOLIAGE_COLOUR, 0.4);
    let tip = mix(sward, GRASS_TIP_COLOUR, 0.42);
    let close_up = mix(mix(shaded_foot, sward, ease(0.1, 0.72, along)), tip, ease(0.5, 1.0, along));
    let albedo = mix(sward, close_up, nearness);

    // Either face is lit as the one towards the eye, and mostly as the ground is.
    let ground_normal = upward(unpack2x16float(blade.ground_normal));
    let face = normalize(cross(across, spine(blade, along + 0.1) - spine(blade, along)) + 1e-6);
    let normal = normalize(ground_normal + face * sign(dot(face, to_eye)) * 0.55 * nearness);
    let sunlit = blade_sunlit(blade, position);
    let sheen = pow(saturate(dot(normal, normalize(to_eye + globals.light_direction))), 28.0);
    let backlit = pow(saturate(-dot(to_eye, globals.light_direction)), 4.0);
    let gleam = (0.1 * sheen + 0.38 * backlit * tip) * along * along * nearness * sunlit;

    let colour = lit(albedo, position, ground_normal, sunlit) + gleam * globals.light;
    return Varyings(project(position), fogged(colour, position));
}

@vertex
fn curved_vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = index % BLADE_VERTICES;
    let along = f32(corner / 2u) / f32(BLADE_VERTICES / 2u);
    // The rows bunch towards the tip, where the blade bends.
    let bunched = along * (1.3 - 0.3 * along);
    return blade_vertex(blades[index / BLADE_VERTICES], f32(corner & 1u) * 2.0 - 1.0, bunched);
}

fn triangle_vertex(blade: Blade, corner: u32) -> Varyings {
    // A triangle needs a wider foot to cover as much as a curved blade does.
    return blade_vertex(blade, (f32(corner & 1u) * 2.0 - 1.0) * 1.3, f32(corner / 2u));
}

@vertex
fn flat_vertex(@builtin(vertex_index) index: u32) -> Varyings {
    return triangle_vertex(blades[index / 3u], index % 3u);
}

// The baseline: every blade of the field, as instanced cells, with none culled or thinned.
@vertex
fn every_vertex(@builtin(vertex_index) index: u32, @location(0) cell: vec2i) -> Varyings {
    let spot = blade_spot(cell, index / 3u);
    let root = vec3f(spot.x, ground_height(spot), spot.y);
    let blade = grow_blade(root, cell, index / 3u, 1.0, field.density);
    return triangle_vertex(blade, index % 3u);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // Multisampling can read a thin triangle's colour from beyond its edge.
    return vec4f(clamp(in.colour, vec3f(0.0), vec3f(1.5)), 1.0);
}
