// Places the cards that a crown is made of: for each lobe, one mass and many sprigs.
#include props

@group(2) @binding(0) var sprites: texture_2d_array<f32>;

struct Card {
    // Its middle, and its rank: zero for the mass of a lobe, and up to one for the sprigs.
    @location(0) centre_and_rank: vec4f,
    // The middle of its lobe, and its layer of `sprites`.
    @location(1) lobe_and_sprite: vec4f,
    // The lobe's radii across and up, and which corner of the card this is.
    @location(2) radii_and_corner: vec4f,
    // Where the lobe is in the crown, from -1 to 1, and half the side of a sprig.
    @location(3) place_and_size: vec4f,
    // The colour of the lobe, and how far the picture is turned.
    @location(4) colour_and_twist: vec4f,
}

// A corner of a card, in its place.
struct Corner {
    position: vec3f,
    // The middle of its lobe.
    lobe: vec3f,
    // Where on the lobe it is to be shaded as, if the lobe had a radius of one.
    on_lobe: vec3f,
    // On its sprite, and that sprite's layer.
    uv_and_sprite: vec3f,
}

// The share of its sprigs that a plant shows. It reaches each level's share where that begins.
fn detail_of(prop: Prop) -> f32 {
    let distance = length(prop.position_and_scale.xyz - globals.eye);
    let remoteness = distance / (globals.leaf_metres * prop.position_and_scale.w);
    let thinned = mix(1.0, MIDDLE_LEAF_SHARE, ease(1.0, LEAF_LEVEL_DISTANCES.x, remoteness));
    return thinned * ease(LEAF_LEVEL_DISTANCES.y, LEAF_LEVEL_DISTANCES.x, remoteness);
}

// A shadow is cast by the masses alone, flat and facing the light.
fn place_corner(card: Card, prop: Prop, is_shadow: bool) -> Corner {
    let scale = prop.position_and_scale.w;
    let gust = gust(prop.position_and_scale.xyz);
    let lobe = placed(prop, card.lobe_and_sprite.xyz, gust);
    let outward = turned(prop, card.centre_and_rank.xyz - card.lobe_and_sprite.xyz) * scale;
    let axes = card_axes(select(normalize(globals.eye - lobe), globals.light_direction, is_shadow));
    let radii = card.radii_and_corner.xy * scale;
    let corner = card.radii_and_corner.zw;
    let rank = card.centre_and_rank.w;
    let is_needles = u32(card.lobe_and_sprite.w) >= SPRITE_NEEDLE_MASS;
    let detail = select(detail_of(prop), 0.0, is_shadow);

    var on_card: vec3f;
    if is_shadow || rank == 0.0 {
        // The mass grows to stand in for the sprigs as they go.
        let outline = vec2f(radii.x, mix(radii.y, radii.x, axes[2].y * axes[2].y));
        let size = outline * mix(1.25, 0.98, sqrt(detail));
        let dome = select(0.55 * radii.x * (1.0 - abs(corner.x)), 0.0, is_shadow);
        let twist = select(card.colour_and_twist.w * 9.0, 0.0, is_needles);
        on_card = vec3f(rotate(corner, from_angle(twist)) * size, dome);
    } else {
        let flutter = sin(globals.seconds * 3.4 + rank * 400.0) * (0.04 + 0.1 * gust);
        let droop = select(0.0, dot(outward, axes[0]) / radii.x, is_needles);
        let growth = saturate((detail - rank) / (0.3 * detail + 1e-3));
        let twist = from_angle(card.colour_and_twist.w + flutter + droop);
        on_card = vec3f(rotate(corner, twist) * card.place_and_size.w * scale * growth, 0.0);
    }
    let offset = axes * on_card;
    let position = lobe + outward + offset;
    // A sprig is shaded nearly as one, which makes the edge of the light leafy.
    let on_lobe = (outward + offset * select(0.45, 1.0, rank == 0.0)) / radii.xyx;
    return Corner(position, lobe, on_lobe, vec3f(corner * 0.5 + 0.5, card.lobe_and_sprite.w));
}

// Red is how much of a leaf is here, and green is a value that differs from leaf to leaf.
fn leaf_at(uv_and_sprite: vec3f) -> vec2f {
    return textureSample(sprites, clamped, uv_and_sprite.xy, u32(uv_and_sprite.z + 0.5)).rg;
}

// The same share with a sharp edge, from 0 to 1 across a pixel.
fn coverage_of(leaf: vec2f) -> f32 {
    return saturate((leaf.r - 0.45) / max(fwidth(leaf.r), 1e-3) + 0.5);
}
