// The colours of the ground: turf, paths and sand.
//
// `mottle` and `grain` are the noise texture at a broad scale and a fine one. `footprint` is the
// width that a pixel covers, in metres.
#include ground_cover

// What is known of the turf from the vertices round a point.
struct TurfPoint {
    position: vec3f,
    gust: f32,
    flower_kind: f32,
    turf_and_flower_noise: vec2f,
}

// The finest pattern fades to its mean before the far patches begin, which do without it.
fn grain_at(position: vec3f, footprint: f32) -> vec4f {
    if IS_FAR {
        return vec4f(0.5);
    }
    let remoteness = ease(0.6, 1.0, length(position - globals.eye) / globals.ground_detail_metres);
    let grain = filtered_noise(pattern_position(position).xz, 8.0, footprint);
    return mix(grain, vec4f(0.5), remoteness);
}

fn turf_colour(
    turf: TurfPoint,
    surface: Surface,
    mottle: vec4f,
    grain: vec4f,
    footprint: f32,
) -> vec3f {
    let point = pattern_position(turf.position).xz;
    let distance = length(turf.position - globals.eye);
    let blade_cover = ease(0.75 * globals.grass_range_metres, 2.0, distance) * (1.0 - globals.snow);
    var broad = turf.turf_and_flower_noise;
    if IS_FAR {
        broad = vec2f(turf_noise(point), flower_noise(point));
    }
    var colour = apply_gust_tint(ground_colour(broad.x, surface, mottle), turf.gust);

    // Brush strokes and specks of flowers stand in for the blades where those end.
    let broad_strokes = filtered_noise(point, 256.0, footprint).a;
    let strokes = 0.17 * (mottle.a - 0.5) + 0.2 * (grain.a - 0.5) + 0.12 * (broad_strokes - 0.5);
    colour *= 1.0 + strokes * (1.0 - 0.6 * globals.snow);
    let flowers = flower_patch(broad.y, turf.flower_kind, surface);
    let specks = flowers.a * (1.0 - blade_cover) * 0.42 * ease(0.35, 0.8, mottle.a);
    colour = mix(colour, flowers.rgb, specks);

    // Under the blades the ground is as dark as their roots, and under far trees it is as dark as
    // their shade.
    colour = mix(colour, mix(colour * 0.52, DEEP_FOLIAGE_COLOUR, 0.3), blade_cover);
    let fallen_leaves = mix(LITTER_COLOUR, DEAD_LEAF_COLOUR, 0.7 * ease(0.4, 0.9, grain.a));
    let moss_share = 0.8 * ease(0.5, 0.62, grain.g);
    let forest_floor = mix(fallen_leaves, globals.grass_colour * 0.7, moss_share);
    let litter = ease(0.2, 0.8, litter_amount(surface, mottle));
    colour = mix(colour, forest_floor, litter * mix(0.3, 0.9, ease(70.0, 20.0, distance)));
    let shadow_range = globals.cascade_radii[globals.cascade_count - 1u];
    let canopy = grove_amount(surface) * ease(0.6 * shadow_range, shadow_range, distance);
    let wooded = canopy * ease(2.0, 4.0, surface.height) * (0.45 + 0.5 * broad_strokes);
    // Beyond the last trees the ground stands in for their crowns, and is no longer all shade.
    let crowns = ease(0.5, 1.0, distance / globals.tree_range_metres) * (0.25 + 0.75 * mottle.a);
    return mix(colour, mix(DEEP_FOLIAGE_COLOUR, globals.grove_floor_colour, crowns), wooded);
}

// A path is trodden earth with pebbles in it, between verges of pale, thin turf.
fn add_path(turf: vec3f, wear: f32, mottle: vec4f, grain: vec4f) -> vec3f {
    let frayed = wear + (grain.r - 0.5) * 0.55 + (mottle.a - 0.5) * 0.2;
    let pebbles = ease(0.8, 0.86, grain.a);
    let earth = mix(SOIL_COLOUR, PATH_COLOUR, ease(0.4, 0.95, frayed)) * (0.86 + 0.22 * grain.g);
    let trodden_grass = mix(globals.grass_colour, globals.heath_colour, 0.4) * 0.8;
    let verge = mix(turf, trodden_grass, ease(0.0, 0.4, wear));
    let trodden = mix(mix(earth, ROCK_WARM_COLOUR, pebbles), turf * 0.72, 0.75 * globals.snow);
    return mix(verge, trodden, ease(0.4, 0.55, frayed));
}

// A lake has a shore of silt, and weed grows on any deep bed.
fn sand_colour(point: vec3f, mottle: vec4f, grain: vec4f, shelter: f32, footprint: f32) -> vec3f {
    let silt = mix(vec3f(1.0), SILT_COLOUR / SAND_COLOUR, shelter * ease(1.0, 0.2, point.y));
    let weed = ease(0.48, 0.6, mottle.g + 0.15 * grain.a - 0.1) * ease(-1.0, -2.5, point.y);
    let tint = mix(silt, DEEP_FOLIAGE_COLOUR * 2.5, 0.35 * weed);
    let wet = ease(0.34, 0.2, point.y + (mottle.g - 0.5) * 0.3);
    let plain = SAND_COLOUR * tint * mix(vec3f(1.0), vec3f(0.8, 0.78, 0.72), wet);
    if IS_FAR {
        return plain * (0.9 + 0.07 * grain.a);
    }
    let wave = sin(point.y * 110.0 + grain.r * 9.0 + mottle.g * 60.0) * ease(0.2, 0.03, footprint);
    // The water above focuses the sun into moving caustics on the bottom.
    let caustic_web =
        filtered_noise(point.xz + globals.wind_drift / 32.0 + mottle.rg * 5.0, 16.0, footprint).b;
    let caustics = ease(0.14, 0.0, caustic_web) * ease(-0.1, -0.8, point.y);
    return plain * (0.9 + 0.035 * wave + 0.07 * grain.a) * (1.0 + 0.55 * caustics);
}
