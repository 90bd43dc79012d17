// What the land is covered in. Terrain and grass both use these functions, so that blades blend
// into the ground under them.
#include clipmap

const SNOW_LINE_METRES = 190.0;

// How much of the ground is sand and how much is rock, each from 0 to 1. The rest is grass.
struct GroundCover {
    sand: f32,
    rock: f32,
}

// `mottle` is noise from 0 to 1 that frays the borders. `shelter` is 1 beside a lake.
fn ground_cover(surface: Surface, mottle: f32, shelter: f32) -> GroundCover {
    let slope = length(surface.normal.xz) / surface.normal.y;
    let bareness = slope + (mottle - 0.5) * 0.5
        + 0.6 * ease(TURF_LINE_METRES, SNOW_LINE_METRES, surface.height);
    let frayed_height = surface.height + (mottle - 0.5) * mix(1.3, 0.25, shelter);
    let beach_top = mix(BEACH_TOP_METRES, LAKE_SHORE_TOP_METRES, shelter);
    return GroundCover(
        ease(beach_top + 0.08, beach_top - 0.08, frayed_height),
        ease(CLIFF_SLOPE - 0.05, CLIFF_SLOPE + 0.03, bareness),
    );
}

// Returns how wooded the ground is, from 0 to 1.
fn grove_amount(surface: Surface) -> f32 {
    return ease(GROVE_MOISTURE - 0.03, GROVE_MOISTURE + 0.09, surface.moisture);
}

// Returns how far fallen leaves have smothered the grass under the trees, from 0 to 1.
fn litter_amount(surface: Surface, mottle: vec4f) -> f32 {
    let drifts = ease(0.42, 0.6, mottle.g + 0.2 * (mottle.a - 0.5));
    return grove_amount(surface) * (0.16 + 0.84 * drifts) * (1.0 - globals.snow);
}

fn turf_noise(point: vec2f) -> f32 {
    return noise(point, PATTERN_PERIOD_METRES / 7.0).r;
}

// Returns the colour of the turf. `broad` is `turf_noise`, and `mottle` is `noise(point, 64.0)`.
fn ground_colour(broad: f32, surface: Surface, mottle: vec4f) -> vec3f {
    let tone = 0.75 * broad + 0.25 * mottle.g;
    var colour = mix(globals.grass_cool_colour, globals.grass_colour, ease(0.36, 0.52, tone));
    colour = mix(colour, globals.grass_tip_colour, 0.3 * ease(0.53, 0.68, tone));
    let moisture = surface.moisture + (mottle.g - 0.5) * 0.12;
    let heath = ease(HEATH_MOISTURE + 0.08, HEATH_MOISTURE - 0.05, moisture);
    colour = mix(colour, globals.heath_colour, 0.85 * heath);
    return mix(colour, globals.grove_floor_colour, 0.75 * grove_amount(surface));
}

// Grass that a gust has bent over shows its pale side.
fn apply_gust_tint(colour: vec3f, gust: f32) -> vec3f {
    return mix(colour, globals.grass_tip_colour, 0.2 * gust);
}

// Returns a number from 0 to 1 that chooses between the three colours of flower.
fn flower_kind(point: vec2f) -> f32 {
    return noise(point, PATTERN_PERIOD_METRES / 3.0).g;
}

fn flower_noise(point: vec2f) -> f32 {
    return noise(point, PATTERN_PERIOD_METRES / 13.0).g;
}

// Returns the colour of the flowers here, and in alpha how thickly they grow. `broad` is
// `flower_noise`.
fn flower_patch(broad: f32, kind: f32, surface: Surface) -> vec4f {
    // Nothing grows where one kind gives way to another, so that a patch is all of one kind.
    let kind_gap = ease(0.0, 0.015, abs(abs(kind - 0.5) - 0.07));
    let tinted = select(FLOWER_B_COLOUR, FLOWER_C_COLOUR, kind > 0.5);
    let colour = select(FLOWER_A_COLOUR, tinted, abs(kind - 0.5) > 0.07);
    let density = ease(0.56, 0.76, broad) * kind_gap * (1.0 - 0.8 * grove_amount(surface));
    return vec4f(colour, min(density * globals.flower_scale, 1.0));
}
