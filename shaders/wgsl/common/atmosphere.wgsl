// The sky's colour, read from a baked lookup table, and the exponential fog that takes that colour.
#include globals

// Haze hides about two thirds of what is this far away, in metres.
const HAZE_DISTANCE_METRES = 2100.0;
// The same distance in a shower, and in mist at sea level.
const RAIN_DISTANCE_METRES = 700.0;
const MIST_DISTANCE_METRES = 70.0;
// Mist is about a third as thick for each rise of this much.
const MIST_HEIGHT_METRES = 17.0;
const VEIL_START_METRES = 35.0;
// Water hides about two thirds of what is this far away, in metres.
const UNDERWATER_FOG_METRES = 23.0;

// Looks the sky up by the direction's bearing from the sun and its height above the horizon.
fn sky_colour(direction: vec3f) -> vec3f {
    let cos_to_sun = dot(normalize(direction.xz + 1e-5), normalize(globals.sun_direction.xz));
    let table_position =
        vec2f(acos(clamp(cos_to_sun, -1.0, 1.0)) / PI, sqrt(saturate(direction.y)));
    let uv = (table_position * (SKY_TABLE_SIZE - 1.0) + 0.5) / SKY_TABLE_SIZE;
    return textureSampleLevel(sky_table, clamp_sampler, uv, 0.0).rgb;
}

// The colour of open water, seen from within it.
fn underwater_colour(direction: vec3f) -> vec3f {
    let water = mix(globals.water_colour, SHALLOWS_COLOUR, 0.35 + 0.3 * direction.y);
    return water * (globals.ambient_colour + 0.5 * globals.light_colour);
}

// Returns the optical depth of the mist and the rain in front of a position. Mist thins with
// height, so it lies in the valleys. Neither begins within the distance at which cues are sought.
fn veil_depth(position: vec3f, distance: f32) -> f32 {
    let height = 0.75 * position.y + 0.25 * globals.eye.y;
    let mist = globals.mist * exp(-max(height, 0.0) / MIST_HEIGHT_METRES) / MIST_DISTANCE_METRES;
    return (mist + globals.rain / RAIN_DISTANCE_METRES) * max(distance - VEIL_START_METRES, 0.0);
}

// Returns the colour of the fog in front of a position, and in alpha how much it hides. Fog changes
// slowly enough to be computed per vertex.
fn fog_at(position: vec3f) -> vec4f {
    let distance = length(position - globals.eye);
    let direction = (position - globals.eye) / distance;
    // Thin haze takes the blue of the higher sky. At the horizon the haze is exactly the sky
    // behind.
    let horizon_fade = ease(0.62, 0.97, length(position.xz) / globals.horizon_metres);
    let lifted = direction
        + UP * 0.24 * (1.0 - horizon_fade) * exp(-distance / (2.0 * HAZE_DISTANCE_METRES));
    let veil = veil_depth(position, distance);
    let clarity = exp(-distance / HAZE_DISTANCE_METRES - veil);
    let haze = vec4f(
        sky_colour(mix(direction, lifted, exp(-4.0 * veil))),
        mix(1.0 - clarity, 1.0, horizon_fade),
    );

    // From under water, only the submerged part of the line of sight counts.
    let submerged_fraction = saturate(globals.eye.y / min(globals.eye.y - position.y, -1e-4));
    let submerged_metres = distance * select(1.0, submerged_fraction, position.y > 0.0);
    let water_fog =
        vec4f(underwater_colour(direction), 1.0 - exp(-submerged_metres / UNDERWATER_FOG_METRES));
    return mix(haze, water_fog, globals.underwater);
}

// Multisampling can read a vertex's fog from beyond its triangle's edge, and so out of range.
fn apply_fog(colour: vec3f, fog: vec4f) -> vec3f {
    return mix(colour, fog.rgb, saturate(fog.a));
}
