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
    // One soft level suits every cascade, since the shadow is blurred when it is read.
    let layer = u32(in.uv_and_sprite.z + 0.5);
    let leaf = textureSampleLevel(sprites, clamped, in.uv_and_sprite.xy, layer, 1.0);
    if leaf.r < 0.5 || noise(in.dapple_at, 16.0).r > DAPPLE_FROM {
        discard;
    }
}
