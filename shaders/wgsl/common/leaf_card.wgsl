// Places the billboards ("cards") that a tree's crown is made of. Each lobe of the crown has one
// large card, its mass, and many small ones, its sprigs.
#include prop_instance

// One corner of one card, in the plant's own space.
struct LeafVertex {
    // The card's centre, and its rank: zero for the mass of a lobe, and up to one for the sprigs.
    @location(0) centre_and_rank: vec4f,
    // The centre of the card's lobe, and the card's layer of its texture.
    @location(1) lobe_and_sprite: vec4f,
    // The lobe's horizontal and vertical radii, and which corner of the card this is.
    @location(2) radii_and_corner: vec4f,
    // Where the lobe is in the crown, from -1 to 1, and half the side of a sprig.
    @location(3) crown_offset_and_size: vec4f,
    // The colour of the lobe, and the sprite's rotation in radians.
    @location(4) colour_and_rotation: vec4f,
}

// A corner of a card, placed in the world.
struct CardCorner {
    position: vec3f,
    lobe_centre: vec3f,
    // The point of the lobe that this corner is shaded as, if the lobe had a radius of one.
    on_lobe: vec3f,
    // The texture coordinates, and the layer of its texture.
    uv_and_sprite: vec3f,
    half_size: f32,
}

// Returns the fraction of its sprigs that a plant shows. The fraction falls to that of each level
// of detail by the distance where the level begins, so changing level does not pop.
fn sprig_fraction(prop: PropInstance) -> f32 {
    let distance = length(prop.position_and_scale.xyz - globals.eye);
    let lod_distance = distance / (globals.leaf_detail_metres * prop.position_and_scale.w);
    let thinned = mix(1.0, MIDDLE_LOD_LEAF_FRACTION, ease(1.0, LEAF_LOD_DISTANCES.x, lod_distance));
    return thinned * ease(LEAF_LOD_DISTANCES.y, LEAF_LOD_DISTANCES.x, lod_distance);
}

// A shadow is cast by the masses alone, flat and facing the light.
fn place_card_corner(card: LeafVertex, prop: PropInstance, is_shadow: bool) -> CardCorner {
    let scale = prop.position_and_scale.w;
    let gust = gust_strength(prop.position_and_scale.xyz);
    let lobe_centre = prop_to_world(prop, card.lobe_and_sprite.xyz, gust);
    let outward = rotate_by_prop(prop, card.centre_and_rank.xyz - card.lobe_and_sprite.xyz) * scale;
    let axes = billboard_axes(
        select(normalize(globals.eye - lobe_centre), globals.light_direction, is_shadow),
    );
    let radii = card.radii_and_corner.xy * scale;
    var corner = card.radii_and_corner.zw;
    let rank = card.centre_and_rank.w;
    let is_needles = u32(card.lobe_and_sprite.w) >= SPRITE_NEEDLE_MASS;
    let detail = select(sprig_fraction(prop), 0.0, is_shadow || IS_FAR);

    var on_card: vec3f;
    var half_size: f32;
    if is_shadow || IS_FAR || rank == 0.0 {
        // The mass grows to stand in for the sprigs as they shrink away.
        let outline = vec2f(radii.x, mix(radii.y, radii.x, axes[2].y * axes[2].y));
        let size = outline * mix(FAR_MASS_SCALE, 0.98, sqrt(detail));
        let dome = select(0.55 * radii.x * (1.0 - abs(corner.x)), 0.0, is_shadow);
        // A pine's tier is a cone, so its card tapers too, and leaves fewer pixels to discard.
        corner.x *= select(1.0, 0.66 - 0.58 * corner.y, is_needles);
        let rotation = card.colour_and_rotation.w;
        half_size = size.y;
        on_card = vec3f(rotate(corner, from_angle(rotation)) * size, dome);
    } else {
        let flutter = sin(globals.time_seconds * 3.4 + rank * 400.0) * (0.04 + 0.1 * gust);
        let droop = select(0.0, dot(outward, axes[0]) / radii.x, is_needles);
        // Sprigs shrink away round the back of their lobe too, where its mass hides them.
        let frontness = ease(-0.5, -0.2, dot(outward / radii.xyx, axes[2]));
        let growth = saturate((detail - rank) / (0.3 * detail + 1e-3)) * frontness;
        let rotation = from_angle(card.colour_and_rotation.w + flutter + droop);
        half_size = card.crown_offset_and_size.w * scale * growth;
        on_card = vec3f(rotate(corner, rotation) * half_size, 0.0);
    }
    let offset = axes * on_card;
    let position = lobe_centre + outward + offset;
    // A sprig is shaded almost evenly, which makes the edge of the light leafy.
    let on_lobe = (outward + offset * select(0.45, 1.0, rank == 0.0)) / radii.xyx;
    return CardCorner(
        position,
        lobe_centre,
        on_lobe,
        vec3f(corner * 0.5 + 0.5, card.lobe_and_sprite.w),
        half_size,
    );
}
