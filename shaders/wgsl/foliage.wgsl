// Tree crowns: cards that face the viewer, shaded as if each lobe were one soft sphere.
//
// Near crowns are many cards deep, so a depth prepass (`foliage_depth.wgsl`) first finds the card
// that each pixel shows. Far crowns do their own alpha test, and sample shadows per vertex.
#include leaf_card
#include shadows
#include lighting
#include atmosphere

override IS_FAR: bool = false;

struct Varyings {
    @builtin(position) @invariant clip: vec4f,
    @location(0) uv_sprite_visibility: vec4f,
    // The offset from the lobe's centre, at right angles to the eye, as if the lobe had a radius of
    // one.
    @location(1) lobe_offset: vec3f,
    @location(2) fog: vec4f,
    @location(3) @interpolate(flat, either) lobe_and_radius: vec4f,
    @location(4) @interpolate(flat, either) crown_offset: vec3f,
    @location(5) @interpolate(flat, either) colour_and_glow: vec4f,
}

fn sphere_normal(lobe_offset: vec3f, to_eye: vec3f) -> vec3f {
    return normalize(lobe_offset + to_eye * sqrt(max(1.0 - dot(lobe_offset, lobe_offset), 0.02)));
}

// The shadow is sampled on the lobe's sunny side, where only other things can shade it.
// `leaf_random` shifts the sample a little, which frays the edge better than a blur would.
fn lobe_visibility(lobe_and_radius: vec4f, lobe_normal: vec3f, leaf_random: f32) -> f32 {
    let light = globals.light_direction;
    let offset = lobe_normal * (0.7 + 0.2 * leaf_random);
    let sunny_side = (offset + light * (1.05 - dot(offset, light))) * lobe_and_radius.w;
    return cheap_shadow_visibility(lobe_and_radius.xyz + sunny_side, vec3f(0.0), leaf_random);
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
    let radii = card.radii_and_corner.xy * prop.position_and_scale.w;
    let lobe_and_radius = vec4f(corner.lobe_centre, min(radii.x, 1.3 * radii.y));
    let to_eye = normalize(globals.eye - corner.lobe_centre);
    let lobe_offset = corner.on_lobe - to_eye * dot(corner.on_lobe, to_eye);
    var visibility = cloud_visibility(corner.lobe_centre);
    if IS_FAR {
        let lobe_normal = sphere_normal(lobe_offset, to_eye);
        visibility = min(
            visibility,
            lobe_visibility(lobe_and_radius, lobe_normal, prop.rotation_sway_random.w),
        );
    }
    let tint = mix(vec3f(0.86, 0.96, 1.08), vec3f(1.16, 1.05, 0.88), prop.rotation_sway_random.w);
    let pulse = sin(globals.time_seconds * 0.8 + prop.rotation_sway_random.w * 60.0);
    return Varyings(
        world_to_clip(corner.position),
        vec4f(corner.uv_and_sprite, visibility),
        lobe_offset,
        fog_at(corner.position),
        lobe_and_radius,
        rotate_by_prop(prop, card.crown_offset_and_size.xyz),
        vec4f(seasonal_colour(card, prop) * tint, globals.night * (0.75 + 0.25 * pulse)),
    );
}

@fragment
fn near_fragment(in: Varyings) -> @location(0) vec4f {
    return vec4f(shade_leaf(in, sample_leaf(in.uv_sprite_visibility.xyz).g), 1.0);
}

@fragment
fn far_fragment(in: Varyings) -> @location(0) vec4f {
    let leaf = sample_leaf(in.uv_sprite_visibility.xyz);
    let coverage = leaf_coverage(leaf);
    if coverage < globals.alpha_cutoff {
        discard;
    }
    return vec4f(shade_leaf(in, leaf.g), coverage);
}

// `leaf_random` is a number from 0 to 1 that differs from leaf to leaf.
fn shade_leaf(in: Varyings, leaf_random: f32) -> vec3f {
    let to_eye = normalize(globals.eye - in.lobe_and_radius.xyz);
    let lobe_normal = sphere_normal(in.lobe_offset, to_eye);
    let normal = normalize(lobe_normal + in.crown_offset * 0.7 + UP * 0.25);
    let rim = length(in.lobe_offset);

    var visibility = saturate(in.uv_sprite_visibility.w);
    if !IS_FAR {
        visibility = min(visibility, lobe_visibility(in.lobe_and_radius, lobe_normal, leaf_random));
    }
    let facing = dot(normal, globals.light_direction) + (leaf_random - 0.5) * 0.42;
    let towards_light = saturate(-dot(to_eye, globals.light_direction));
    let backlit = towards_light * towards_light * towards_light * ease(0.55, 1.0, rim);
    let tones = 0.72 * ease(0.1, 0.22, facing) + 0.28 * ease(0.62, 0.72, facing);
    let sunlit = max(tones, backlit) * visibility;

    let outwardness = normal.y + 0.4 * dot(lobe_normal, in.crown_offset);
    let exposure = ease(-0.75, 0.75, outwardness + (leaf_random - 0.5) * 0.6);
    let colour = in.colour_and_glow.rgb;
    // Blossom and autumn leaves would turn grey if they were mixed with the green of the depths.
    let redness = ease(0.8, 1.1, colour.r / colour.g);
    let depths = mix(DEEP_FOLIAGE_COLOUR, colour * vec3f(0.62, 0.34, 0.5), redness);
    let interior = mix(colour * 0.7, depths, 0.5);
    let snow = globals.snow * ease(0.1, 0.25, lobe_normal.y + (leaf_random - 0.5) * 0.7);
    let albedo = mix(mix(interior, colour, exposure), LYING_SNOW_COLOUR, snow)
        * (0.92 + 0.2 * leaf_random * (1.0 - snow));
    let shimmer = 0.07 * exposure * ease(0.2, 1.0, rim) + 0.55 * ease(0.8, 0.95, leaf_random);
    let glow = mix(SPIRIT_COLOUR, colour * 2.0, 0.3) * in.colour_and_glow.a * shimmer;
    let scattered = 0.06 + 0.2 * exposure * exposure;
    let position = in.lobe_and_radius.xyz + lobe_normal * in.lobe_and_radius.w;
    let lit = apply_lighting(albedo, position, normal, scattered + 0.8 * sunlit);
    return apply_fog(lit + glow, in.fog);
}
