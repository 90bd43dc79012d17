// Sea and lakes. The water reads its depth from the land's clipmap, so it needs no copy of the
// scene. On a lake the waves and the surf die away, and the water mirrors the land.
#include terrain_patch
#include shadows
#include lighting
#include atmosphere

// This is false for the patches that are all lake.
override HAS_SURF: bool = true;

// Each wave has a wave vector in turns per `PATTERN_PERIOD_METRES`, a height in metres, and a rate
// in radians per second.
const WAVES = array(
    vec4f(140.0, 95.0, 0.07, 1.1),
    vec4f(-80.0, 310.0, 0.04, 1.5),
    vec4f(520.0, 130.0, 0.022, 1.9),
    vec4f(410.0, -760.0, 0.012, 2.6),
);

// How much of the sea's waves a lake has.
const LAKE_WAVE_SHARE = 0.14;

// The land and the clouds as the water mirrors them, flipped from left to right.
@group(2) @binding(0) var reflection: texture_2d<f32>;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) fog: vec4f,
    @location(2) cloud_visibility: f32,
    @location(3) surf_phase: f32,
}

// Returns a sine wave's height in y, and its slopes in x and z.
fn wave_at(point: vec2f, wave: vec4f) -> vec3f {
    let wave_vector = wave.xy * TAU / PATTERN_PERIOD_METRES;
    let phase = dot(wave_vector, point) - wave.w * globals.time_seconds;
    return (horizontal(wave_vector) * cos(phase) + UP * sin(phase)) * wave.z;
}

fn long_waves(point: vec2f) -> vec3f {
    return wave_at(point, WAVES[0]) + wave_at(point, WAVES[1]);
}

// These are too short for the mesh, so they only tilt the normal.
fn short_waves(point: vec2f) -> vec3f {
    return wave_at(point, WAVES[2]) + wave_at(point, WAVES[3]);
}

