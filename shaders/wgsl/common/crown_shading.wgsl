// Lights a tree's crown as a few soft spheres, for its leaf cards and for its impostor alike.
//
// A crown is many cards deep, so as much as can be is done per vertex: shadows, fog and the colours
// of the lights. A pixel only tests its leaf, and finds which way its part of the sphere faces.
#include prop_instance
#include shadows
#include lighting
#include atmosphere

@group(2) @binding(0) var card_textures: texture_2d_array<f32>;

// Directions are along the card's own axes: to the right, up, and towards the eye.
struct Varyings {
    @builtin(position) clip: vec4f,
    // The texture coordinates, and then two more that depend on the kind of card.
    @location(0) coordinates: vec4f,
    // The light that is not the sun's, and how much of the sun's is left by shadows.
    @location(1) ambient_and_visibility: vec4f,
    @location(2) @interpolate(flat, either) sunlight_and_glow: vec4f,
    @location(3) @interpolate(flat, either) fog: vec4f,
    @location(4) @interpolate(flat, either) colour_and_snow: vec4f,
    @location(5) @interpolate(flat, either) light_direction_and_layer: vec4f,
    // Three numbers that depend on the kind of card, and how much shade pulls colours towards grey.
    @location(6) @interpolate(flat, either) card_values_and_greying: vec4f,
    // The world's up has no part along the card's right. Then come the alpha test's threshold, and
    // the mip level, which is the same all over a card that faces the eye.
    @location(7) @interpolate(flat, either) up_cutoff_and_mip: vec4f,
}

// A corner of a card, and the sphere that it is lit as a part of.
struct CrownPoint {
    position: vec3f,
    centre: vec3f,
    radius: f32,
    // The offset from the centre along the card's axes, as if the sphere had a radius of one.
    on_sphere: vec2f,
    colour: vec3f,
    // The card's layer of its texture.
    layer: f32,
    // The size of a texel of that texture, on the card.
    texel_metres: f32,
}

// What one pixel shows of a crown.
struct LeafSurface {
    colour: vec3f,
    normal: vec3f,
    // This goes from 0 in the middle of a lobe to 1 on its outline.
    rim: f32,
    // How far the lobe's surface faces out of the crown, and how far it faces up, from -1 to 1.
    outwardness: f32,
    lobe_upness: f32,
    // A number from -0.5 to 0.5 that differs from leaf to leaf.
    variety: f32,
}

fn sphere_normal(offset: vec2f) -> vec3f {
    return normalize(vec3f(offset, sqrt(max(1.0 - dot(offset, offset), 0.02))));
}

// The shadow is sampled on the sphere's sunny side, where only other things can shade it.
fn sphere_visibility(centre: vec3f, radius: f32, normal: vec3f, random: f32) -> f32 {
    let light = globals.light_direction;
    let offset = normal * 0.8;
    let sunny_side = (offset + light * (1.05 - dot(offset, light))) * radius;
    return cheap_shadow_visibility(centre + sunny_side, vec3f(0.0), random);
}

// Each broadleaf plant turns one of the season's colours, and a few of its lobes turn the next.
// `side` is where the lobe is across the crown, from -1 to 1.
fn seasonal_colour(summer: vec3f, is_broadleaf: bool, side: f32, prop: PropInstance) -> vec3f {
    let pick = fract(prop.rotation_sway_random.w * 37.0) * 3.0 + 0.3 * side;
    let turned = globals.crown_colours[u32(pick + 3.0) % 3u];
    return mix(summer, turned.rgb * (0.62 + 0.75 * summer.g), turned.a * f32(is_broadleaf));
}

