// The sky behind everything.
//
// What is soft goes into a small texture, the backdrop, and the clouds are drawn over that: the
// baked lookup table, high cirrus cloud and the rainbow. What is sharp is added as the backdrop is
// scaled up: the sun, the moon and the stars. The backdrop takes in more than the camera does, so
// that it can be kept for a few frames while the camera turns.
#include atmosphere

override HAS_STARS: bool = true;

// Its alpha is how much the clouds hide.
@group(2) @binding(0) var backdrop: texture_2d<f32>;
// This projects a direction onto the backdrop, as the camera was when that was drawn.
@group(2) @binding(1) var<uniform> direction_to_backdrop: mat4x4f;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
    // The backdrop's texture coordinates, multiplied by the last component.
    @location(1) backdrop_uv: vec3f,
}

// These angular radii are in radians, and are all larger than life.
const SUN_RADIUS = 0.024;
const MOON_RADIUS = 0.034;
const STAR_RADIUS = 0.0018;

// Two triangles cover the screen, at the far plane.
fn screen_corner(index: u32) -> vec4f {
    return vec4f(quad_corner(index), 0.0, 1.0);
}

fn ray_through(ndc: vec2f) -> vec3f {
    return globals.forward + globals.right * ndc.x + globals.up * ndc.y;
}

@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let clip = screen_corner(index);
    return Varyings(clip, ray_through(clip.xy * SKY_BACKDROP_ZOOM_OUT), vec3f());
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let clip = screen_corner(index);
    let ray = ray_through(clip.xy);
    let projected = direction_to_backdrop * vec4f(ray, 0.0);
    let uv = projected.xy * vec2f(0.5, -0.5) + 0.5 * projected.w;
    return Varyings(clip, ray, vec3f(uv, projected.w));
}

@fragment
fn backdrop_fragment(in: Varyings) -> @location(0) vec4f {
    let direction = normalize(in.ray);
    if globals.underwater * (0.2 - direction.y) > 0.0 {
        return vec4f(underwater_colour(direction), 1.0);
    }
    let sky = mix(sky_colour(direction), globals.cloud_colour, cirrus_cover(direction));
    let angle = length(direction - globals.sun_direction);
    let glow = sunlight(direction) * (0.9 * exp(-angle * 24.0) + 0.16 * exp(-angle * 5.0));
    return vec4f(sky + rainbow_light(direction) + glow, 0.0);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let direction = normalize(in.ray);
    let angle = length(direction - globals.sun_direction);
    let disc = ease(SUN_RADIUS + globals.pixel_angle, SUN_RADIUS - globals.pixel_angle, angle);
    var light = 9.0 * disc * sunlight(direction);
    if HAS_STARS && globals.night * direction.y > 0.0 {
        let starlight = globals.night * (1.0 - max(globals.rain, 0.6 * globals.mist));
        light = add_moon(light + star_light(direction) * globals.night * starlight, direction);
    }
    let soft =
        textureSampleLevel(backdrop, clamp_sampler, in.backdrop_uv.xy / in.backdrop_uv.z, 0.0);
    return vec4f(soft.rgb + light * (1.0 - soft.a), 1.0);
}

// The colour of the sun and its glow, which end at the horizon.
fn sunlight(direction: vec3f) -> vec3f {
    return globals.sun_disc_colour * ease(0.0, 0.012, direction.y);
}

// The bow is centred opposite the sun, but never so low that it would be under the horizon.
fn rainbow_light(direction: vec3f) -> vec3f {
    let centre = normalize(horizontal(-normalize(globals.sun_direction.xz)) - UP * 0.25);
    let across = (0.76 - dot(direction, centre)) / 0.034;
    let bands = saturate(1.0 - abs(vec3f(across) - vec3f(0.55, 0.0, -0.55)) / 0.62);
    return bands * bands * vec3f(0.42, 0.24, 0.16) * globals.rainbow * ease(0.0, 0.12, direction.y);
}

fn cirrus_cover(direction: vec3f) -> f32 {
    let drift = globals.cloud_origin * 8.0 / CLOUD_FIELD_METRES;
    let point = direction.xz / (abs(direction.y) + 0.14) + drift;
    let broad = noise(point, 8.0);
    let streaks = noise(point * vec2f(1.0, 5.0) + broad.gr * 2.2, 4.0).g;
    let cover = ease(0.52, 0.8, broad.r) * ease(0.35, 0.75, streaks);
    return 0.17 * cover * ease(0.03, 0.25, direction.y);
}

fn add_moon(sky: vec3f, direction: vec3f) -> vec3f {
    let on_moon = direction * billboard_axes(globals.moon_direction) / MOON_RADIUS;
    let radius = length(direction - globals.moon_direction) / MOON_RADIUS;
    let edge = globals.pixel_angle / MOON_RADIUS;
    let seas = ease(0.42, 0.58, noise(on_moon.xy + 3.0, 7.0).r);
    let phase = mix(0.25, 1.0, ease(1.45, 1.1, length(on_moon.xy - vec2f(0.35, 0.2))));
    let face = vec3f(1.0, 1.0, 0.88) * (0.6 + 0.4 * seas) * phase;
    let halo = vec3f(0.05, 0.075, 0.12) * exp(-radius * 0.3);
    let visibility = globals.night * (1.0 - 0.9 * globals.rain) * ease(0.0, 0.03, direction.y);
    return sky + (halo + face * ease(1.0 + edge, 1.0 - edge, radius)) * visibility;
}

// Each cell of a lattice round the viewer holds at most one star.
fn star_light(direction: vec3f) -> vec3f {
    let cell = vec3i(floor(direction * 64.0));
    let random = random4(hash_cell(cell.xy) + bitcast<u32>(cell.z));
    let star = normalize(vec3f(cell) + 0.3 + 0.4 * random.xyz);
    // A star is never under a pixel wide, or it would flicker. It is dimmed to make up for that.
    let size = max(1.4 * globals.pixel_angle, STAR_RADIUS);
    let spot = ease(size, 0.0, length(direction - star)) * STAR_RADIUS / size;
    let twinkle = 0.8 + 0.2 * sin(globals.time_seconds * 2.3 + random.x * 90.0);
    let tint = mix(vec3f(0.65, 0.8, 1.0), vec3f(1.0, 0.9, 0.75), random.y);
    let band = dot(direction, vec3f(0.62, 0.3, 0.72));
    let milky_way = exp(-band * band * 30.0) * noise(direction.xz + direction.y, 3.0).r;
    let brightness = pow(random.w, 70.0) * 2.2 + pow(random.w, 14.0 - 14.0 * milky_way) * 0.2;
    let light = tint * spot * twinkle * brightness + vec3f(0.022, 0.024, 0.04) * milky_way;
    return light * ease(0.02, 0.25, direction.y);
}
