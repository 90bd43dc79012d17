// Tree crowns: cards that face the viewer, shaded as if each lobe were one soft sphere.
//
// A crown is many cards deep, so as much as can be is done per vertex: shadows, fog and the colours
// of the lights. A pixel only tests its leaf, and finds which way its part of the sphere faces.
#include leaf_card
#include shadows
#include lighting
#include atmosphere

@group(2) @binding(0) var sprites: texture_2d_array<f32>;

// Directions are along the card's own axes: to the right, up, and towards the eye.
struct Varyings {
    @builtin(position) clip: vec4f,
    // The offset from the lobe's centre is as if the lobe had a radius of one.
    @location(0) uv_and_lobe_offset: vec4f,
    // The light that is not the sun's, and how much of the sun's is left by shadows.
    @location(1) ambient_and_visibility: vec4f,
    @location(2) @interpolate(flat, either) sunlight_and_glow: vec4f,
    @location(3) @interpolate(flat, either) fog: vec4f,
    @location(4) @interpolate(flat, either) colour_and_snow: vec4f,
    @location(5) @interpolate(flat, either) light_direction_and_sprite: vec4f,
    // The lobe's place in its crown, and how much the shade pulls colours towards grey.
    @location(6) @interpolate(flat, either) crown_offset_and_greying: vec4f,
    // The world's up has no part along the card's right. Then comes the alpha test's threshold.
    @location(7) @interpolate(flat, either) up_and_cutoff: vec3f,
}

fn sphere_normal(lobe_offset: vec2f) -> vec3f {
    return normalize(vec3f(lobe_offset, sqrt(max(1.0 - dot(lobe_offset, lobe_offset), 0.02))));
}

// The shadow is sampled on the lobe's sunny side, where only other things can shade it.
fn lobe_visibility(centre: vec3f, radius: f32, lobe_normal: vec3f, random: f32) -> f32 {
    let light = globals.light_direction;
    let offset = lobe_normal * 0.8;
    let sunny_side = (offset + light * (1.05 - dot(offset, light))) * radius;
    return cheap_shadow_visibility(centre + sunny_side, vec3f(0.0), random);
}

// Each broadleaf plant turns one of the season's colours, and a few of its lobes turn the next.
fn seasonal_colour(card: LeafVertex, prop: PropInstance) -> vec3f {
    let summer = card.colour_and_rotation.rgb;
    let pick = fract(prop.rotation_sway_random.w * 37.0) * 3.0 + 0.3 * card.crown_offset_and_size.x;
    let turned = globals.crown_colours[u32(pick + 3.0) % 3u];
    let is_broadleaf = f32(u32(card.lobe_and_sprite.w) < SPRITE_NEEDLE_MASS);
    return mix(summer, turned.rgb * (0.62 + 0.75 * summer.g), turned.a * is_broadleaf);
}