@vertex
fn vertex(instance: PatchInstance, @builtin(vertex_index) index: u32) -> Varyings {
    let grid = vec2u(index % (PATCH_CELLS + 1u), index / (PATCH_CELLS + 1u));
    let bed = patch_corner(instance, grid, WATER_CELL_STRIDE);
    let point = pattern_position(bed).xz;
    let surf_phase = globals.time_seconds * SURF_RATE + noise(point, 512.0).r * 14.0;
    let height = mix(0.13 * sin(surf_phase), long_waves(point).y, ease(-0.3, -2.5, bed.y));
    // Shelter is not known above the beach, so a corner that is up there keeps still.
    let is_by_water = ease(BEACH_TOP_METRES + 1.0, BEACH_TOP_METRES, bed.y);
    let roughness = mix(1.0, LAKE_WAVE_SHARE, features_at(bed.xz).g) * is_by_water;
    let position = vec3f(bed.x, height * roughness * ease(160.0, 60.0, length(bed.xz)), bed.z);
    return Varyings(
        world_to_clip(position),
        position,
        fog_at(position),
        cloud_visibility(position),
        surf_phase,
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let footprint = sqrt(length(dpdx(in.position)) * length(dpdy(in.position)));
    let point = pattern_position(in.position).xz;
    let depth = max(in.position.y - surface_at(in.position.xz).height, 0.0);
    var shelter = 1.0;
    if HAS_SURF {
        shelter = features_at(in.position.xz).g;
    }
    let to_eye = normalize(globals.eye - in.position);
    let drift = globals.wind_drift / 16.0;
    let swell = filtered_noise(point + drift, 128.0, footprint);
    let ripple = filtered_noise(point - drift, 16.0, footprint);
    let chop = (ripple.rg - 0.5) * 0.3 + (swell.rg - 0.5) * 0.16;
    // Rain and the odd breath of wind ruffle a lake.
    let ruffle = max(0.3 * ease(0.6, 0.75, swell.r), 0.6 * globals.rain);
    let roughness = mix(1.0, LAKE_WAVE_SHARE + ruffle, shelter);
    let waves = long_waves(point) + short_waves(point);
    let slope = (waves.xz * ease(3.0, 0.3, footprint) + chop) * roughness;
    let normal = normalize(UP - horizontal(slope));
    var sunlit = in.cloud_visibility;
    if !IS_FAR {
        sunlit = min(sunlit, shadow_visibility(in.position, UP));
    }
    var foam = vec2f(0.3 * ease(0.05, 0.02, depth), 0.0);
    if HAS_SURF && shelter < 0.99 {
        foam = mix(foam_amount(in, depth, swell, ripple, footprint), foam, shelter);
    }

    let sea_colour =
        mix(SHALLOWS_COLOUR, globals.water_colour, ease(0.0, 1.0, 1.0 - exp(-depth / 3.6)));
    let water_colour = mix(sea_colour, LAKE_COLOUR, 0.75 * shelter);
    var colour =
        apply_lighting(water_colour * (1.0 - 0.16 * foam.y), in.position, UP, 0.25 + 0.6 * sunlit);
    let reflected = reflect(-to_eye, normal);
    let grazing = 1.0 - saturate(abs(dot(normal, to_eye)));
    let cubed = grazing * grazing * grazing;
    let fresnel = mix(0.04 + 0.62 * cubed * cubed, 0.14 + 0.78 * cubed, shelter);
    var mirrored = sky_colour(vec3f(reflected.x, abs(reflected.y) + 0.03, reflected.z));
    if shelter * globals.reflection_strength > 0.0 {
        let land = sample_reflection(in.position, slope) * shelter * globals.reflection_strength;
        mirrored = mirrored * (1.0 - land.a) + land.rgb;
    }
    colour = mix(colour, mirrored, fresnel);
    colour += sun_glitter(reflected, ripple.a, swell.a) * sunlit;
    colour = mix(colour, apply_lighting(FOAM_COLOUR, in.position, UP, sunlit), foam.x);

    // The water is clear at the very edge, so that the shore has no rim.
    var opacity = max(1.0 - exp(-depth * (0.5 + 3.0 * fresnel)), foam.x) * ease(0.0, 0.02, depth);
    if globals.underwater * -to_eye.y > 0.0 {
        let daylit = apply_lighting(FOAM_COLOUR, in.position, UP, sunlit);
        colour = mix(underwater_colour(UP), daylit, 0.2 + 0.5 * foam.x + slope.x);
        opacity = mix(1.0, 0.5, ease(0.5, 0.8, -dot(normal, to_eye)));
    }
    return vec4f(apply_fog(colour, in.fog), 1.0) * opacity;
}

// Ripples smear a reflection mostly up and down.
fn sample_reflection(position: vec3f, slope: vec2f) -> vec4f {
    let clip = world_to_clip(horizontal(position.xz));
    let uv = 0.5 - 0.5 * clip.xy / clip.w + slope * vec2f(0.12, 0.3);
    return textureSampleLevel(reflection, clamp_sampler, uv, 0.0);
}

// Returns the amount of white foam in x, and in y that of the dark, offset copy under it.
fn foam_amount(in: Varyings, depth: f32, swell: vec4f, ripple: vec4f, footprint: f32) -> vec2f {
    let point = pattern_position(in.position).xz;
    let wobbled =
        point + (ripple.rg - 0.5) * 1.3 + (swell.rg - 0.5) * 9.0 + globals.wind_drift / 32.0;
    let web = filtered_noise(wobbled, 32.0, footprint).b;
    let shadow_web = filtered_noise(wobbled + vec2f(1.3, 1.9), 32.0, footprint).b;
    let patches = ease(0.44, 0.64, swell.r + 0.2 * ease(2.5, 0.3, depth));
    let open_water = ease(0.075, 0.03, web + 0.07 * (1.0 - patches)) * 0.55;

    let ragged = depth + (ripple.r - 0.5) * 0.3 * ease(0.0, 0.3, depth);
    let band = sin(ragged * 8.0 + in.surf_phase + 1.0) - 0.5 * web;
    let rolling = ease(0.55, 0.75, band) * ease(1.7, 0.4, depth) * 0.8;
    let lip = ease(0.11, 0.06, ragged + 0.07 * web);
    return vec2f(max(open_water, max(rolling, lip)), ease(0.14, 0.04, shadow_web));
}

// The specular path under the sun or the moon, broken into sparks.
fn sun_glitter(reflected: vec3f, fine: f32, coarse: f32) -> vec3f {
    let source =
        select(globals.moon_direction, globals.sun_direction, globals.sun_direction.y > -0.05);
    let aim = saturate(dot(reflected, source));
    let lobe = pow(aim, 12.0);
    let sheen = lobe * lobe;
    let sparks = ease(0.62, 0.72, sheen * sheen * lobe * (0.35 + 0.5 * fine + 0.3 * coarse));
    return globals.light_colour * (2.2 * sparks + 0.3 * sheen);
}