// Lights a corner of a card, and passes on its `coordinates` and `card_values`.
fn light_crown(point: CrownPoint, random: f32, coordinates: vec4f, card_values: vec3f) -> Varyings {
    let axes = billboard_axes(normalize(globals.eye - point.centre));
    let normal = axes * sphere_normal(point.on_sphere);
    let shadow = sphere_visibility(point.centre, point.radius, normal, random);
    var ambient = globals.ambient_colour;
    if !IS_FAR {
        ambient += camera_light(point.centre + normal * point.radius, normal);
    }
    let tint = mix(vec3f(0.86, 0.96, 1.08), vec3f(1.16, 1.05, 0.88), random);
    let pulse = sin(globals.time_seconds * 0.8 + random * 60.0);
    let depth = dot(point.centre - globals.eye, globals.forward);
    let mip = mip_level(globals.pixel_angle * depth / max(point.texel_metres, 1e-5));
    return Varyings(
        world_to_clip(point.position),
        coordinates,
        vec4f(ambient, min(shadow, cloud_visibility(point.centre))),
        vec4f(globals.light_colour, globals.night * (0.75 + 0.25 * pulse)),
        fog_at(point.centre),
        vec4f(point.colour * tint, globals.snow),
        vec4f(globals.light_direction * axes, point.layer),
        vec4f(card_values, shade_greying()),
        vec4f(axes[1].y, axes[2].y, globals.alpha_cutoff, mip),
    );
}

fn sample_card(in: Varyings, uv: vec2f) -> vec4f {
    let layer = u32(in.light_direction_and_layer.w + 0.5);
    return textureSampleLevel(card_textures, clamp_sampler, uv, layer, in.up_cutoff_and_mip.w);
}

fn card_up(in: Varyings) -> vec3f {
    return vec3f(0.0, in.up_cutoff_and_mip.xy);
}

// Sharpens the edge of a leaf to one pixel, for the alpha test and for alpha to coverage.
fn sharpen_coverage(coverage: f32) -> f32 {
    return saturate((coverage - LEAF_EDGE_COVERAGE) / max(fwidth(coverage), 1e-3) + 0.5);
}

fn shade_leaf(in: Varyings, leaf: LeafSurface) -> vec3f {
    let light_direction = in.light_direction_and_layer.xyz;
    let upness = dot(leaf.normal, card_up(in));
    let variety = leaf.variety;

    // Across the edge of a shadow, the leaves go dark one by one.
    let lit_share = saturate(in.ambient_and_visibility.w);
    let visibility = saturate(lit_share + 5.0 * variety * lit_share * (1.0 - lit_share));
    let facing = dot(leaf.normal, light_direction) + variety * 0.42;
    let towards_light = saturate(-light_direction.z);
    let backlit = towards_light * towards_light * towards_light * ease(0.55, 1.0, leaf.rim);
    let tones = 0.72 * ease(0.1, 0.22, facing) + 0.28 * ease(0.62, 0.72, facing);
    let sunlit = max(tones, backlit) * visibility;

    let exposure = ease(-0.75, 0.75, upness + 0.4 * leaf.outwardness + variety * 0.6);
    let colour = leaf.colour;
    // Blossom and autumn leaves would turn grey if they were mixed with the green of the depths.
    let redness = ease(0.8, 1.1, colour.r / colour.g);
    let depths = mix(DEEP_FOLIAGE_COLOUR, colour * vec3f(0.62, 0.34, 0.5), redness);
    let interior = mix(colour * 0.7, depths, 0.5);
    let snow = in.colour_and_snow.a * ease(0.1, 0.25, leaf.lobe_upness + variety * 0.7);
    let albedo = mix(mix(interior, colour, exposure), LYING_SNOW_COLOUR, snow)
        * (0.92 + (0.2 * variety + 0.1) * (1.0 - snow));
    let shimmer = 0.07 * exposure * ease(0.2, 1.0, leaf.rim) + 0.55 * ease(0.3, 0.45, variety);
    let glow = mix(SPIRIT_COLOUR, colour * 2.0, 0.3) * in.sunlight_and_glow.a * shimmer;

    let scattered = 0.06 + 0.2 * exposure * exposure;
    let shade = shade_tone(albedo, upness, in.card_values_and_greying.w);
    let lit = shade * in.ambient_and_visibility.rgb
        + albedo * in.sunlight_and_glow.rgb * (scattered + 0.8 * sunlit);
    return apply_fog(lit + glow, in.fog);
}
