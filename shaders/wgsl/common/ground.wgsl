// What the land is covered in. Terrain and grass both ask here, so that one melts into the other.
#include maps

const SNOW_LINE = 190.0;

// Shares from 0 to 1. What is neither is grass.
struct Cover {
    sand: f32,
    rock: f32,
}

// `mottle` is noise from 0 to 1 that frays the borders.
fn cover_of(surface: Surface, mottle: f32) -> Cover {
    let slope = length(surface.normal.xz) / surface.normal.y;
    let bareness = slope + (mottle - 0.5) * 0.5 + 0.6 * ease(TURF_LINE, SNOW_LINE, surface.height);
    return Cover(
        ease(BEACH_TOP + 0.08, BEACH_TOP - 0.08, surface.height + (mottle - 0.5) * 1.3),
        ease(CLIFF_SLOPE - 0.05, CLIFF_SLOPE + 0.03, bareness),
    );
}

fn grove_share(surface: Surface) -> f32 {
    return ease(GROVE_MOISTURE - 0.03, GROVE_MOISTURE + 0.09, surface.moisture);
}

// The colour of the sward. `mottle` is `noise(at, 64.0)`, which callers have to hand.
fn ground_colour(at: vec2f, surface: Surface, mottle: vec4f) -> vec3f {
    let broad = noise(at, PATTERN_METRES / 7.0);
    let tone = 0.75 * broad.r + 0.25 * mottle.g;
    var colour = mix(GRASS_COOL_COLOUR, GRASS_COLOUR, ease(0.36, 0.52, tone));
    colour = mix(colour, GRASS_TIP_COLOUR, 0.3 * ease(0.53, 0.68, tone));
    let moisture = surface.moisture + (mottle.g - 0.5) * 0.12;
    let heath = ease(HEATH_MOISTURE + 0.08, HEATH_MOISTURE - 0.05, moisture);
    colour = mix(colour, HEATH_COLOUR, 0.85 * heath);
    return mix(colour, GROVE_FLOOR_COLOUR, 0.75 * grove_share(surface));
}

// Grass that a gust has bent over shows its pale side.
fn windswept(colour: vec3f, gust: f32) -> vec3f {
    return mix(colour, GRASS_TIP_COLOUR, 0.2 * gust);
}

fn flower_kind(at: vec2f) -> f32 {
    return noise(at, PATTERN_METRES / 3.0).g;
}

// The colour of the flowers here, and in alpha how thickly they grow.
fn flower_drift(at: vec2f, kind: f32, surface: Surface) -> vec4f {
    let drifts = noise(at, PATTERN_METRES / 13.0);
    // Nothing grows where one kind gives way to another, so that a drift is all of one kind.
    let apart = ease(0.0, 0.015, abs(abs(kind - 0.5) - 0.07));
    let tinted = select(FLOWER_B_COLOUR, FLOWER_C_COLOUR, kind > 0.5);
    let colour = select(FLOWER_A_COLOUR, tinted, abs(kind - 0.5) > 0.07);
    let thickness = ease(0.56, 0.76, drifts.g) * apart * (1.0 - 0.8 * grove_share(surface));
    return vec4f(colour, thickness);
}
