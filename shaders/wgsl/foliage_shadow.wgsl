// Draws tree crowns into the shadow maps.
#include leaf_card

// Where the noise is above this, sunlight gets through a crown.
const DAPPLE_THRESHOLD = 0.58;

struct ShadowVaryings {
    @builtin(position) clip: vec4f,
    @location(0) uv_and_sprite: vec3f,
    // This point is constant along the light's direction, so that some gaps go right through
    // several crowns.
    @location(1) dapple_point: vec2f,
}

@vertex
fn shadow_vertex(card: LeafVertex, prop: PropInstance) -> ShadowVaryings {
    let corner = place_card_corner(card, prop, true);
    let slant = globals.light_direction.xz / max(globals.light_direction.y, 0.5);
    let dapple_point = pattern_position(corner.position).xz - slant * corner.position.y;
    return ShadowVaryings(world_to_clip(corner.position), corner.uv_and_sprite, dapple_point);
}

@fragment
fn shadow_fragment(in: ShadowVaryings) {
    // Crowns are many masses deep, so one sample both frays the outline and opens the dapples.
    let grain = noise(in.dapple_point, 16.0);
    let on_card = in.uv_and_sprite.xy * 2.0 - 1.0;
    let conifer_distance = max(1.55 * abs(on_card.x) + on_card.y, -1.3 * on_card.y);
    let edge_distance = select(
        length(on_card),
        conifer_distance,
        in.uv_and_sprite.z + 0.5 > f32(SPRITE_NEEDLE_MASS),
    );
    if edge_distance > 0.72 + 0.28 * grain.a || grain.r > DAPPLE_THRESHOLD {
        discard;
    }
}