@vertex
fn vertex(card: LeafVertex, prop: PropInstance) -> Varyings {
    let corner = place_card_corner(card, prop, false);
    let centre = corner.lobe_centre;
    let random = prop.rotation_sway_random.w;
    let radii = card.radii_and_corner.xy * prop.position_and_scale.w;
    let radius = min(radii.x, 1.3 * radii.y);
    let axes = billboard_axes(normalize(globals.eye - centre));
    let lobe_offset = (corner.on_lobe * axes).xy;
    let lobe_normal = axes * sphere_normal(lobe_offset);

    let shadow = lobe_visibility(centre, radius, lobe_normal, random);
    var ambient = globals.ambient_colour;
    if !IS_FAR {
        ambient += camera_light(centre + lobe_normal * radius, lobe_normal);
    }
    let tint = mix(vec3f(0.86, 0.96, 1.08), vec3f(1.16, 1.05, 0.88), random);
    let pulse = sin(globals.time_seconds * 0.8 + random * 60.0);
    return Varyings(
        world_to_clip(corner.position),
        vec4f(corner.uv_and_sprite.xy, lobe_offset),
        vec4f(ambient, min(shadow, cloud_visibility(centre))),
        vec4f(globals.light_colour, globals.night * (0.75 + 0.25 * pulse)),
        fog_at(centre),
        vec4f(seasonal_colour(card, prop) * tint, globals.snow),
        vec4f(globals.light_direction * axes, corner.uv_and_sprite.z),
        vec4f(rotate_by_prop(prop, card.crown_offset_and_size.xyz) * axes, shade_greying()),
        vec3f(axes[1].y, axes[2].y, globals.alpha_cutoff),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // Red is how much of a leaf is here, and green is a value that differs from leaf to leaf.
    let sprite = u32(in.light_direction_and_sprite.w + 0.5);
    let leaf = textureSample(sprites, clamp_sampler, in.uv_and_lobe_offset.xy, sprite).rg;
    // The edge is sharpened to one pixel, for the alpha test and for alpha to coverage.
    let coverage = saturate((leaf.r - 0.45) / max(fwidth(leaf.r), 1e-3) + 0.5);
    // Leaves drop out one by one before they can fill the view.
    let is_too_near = !IS_FAR && 1.0 / in.clip.w < 0.45 + 0.7 * leaf.g;
    if coverage < in.up_and_cutoff.z || is_too_near {
        discard;
    }
    return vec4f(shade_leaf(in, leaf.g - 0.5), coverage);
}

// `variety` is a number from -0.5 to 0.5 that differs from leaf to leaf.
fn shade_leaf(in: Varyings, variety: f32) -> vec3f {
    let up = vec3f(0.0, in.up_and_cutoff.xy);
    let light_direction = in.light_direction_and_sprite.xyz;
    let crown_offset = in.crown_offset_and_greying.xyz;
    let lobe_normal = sphere_normal(in.uv_and_lobe_offset.zw);
    let normal = normalize(lobe_normal + crown_offset * 0.7 + up * 0.25);
    let upness = dot(normal, up);
    let rim = length(in.uv_and_lobe_offset.zw);

    // Across the edge of a shadow, the leaves go dark one by one.
    let lit_share = saturate(in.ambient_and_visibility.w);
    let visibility = saturate(lit_share + 5.0 * variety * lit_share * (1.0 - lit_share));
    let facing = dot(normal, light_direction) + variety * 0.42;
    let towards_light = saturate(-light_direction.z);
    let backlit = towards_light * towards_light * towards_light * ease(0.55, 1.0, rim);
    let tones = 0.72 * ease(0.1, 0.22, facing) + 0.28 * ease(0.62, 0.72, facing);
    let sunlit = max(tones, backlit) * visibility;

    let exposure = ease(-0.75, 0.75, upness + 0.4 * dot(lobe_normal, crown_offset) + variety * 0.6);
    let colour = in.colour_and_snow.rgb;
    // Blossom and autumn leaves would turn grey if they were mixed with the green of the depths.
    let redness = ease(0.8, 1.1, colour.r / colour.g);
    let depths = mix(DEEP_FOLIAGE_COLOUR, colour * vec3f(0.62, 0.34, 0.5), redness);
    let interior = mix(colour * 0.7, depths, 0.5);
    let snow = in.colour_and_snow.a * ease(0.1, 0.25, dot(lobe_normal, up) + variety * 0.7);
    let albedo = mix(mix(interior, colour, exposure), LYING_SNOW_COLOUR, snow)
        * (0.92 + (0.2 * variety + 0.1) * (1.0 - snow));
    let shimmer = 0.07 * exposure * ease(0.2, 1.0, rim) + 0.55 * ease(0.3, 0.45, variety);
    let glow = mix(SPIRIT_COLOUR, colour * 2.0, 0.3) * in.sunlight_and_glow.a * shimmer;

    let scattered = 0.06 + 0.2 * exposure * exposure;
    let shade = shade_tone(albedo, upness, in.crown_offset_and_greying.w);
    let lit = shade * in.ambient_and_visibility.rgb
        + albedo * in.sunlight_and_glow.rgb * (scattered + 0.8 * sunlit);
    return apply_fog(lit + glow, in.fog);
}
