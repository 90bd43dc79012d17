// Toon (cel) lighting in two tones. Everything gets the ambient colour, and what the sun or the
// moon reaches gets that light's colour too.
#include globals

const CAMERA_LIGHT_COLOUR = vec3f(1.0, 0.8, 0.52);

// Steps from shade to light over a narrow band of angles.
fn toon_ramp(normal: vec3f) -> f32 {
    return ease(0.3, 0.375, dot(normal, globals.light_direction));
}

// A softer ramp for the land, measured against level ground so that a low sun still reaches it.
fn terrain_ramp(normal: vec3f) -> f32 {
    let facing = dot(normal, globals.light_direction) / (0.85 * globals.light_direction.y + 0.12);
    return 0.62 * ease(0.2, 0.62, facing) + 0.26 * ease(0.65, 1.2, facing);
}

// Approximates the light that sunny land throws back, which keeps a shaded trunk or cliff from
// going flat.
fn bounce_light(normal: vec3f) -> f32 {
    let bounce_direction = vec3f(globals.light_direction.z, 0.6, -globals.light_direction.x);
    return 0.08 + 0.3 * ease(-0.3, 1.0, dot(normal, bounce_direction));
}

// A light at the camera. By day it barely lifts the nearest shade; at night it is a flashlight.
fn camera_light(position: vec3f, normal: vec3f) -> vec3f {
    let distance = length(position - globals.eye);
    let direction = (position - globals.eye) / distance;
    let aim = dot(direction, normalize(globals.forward - UP * 0.1));
    let beam = mix(1.0, 0.12 + 0.88 * ease(0.9, 0.975, aim), globals.night);
    let range_metres = mix(3.0, 15.0, globals.night);
    let falloff = 1.0 / (1.0 + distance * distance / (range_metres * range_metres));
    let facing = 0.6 - 0.4 * dot(normal, direction);
    return CAMERA_LIGHT_COLOUR * mix(0.06, 1.15, globals.night) * beam * falloff * facing;
}

// Shade is painted, not only dimmed: it pulls every colour this far towards grey.
fn shade_greying() -> f32 {
    return 0.12 + 0.3 * globals.night;
}

// Returns how much of the ambient light a surface gives back. `upness` is its normal's y.
fn shade_tone(albedo: vec3f, upness: f32, greying: f32) -> vec3f {
    let grey = vec3f(dot(albedo, vec3f(0.35, 0.5, 0.15)));
    return mix(albedo, grey, greying) * (0.95 + 0.12 * upness);
}

// `sunlit` is from 0 in shade to 1 in full light.
fn apply_lighting(albedo: vec3f, position: vec3f, normal: vec3f, sunlit: f32) -> vec3f {
    var light = globals.light_colour * sunlit;
    if !IS_FAR {
        light += camera_light(position, normal);
    }
    return shade_tone(albedo, normal.y, shade_greying()) * globals.ambient_colour + albedo * light;
}
