// Crowns: cards that face the viewer, shaded as if each lobe were one soft ball.
#include props
#include shadow
#include light
#include air

@group(2) @binding(0) var sprites: texture_2d_array<f32>;

// Where the noise is above this, sunlight gets through a crown.
const DAPPLE_FROM = 0.58;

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

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    // Where on the lobe this is, as if the lobe had a radius of one.
    @location(2) on_lobe: vec3f,
    @location(3) @interpolate(flat, either) lobe_and_radius: vec4f,
    @location(4) @interpolate(flat, either) place_and_sprite: vec4f,
    @location(5) @interpolate(flat, either) colour_and_glow: vec4f,
    @location(6) fog: vec4f,
}

// The share of its sprigs that a plant shows. It reaches each level's share where that begins.
fn detail_of(prop: Prop) -> f32 {
    let distance = length(prop.position_and_scale.xyz - globals.eye);
    let remoteness = distance / (globals.leaf_metres * prop.position_and_scale.w);
    let thinned = mix(1.0, MIDDLE_LEAF_SHARE, ease(1.0, LEAF_LEVEL_DISTANCES.x, remoteness));
    return thinned * ease(LEAF_LEVEL_DISTANCES.y, LEAF_LEVEL_DISTANCES.x, remoteness);
}

fn card_vertex(card: Card, prop: Prop, is_shadow: bool) -> Varyings {
    let scale = prop.position_and_scale.w;
    let gust = gust(prop.position_and_scale.xyz);
    let lobe = placed(prop, card.lobe_and_sprite.xyz, gust);
    let outward = turned(prop, card.centre_and_rank.xyz - card.lobe_and_sprite.xyz) * scale;
    let axes = card_axes(select(normalize(globals.eye - lobe), globals.light_direction, is_shadow));
    let radii = card.radii_and_corner.xy * scale;
    let corner = card.radii_and_corner.zw;
    let rank = card.centre_and_rank.w;
    let is_needles = u32(card.lobe_and_sprite.w) >= SPRITE_NEEDLE_MASS;
    let detail = detail_of(prop);

    var on_card: vec3f;
    if rank == 0.0 {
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
    let tint = mix(vec3f(0.86, 0.96, 1.08), vec3f(1.16, 1.05, 0.88), prop.turn_sway_whim.w);
    let throb = sin(globals.seconds * 0.8 + prop.turn_sway_whim.w * 60.0);
    let glow = globals.night * (0.75 + 0.25 * throb);
    return Varyings(
        project(position),
        position,
        corner * 0.5 + 0.5,
        on_lobe,
        vec4f(lobe, min(radii.x, 1.3 * radii.y)),
        vec4f(turned(prop, card.place_and_size.xyz), card.lobe_and_sprite.w),
        vec4f(card.colour_and_twist.rgb * tint, glow),
        fog_at(position),
    );
}

@vertex
fn vertex(card: Card, prop: Prop) -> Varyings {
    return card_vertex(card, prop, false);
}

@vertex
fn shadow_vertex(card: Card, prop: Prop) -> Varyings {
    return card_vertex(card, prop, true);
}

fn leaf_at(in: Varyings) -> vec2f {
    return textureSample(sprites, clamped, in.uv, u32(in.place_and_sprite.w)).rg;
}

@fragment
fn shadow_fragment(in: Varyings) {
    // Gaps fixed across the light's direction, so that some go right through several crowns.
    let slant = globals.light_direction.xz / max(globals.light_direction.y, 0.5);
    let across = pattern(in.position).xz - slant * in.position.y;
    if leaf_at(in).r < 0.5 || noise(across, 16.0).r > DAPPLE_FROM {
        discard;
    }
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let leaf = leaf_at(in);
    let sharpened = (leaf.r - 0.45) / max(fwidth(leaf.r), 1e-3) + 0.5;
    // Leaves drop out one by one before they can fill the view.
    let too_near = length(in.position - globals.eye) < 0.5 + 0.8 * leaf.g;
    if sharpened < globals.edge_cutoff || too_near {
        discard;
    }
    let to_eye = normalize(globals.eye - in.lobe_and_radius.xyz);
    let aside = in.on_lobe - to_eye * dot(in.on_lobe, to_eye);
    let on_ball = normalize(aside + to_eye * sqrt(max(1.0 - dot(aside, aside), 0.02)));
    let place = in.place_and_sprite.xyz;
    let normal = normalize(on_ball + place * 0.7 + UP * 0.25);

    // The shadow is looked up on the lobe's sunny side, where only other things can shade it.
    let light = globals.light_direction;
    let sunny_side = on_ball * 0.8 + light * (1.05 - 0.8 * dot(on_ball, light));
    let open = daylight(in.lobe_and_radius.xyz + sunny_side * in.lobe_and_radius.w, vec3f(0.0));
    let facing = dot(normal, globals.light_direction) + (leaf.g - 0.5) * 0.42;
    let backlit = pow(saturate(-dot(to_eye, light)), 3.0) * ease(0.55, 1.0, length(aside));
    let tones = 0.72 * ease(0.1, 0.22, facing) + 0.28 * ease(0.62, 0.72, facing);
    let sunlit = max(tones, backlit) * open;

    let exposure = ease(-0.75, 0.75, normal.y + 0.4 * dot(on_ball, place) + (leaf.g - 0.5) * 0.6);
    let colour = in.colour_and_glow.rgb;
    let interior = mix(colour * 0.7, DEEP_FOLIAGE_COLOUR, 0.5);
    let albedo = mix(interior, colour, exposure) * (0.92 + 0.2 * leaf.g);
    let shimmer = 0.07 * exposure * ease(0.2, 1.0, length(aside)) + 0.55 * ease(0.8, 0.95, leaf.g);
    let glow = mix(SPIRIT_COLOUR, colour * 2.0, 0.3) * in.colour_and_glow.a * shimmer;
    let scattered = 0.06 + 0.2 * exposure * exposure;
    let shaded = lit(albedo, in.position, normal, scattered + 0.8 * sunlit) + glow;
    return vec4f(mix(shaded, in.fog.rgb, saturate(in.fog.a)), saturate(sharpened));
}
