// The sky's colour, and the haze that distance takes from it.
#include globals

// Haze hides about two thirds of what is this far away, in metres.
const HAZE_METRES = 2100.0;
// The same for what is seen through water.
const MURK_METRES = 16.0;

fn sky_colour(direction: vec3f) -> vec3f {
    let sunward = dot(normalize(direction.xz + 1e-5), normalize(globals.sun.xz));
    let at = vec2f(acos(clamp(sunward, -1.0, 1.0)) / PI, sqrt(saturate(direction.y)));
    let uv = (at * (SKY_TABLE_SIZE - 1.0) + 0.5) / SKY_TABLE_SIZE;
    return textureSampleLevel(sky_table, clamped, uv, 0.0).rgb;
}

// The colour of open water, seen from within it.
fn murk(direction: vec3f) -> vec3f {
    let depths = mix(globals.water, SHALLOWS_COLOUR, 0.35 + 0.3 * direction.y);
    return depths * (globals.shade + 0.5 * globals.light);
}

// The colour of the fog in front of a position, and in alpha how much it hides. It changes
// slowly enough for a vertex.
fn fog_at(position: vec3f) -> vec4f {
    let distance = length(position - globals.eye);
    let direction = (position - globals.eye) / distance;
    // A little haze is the blue of the higher sky. At the horizon it is exactly the sky behind.
    let edge = ease(0.62, 0.97, length(position.xz) / globals.horizon_metres);
    let lifted = direction + UP * 0.24 * (1.0 - edge) * exp(-distance / (2.0 * HAZE_METRES));
    let haze = vec4f(sky_colour(lifted), mix(1.0 - exp(-distance / HAZE_METRES), 1.0, edge));

    // From under water, only as much of the way as is under it counts.
    let wet_share = saturate(globals.eye.y / min(globals.eye.y - position.y, -1e-4));
    let wet_metres = distance * select(1.0, wet_share, position.y > 0.0);
    let depths = vec4f(murk(direction), 1.0 - exp(-wet_metres / MURK_METRES));
    return mix(haze, depths, globals.underwater);
}

// Multisampling can read a vertex's fog from beyond its triangle's edge, and so out of range.
fn fogged(colour: vec3f, fog: vec4f) -> vec3f {
    return mix(colour, fog.rgb, saturate(fog.a));
}
