// Sea and lakes. The water knows its depth from the land's maps, so it needs no copy of the scene.
#include patches
#include shadow
#include light
#include air

// Each is a wave vector, in turns per `PATTERN_METRES`, a height in metres and a rate.
const WAVES = array(
    vec4f(140.0, 95.0, 0.07, 1.1),
    vec4f(-80.0, 310.0, 0.04, 1.5),
    vec4f(520.0, 130.0, 0.022, 1.9),
    vec4f(410.0, -760.0, 0.012, 2.6),
);

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) fog: vec4f,
    @location(2) unclouded: f32,
    @location(3) surf_phase: f32,
}

// The height of the waves in y, and their slopes in x and z.
fn waves(at: vec2f) -> vec3f {
    var sum = vec3f(0.0);
    var all = WAVES;
    for (var index = 0; index < 4; index++) {
        let wave = all[index];
        let vector = wave.xy * TAU / PATTERN_METRES;
        let phase = dot(vector, at) - wave.w * globals.seconds;
        sum += (level(vector) * cos(phase) + UP * sin(phase)) * wave.z;
    }
    return sum;
}

@vertex
fn vertex(square: Patch, @builtin(vertex_index) index: u32) -> Varyings {
    let bed = patch_point(square, index);
    let at = pattern(bed).xz;
    let surf_phase = globals.seconds * SURF_RATE + noise(at, 512.0).r * 14.0;
    let height = mix(0.13 * sin(surf_phase), waves(at).y, ease(-0.3, -2.5, bed.y));
    let position = vec3f(bed.x, height * ease(160.0, 60.0, length(bed.xz)), bed.z);
    return Varyings(project(position), position, fog_at(position), unclouded(position), surf_phase);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let footprint = sqrt(length(dpdx(in.position)) * length(dpdy(in.position)));
    let at = pattern(in.position).xz;
    let depth = max(in.position.y - surface_at(in.position.xz).height, 0.0);
    let to_eye = normalize(globals.eye - in.position);
    let drift = globals.wind_drift / 16.0;
    let swell = soft_noise(at + drift, 128.0, footprint);
    let ripple = soft_noise(at - drift, 16.0, footprint);
    let chop = (ripple.rg - 0.5) * 0.3 + (swell.rg - 0.5) * 0.16;
    let slope = waves(at).xz * ease(3.0, 0.3, footprint) + chop;
    let normal = normalize(UP - level(slope));
    let sunlit = min(unshadowed(in.position, UP), in.unclouded);
    let foam = foam(in, depth, swell, ripple, footprint);

    let body = mix(SHALLOWS_COLOUR, globals.water, ease(0.0, 1.0, 1.0 - exp(-depth / 3.6)));
    var colour = lit(body * (1.0 - 0.16 * foam.y), in.position, UP, 0.25 + 0.6 * sunlit);
    let mirrored = reflect(-to_eye, normal);
    let fresnel = 0.04 + 0.62 * pow(1.0 - saturate(abs(dot(normal, to_eye))), 6.0);
    let sky = sky_colour(vec3f(mirrored.x, abs(mirrored.y) + 0.03, mirrored.z));
    colour = mix(colour, sky, fresnel);
    colour += glitter(mirrored, ripple.a, swell.a) * sunlit;
    colour = mix(colour, lit(FOAM_COLOUR, in.position, UP, sunlit), foam.x);

    // Clear at the very edge, so that the shore has no rim.
    var opacity = max(1.0 - exp(-depth * (0.5 + 3.0 * fresnel)), foam.x) * ease(0.0, 0.02, depth);
    if globals.underwater * -to_eye.y > 0.0 {
        let daylit = lit(FOAM_COLOUR, in.position, UP, sunlit);
        colour = mix(murk(UP), daylit, 0.2 + 0.5 * foam.x + slope.x);
        opacity = mix(1.0, 0.5, ease(0.5, 0.8, -dot(normal, to_eye)));
    }
    return vec4f(fogged(colour, in.fog), 1.0) * opacity;
}

// How much white foam there is, and how much of its dark twin.
fn foam(in: Varyings, depth: f32, swell: vec4f, ripple: vec4f, footprint: f32) -> vec2f {
    let at = pattern(in.position).xz;
    let wobbled = at + (ripple.rg - 0.5) * 1.3 + (swell.rg - 0.5) * 9.0 + globals.wind_drift / 32.0;
    let web = soft_noise(wobbled, 32.0, footprint).b;
    let shadow_web = soft_noise(wobbled + vec2f(1.3, 1.9), 32.0, footprint).b;
    let patches = ease(0.44, 0.64, swell.r + 0.2 * ease(2.5, 0.3, depth));
    let open = ease(0.075, 0.03, web + 0.07 * (1.0 - patches)) * 0.55;

    let ragged = depth + (ripple.r - 0.5) * 0.3 * ease(0.0, 0.3, depth);
    let band = sin(ragged * 8.0 + in.surf_phase + 1.0) - 0.5 * web;
    let rolling = ease(0.55, 0.75, band) * ease(1.7, 0.4, depth) * 0.8;
    let lip = ease(0.11, 0.06, ragged + 0.07 * web);
    return vec2f(max(open, max(rolling, lip)), ease(0.14, 0.04, shadow_web));
}

// A road of light under the sun or the moon, broken into sparks.
fn glitter(mirrored: vec3f, fine: f32, coarse: f32) -> vec3f {
    let source = select(globals.moon, globals.sun, globals.sun.y > -0.05);
    let aim = saturate(dot(mirrored, source));
    let sparks = ease(0.62, 0.72, pow(aim, 60.0) * (0.35 + 0.5 * fine + 0.3 * coarse));
    return globals.light * (2.2 * sparks + 0.3 * pow(aim, 24.0));
}
