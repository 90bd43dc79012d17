// Crowns as depth alone: for the shadow maps, and ahead of shading the near ones.
#include card

// Where the noise is above this, sunlight gets through a crown.
const DAPPLE_FROM = 0.58;

struct Varyings {
    // `foliage.wgsl` must find exactly the same depth.
    @builtin(position) @invariant clip: vec4f,
    @location(0) uv_and_sprite_and_distance: vec4f,
}

struct Shadow {
    @builtin(position) clip: vec4f,
    @location(0) uv_and_sprite: vec3f,
    // Fixed across the light's direction, so that some gaps go right through several crowns.
    @location(1) dapple_at: vec2f,
}

@vertex
fn vertex(card: Card, prop: Prop) -> Varyings {
    let corner = place_corner(card, prop, false);
    let ahead = dot(corner.position - globals.eye, globals.forward);
    return Varyings(project(corner.position), vec4f(corner.uv_and_sprite, ahead));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let leaf = leaf_at(in.uv_and_sprite_and_distance.xyz);
    let coverage = coverage_of(leaf);
    // Leaves drop out one by one before they can fill the view.
    let too_near = in.uv_and_sprite_and_distance.w < 0.45 + 0.7 * leaf.g;
    if coverage < globals.edge_cutoff || too_near {
        discard;
    }
    return vec4f(coverage);
}

@vertex
fn shadow_vertex(card: Card, prop: Prop) -> Shadow {
    let corner = place_corner(card, prop, true);
    let slant = globals.light_direction.xz / max(globals.light_direction.y, 0.5);
    let dapple_at = pattern(corner.position).xz - slant * corner.position.y;
    return Shadow(project(corner.position), corner.uv_and_sprite, dapple_at);
}

@fragment
fn shadow_fragment(in: Shadow) {
    // Crowns are many masses deep, so one sample both frays the outline and opens the dapples.
    let grain = noise(in.dapple_at, 16.0);
    let at = in.uv_and_sprite.xy * 2.0 - 1.0;
    let tier = max(1.55 * abs(at.x) + at.y, -1.3 * at.y);
    let reach = select(length(at), tier, in.uv_and_sprite.z + 0.5 > f32(SPRITE_NEEDLE_MASS));
    if reach > 0.72 + 0.28 * grain.a || grain.r > DAPPLE_FROM {
        discard;
    }
}
