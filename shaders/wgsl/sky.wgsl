// The sky behind everything: the baked table, high wisps of cloud, sun, moon and stars.
#include screen
#include air

override HAS_STARS: bool = true;

// In radians, all larger than life.
const SUN_RADIUS = 0.024;
const MOON_RADIUS = 0.034;
const STAR_RADIUS = 0.0018;

@fragment
fn fragment(in: Screen) -> @location(0) vec4f {
    let across = vec2f(in.uv.x * 2.0 - 1.0, 1.0 - in.uv.y * 2.0);
    let direction = normalize(globals.forward + globals.right * across.x + globals.up * across.y);
    if globals.underwater * (0.2 - direction.y) > 0.0 {
        return vec4f(murk(direction), 1.0);
    }
    var colour = sky_colour(direction);
    if HAS_STARS && globals.night * direction.y > 0.0 {
        colour = with_moon(colour + stars(direction) * globals.night * globals.night, direction);
    }
    colour = mix(colour, globals.cloud, wisps(direction));
    return vec4f(colour + sun(direction) * ease(0.0, 0.012, direction.y), 1.0);
}

fn sun(direction: vec3f) -> vec3f {
    let angle = length(direction - globals.sun);
    let disc = ease(SUN_RADIUS + globals.pixel_angle, SUN_RADIUS - globals.pixel_angle, angle);
    return globals.sun_disc * (9.0 * disc + 0.9 * exp(-angle * 24.0) + 0.16 * exp(-angle * 5.0));
}

fn wisps(direction: vec3f) -> f32 {
    let drift = globals.cloud_origin * 8.0 / CLOUD_FIELD_METRES;
    let at = direction.xz / (abs(direction.y) + 0.14) + drift;
    let broad = noise(at, 8.0);
    let streaks = noise(at * vec2f(1.0, 5.0) + broad.gr * 2.2, 4.0).g;
    let cover = ease(0.52, 0.8, broad.r) * ease(0.35, 0.75, streaks);
    return 0.17 * cover * ease(0.03, 0.25, direction.y);
}

fn with_moon(sky: vec3f, direction: vec3f) -> vec3f {
    let on_moon = direction * card_axes(globals.moon) / MOON_RADIUS;
    let radius = length(direction - globals.moon) / MOON_RADIUS;
    let edge = globals.pixel_angle / MOON_RADIUS;
    let seas = ease(0.42, 0.58, noise(on_moon.xy + 3.0, 7.0).r);
    let phase = mix(0.25, 1.0, ease(1.45, 1.1, length(on_moon.xy - vec2f(0.35, 0.2))));
    let face = vec3f(1.0, 1.0, 0.88) * (0.6 + 0.4 * seas) * phase;
    let halo = vec3f(0.05, 0.075, 0.12) * exp(-radius * 0.3);
    let shown = globals.night * ease(0.0, 0.03, direction.y);
    return sky + (halo + face * ease(1.0 + edge, 1.0 - edge, radius)) * shown;
}

// One star at most in each cell of a lattice round the viewer.
fn stars(direction: vec3f) -> vec3f {
    let cell = vec3i(floor(direction * 64.0));
    let luck = random4(hash_cell(cell.xy) + bitcast<u32>(cell.z));
    let star = normalize(vec3f(cell) + 0.3 + 0.4 * luck.xyz);
    // A star is never under a pixel wide, or it would flicker. It is dimmed to make up for that.
    let size = max(1.4 * globals.pixel_angle, STAR_RADIUS);
    let point = ease(size, 0.0, length(direction - star)) * STAR_RADIUS / size;
    let twinkle = 0.8 + 0.2 * sin(globals.seconds * 2.3 + luck.x * 90.0);
    let tint = mix(vec3f(0.65, 0.8, 1.0), vec3f(1.0, 0.9, 0.75), luck.y);
    let band = dot(direction, vec3f(0.62, 0.3, 0.72));
    let milky_way = exp(-band * band * 30.0) * noise(direction.xz + direction.y, 3.0).r;
    let brightness = pow(luck.w, 70.0) * 2.2 + pow(luck.w, 14.0 - 14.0 * milky_way) * 0.2;
    let light = tint * point * twinkle * brightness + vec3f(0.022, 0.024, 0.04) * milky_way;
    return light * ease(0.02, 0.25, direction.y);
}
