// A far crown as an impostor: one card, with pictures of the crown that were baked from all round.
//
// The pictures hold normals, so the card is lit as the leaves would be. Its coordinates are in the
// two pictures that were taken nearest to the eye's bearing. Its first value is the weight of the
// second picture. Each plant's layer of the texture is a grid of pictures, and the assets crate's
// `plant/impostor.rs` says what their channels are.
#include crown_shading

// The pictures have no room for how far a leaf faces out of its crown, so this is the mean.
const MEAN_OUTWARDNESS = 0.42;

struct ImpostorVertex {
    // The middle of the card in the plant's own space, and its layer of the texture.
    @location(0) centre_and_layer: vec4f,
    @location(1) half_size_and_corner: vec4f,
    // The crown's mean colour, and 1 if its leaves are broad.
    @location(2) colour_and_is_broadleaf: vec4f,
}

fn picture_uv(picture: u32, corner: vec2f) -> vec2f {
    let cell = vec2u(picture, picture / IMPOSTOR_GRID_SIDE) % IMPOSTOR_GRID_SIDE;
    return (vec2f(cell) + 0.5 + 0.5 * corner) / f32(IMPOSTOR_GRID_SIDE);
}

@vertex
fn vertex(card: ImpostorVertex, prop: PropInstance) -> Varyings {
    let gust = gust_strength(prop.position_and_scale.xyz);
    let centre = prop_to_world(prop, card.centre_and_layer.xyz, gust);
    let axes = billboard_axes(normalize(globals.eye - centre));
    let half_size = card.half_size_and_corner.xy * prop.position_and_scale.w;
    let corner = card.half_size_and_corner.zw;
    let summer = card.colour_and_is_broadleaf;
    let point = CrownPoint(
        centre + axes * vec3f(corner * half_size, 0.0),
        centre,
        0.5 * (half_size.x + half_size.y),
        corner,
        seasonal_colour(summer.rgb, summer.a > 0.5, 0.0, prop),
        card.centre_and_layer.w,
        2.0 * max(half_size.x, half_size.y) / IMPOSTOR_TEXELS,
    );

    let to_eye = rotate(axes[2].xz, prop.rotation_sway_random.xy);
    let turns = atan2(to_eye.y, to_eye.x) / TAU + 1.0;
    let picture = turns * f32(IMPOSTOR_GRID_SIDE * IMPOSTOR_GRID_SIDE);
    return light_crown(
        point,
        prop.rotation_sway_random.w,
        vec4f(picture_uv(u32(picture), corner), picture_uv(u32(picture) + 1u, corner)),
        vec3f(ease(0.25, 0.75, fract(picture)), 0.0, 0.0),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let texel = mix(
        sample_card(in, in.coordinates.xy),
        sample_card(in, in.coordinates.zw),
        in.card_values_and_greying.x,
    );
    let coverage = sharpen_coverage(texel.r);
    if coverage < in.up_cutoff_and_mip.z {
        discard;
    }

    let normal = sphere_normal(texel.gb * 2.0 - 1.0);
    let leaf = LeafSurface(
        in.colour_and_snow.rgb * 2.0 * texel.a,
        normal,
        length(normal.xy),
        MEAN_OUTWARDNESS,
        dot(normal, card_up(in)) - LEAF_NORMAL_UPWARD_BEND,
        0.0,
    );
    return vec4f(shade_leaf(in, leaf), coverage);
}
