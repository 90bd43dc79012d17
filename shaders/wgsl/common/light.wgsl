// Two-tone light: everything is in the shade's colour, and what the sun reaches has its too.
#include globals

const LAMP_COLOUR = vec3f(1.0, 0.8, 0.52);

// The toon ramp.
fn toon(normal: vec3f) -> f32 {
    return ease(0.3, 0.375, dot(normal, globals.light_direction));
}

// A softer ramp for the land, measured against level ground so that a low sun still reaches it.
fn land_ramp(normal: vec3f) -> f32 {
    let facing = dot(normal, globals.light_direction) / (0.85 * globals.light_direction.y + 0.12);
    return 0.62 * ease(0.2, 0.62, facing) + 0.26 * ease(0.65, 1.2, facing);
}

// Light that the sunny land throws back, which keeps a shaded trunk or cliff from going flat.
fn bounce(normal: vec3f) -> f32 {
    let aside = vec3f(globals.light_direction.z, 0.6, -globals.light_direction.x);
    return 0.08 + 0.3 * ease(-0.3, 1.0, dot(normal, aside));
}

// The view light. By day it barely lifts the nearest shade; at night it is a flashlight.
fn lamp(position: vec3f, normal: vec3f) -> vec3f {
    let distance = length(position - globals.eye);
    let direction = (position - globals.eye) / distance;
    let aim = dot(direction, normalize(globals.forward - UP * 0.1));
    let beam = mix(1.0, 0.12 + 0.88 * ease(0.9, 0.975, aim), globals.night);
    let reach = mix(3.0, 15.0, globals.night);
    let falloff = 1.0 / (1.0 + distance * distance / (reach * reach));
    let facing = 0.6 - 0.4 * dot(normal, direction);
    return LAMP_COLOUR * mix(0.06, 1.15, globals.night) * beam * falloff * facing;
}

// `sunlit` is from 0 in shade to 1 in full light.
fn lit(albedo: vec3f, position: vec3f, normal: vec3f, sunlit: f32) -> vec3f {
    let skylight = globals.shade * (0.95 + 0.12 * normal.y);
    // Shade is painted, not only dimmed: it pulls every colour a little towards its own.
    let grey = vec3f(dot(albedo, vec3f(0.35, 0.5, 0.15)));
    let cooled = mix(albedo, grey, 0.12 + 0.3 * globals.night);
    return cooled * skylight + albedo * (globals.light * sunlit + lamp(position, normal));
}
