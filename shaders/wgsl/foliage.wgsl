// Tree crowns: cards that face the viewer, shaded as if each lobe were one soft sphere.
//
// A card's last two coordinates are its offset on that sphere. Its values are the lobe's place in
// its crown.
#include leaf_card
#include crown_shading

const SPRITE_TEXELS = 256.0;

@vertex
fn vertex(card: LeafVertex, prop: PropInstance) -> Varyings {
    let corner = place_card_corner(card, prop, false);
    let radii = card.radii_and_corner.xy * prop.position_and_scale.w;
    let axes = billboard_axes(normalize(globals.eye - corner.lobe_centre));
    let crown_offset = card.crown_offset_and_size.xyz;
    let is_broadleaf = u32(card.lobe_and_sprite.w) < SPRITE_NEEDLE_MASS;
    let point = CrownPoint(
        corner.position,
        corner.lobe_centre,
        min(radii.x, 1.3 * radii.y),
        (corner.on_lobe * axes).xy,
        seasonal_colour(card.colour_and_rotation.rgb, is_broadleaf, crown_offset.x, prop),
        corner.uv_and_sprite.z,
        2.0 * corner.half_size / SPRITE_TEXELS,
    );
    return light_crown(
        point,
        prop.rotation_sway_random.w,
        vec4f(corner.uv_and_sprite.xy, point.on_sphere),
        rotate_by_prop(prop, crown_offset) * axes,
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // Red is how much of a leaf is here, and green is a value that differs from leaf to leaf.
    let texel = sample_card(in, in.coordinates.xy).rg;
    let coverage = sharpen_coverage(texel.r);
    // Leaves drop out one by one before they can fill the view.
    let is_too_near = !IS_FAR && 1.0 / in.clip.w < 0.45 + 0.7 * texel.g;
    if coverage < in.up_cutoff_and_mip.z || is_too_near {
        discard;
    }

    let crown_offset = in.card_values_and_greying.xyz;
    let lobe_normal = sphere_normal(in.coordinates.zw);
    let bend = crown_offset * LEAF_NORMAL_OUTWARD_BEND + card_up(in) * LEAF_NORMAL_UPWARD_BEND;
    let leaf = LeafSurface(
        in.colour_and_snow.rgb,
        normalize(lobe_normal + bend),
        length(in.coordinates.zw),
        dot(lobe_normal, crown_offset),
        dot(lobe_normal, card_up(in)),
        texel.g - 0.5,
    );
    return vec4f(shade_leaf(in, leaf), coverage);
}
