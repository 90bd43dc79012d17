// The ground: turf, sand, rock and snow, painted by height, slope and moisture.
#include terrain_patch
#include ground_cover
#include stone
#include wind
#include shadows
#include lighting
#include atmosphere

// This is false for the patches that are too gentle and low to have rock, which are most of them.
override HAS_ROCK: bool = true;
// This is false for the patches that are too high to have sand.
override HAS_SAND: bool = true;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) fog: vec4f,
    @location(2) cloud_visibility: f32,
    @location(3) gust: f32,
    @location(4) flower_kind: f32,
}

// The ground under thick grass, which is lit at its vertices but for its shadows.
struct TurfVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) shaded_colour: vec3f,
    @location(3) sunlit_colour: vec3f,
}

fn ground_point(instance: PatchInstance, index: u32) -> vec3f {
    let point = patch_vertex(instance, index);
    return vec3f(point.x, min(point.y, point.y * horizon_height_scale(point.xz)), point.z);
}

@vertex
fn shadow_vertex(
    instance: PatchInstance,
    @builtin(vertex_index) index: u32,
) -> @builtin(position) vec4f {
    return world_to_clip(ground_point(instance, index));
}

@vertex
fn vertex(instance: PatchInstance, @builtin(vertex_index) index: u32) -> Varyings {
    return make_varyings(ground_point(instance, index));
}

// Only specks of this ground show between the blades, but each speck has its neighbours shaded too.
@vertex
fn turf_vertex(instance: PatchInstance, @builtin(vertex_index) index: u32) -> TurfVaryings {
    let in = make_varyings(ground_point(instance, index));
    let surface = decode_surface(surface_texel(in.position.xz, 0u));
    let mottle = noise(pattern_position(in.position).xz, 64.0);
    let albedo = turf_colour(in, surface, mottle, vec4f(0.5), 0.0);
    let sunlit = min(terrain_ramp(surface.normal), in.cloud_visibility);
    return TurfVaryings(
        in.clip,
        in.position,
        surface.normal,
        apply_fog(apply_lighting(albedo, in.position, surface.normal, 0.0), in.fog),
        apply_fog(apply_lighting(albedo, in.position, surface.normal, sunlit), in.fog),
    );
}

@fragment
fn turf_fragment(in: TurfVaryings) -> @location(0) vec4f {
    let visibility = cheap_shadow_visibility(in.position, in.normal, 0.5);
    return vec4f(mix(in.shaded_colour, in.sunlit_colour, visibility), 1.0);
}

fn make_varyings(position: vec3f) -> Varyings {
    let gust = gust_strength(position) * ease(900.0, 200.0, length(position - globals.eye));
    let kind = flower_kind(pattern_position(position).xz);
    return Varyings(
        world_to_clip(position),
        position,
        fog_at(position),
        cloud_visibility(position),
        gust,
        kind,
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let footprint = sqrt(length(dpdx(in.position)) * length(dpdy(in.position)));
    let point = pattern_position(in.position);
    let surface = surface_at(in.position.xz);
    let mottle = filtered_noise(point.xz, 64.0, footprint);
    let grain = grain_at(in.position, footprint);
    let features = features_at(in.position.xz);
    let fray = mottle.r + (grain.a - 0.5) * 0.08 + (grain.r - 0.5) * 0.2;
    var cover = ground_cover(surface, fray, features.g);
    cover.sand = select(0.0, cover.sand, HAS_SAND);

    var albedo = turf_colour(in, surface, mottle, grain, footprint);
    let wear = features.r;
    if wear > 0.0 {
        albedo = add_path(albedo, wear, mottle, grain);
    }
    // A line of bare earth shows where the turf ends.
    let edge = max(cover.rock * (1.0 - cover.rock), 0.4 * cover.sand * (1.0 - cover.sand));
    albedo = mix(albedo, SOIL_COLOUR, 2.6 * edge);
    if HAS_SAND && cover.sand > 0.0 {
        // A lake has a shore of silt, and weed grows on any deep bed.
        let silt = mix(vec3f(1.0), SILT_COLOUR / SAND_COLOUR, features.g * ease(1.0, 0.2, point.y));
        let weed = ease(0.48, 0.6, mottle.g + 0.15 * grain.a - 0.1) * ease(-1.0, -2.5, point.y);
        let tint = mix(silt, DEEP_FOLIAGE_COLOUR * 2.5, 0.35 * weed);
        albedo = mix(albedo, sand_colour(point, mottle, grain, footprint) * tint, cover.sand);
    }
    var normal = surface.normal;
    var ramp = terrain_ramp(normal);
    var min_light = 0.0;
    if HAS_ROCK && cover.rock > 0.0 {
        let rock = sample_stone(point, normal, 64.0, footprint);
        // Turf clings to the blocks that tilt upward.
        let flatness = mix(normal.y, rock.normal.y, 0.6) + (mottle.g - 0.5) * 0.4;
        let bare = cover.rock * ease(0.9, 0.84, flatness);
        let facing = dot(rock.normal, globals.light_direction);
        albedo = mix(albedo, rock.colour, bare);
        ramp = mix(ramp, 0.6 * toon_ramp(rock.normal) + 0.4 * ease(0.0, 1.0, facing), bare);
        min_light = bounce_light(rock.normal) * bare;
        normal = normalize(mix(normal, rock.normal, bare));
    }
    let snow = surface.height + (mottle.g - 0.5) * 50.0 + (normal.y - 0.8) * 90.0;
    albedo = mix(albedo, SNOW_COLOUR, ease(SNOW_LINE_METRES, SNOW_LINE_METRES + 3.0, snow));

    var visibility = in.cloud_visibility;
    if !IS_FAR {
        visibility = min(visibility, shadow_visibility(in.position, surface.normal));
    }
    let sunlit = max(min(ramp, visibility), min_light);
    return vec4f(apply_fog(apply_lighting(albedo, in.position, normal, sunlit), in.fog), 1.0);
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
    in: Varyings,
    surface: Surface,
    mottle: vec4f,
    grain: vec4f,
    footprint: f32,
) -> vec3f {
    let point = pattern_position(in.position).xz;
    let distance = length(in.position - globals.eye);
    let blade_cover = ease(0.75 * globals.grass_range_metres, 2.0, distance) * (1.0 - globals.snow);
    var colour = apply_gust_tint(ground_colour(point, surface, mottle), in.gust);

    // Brush strokes and specks of flowers stand in for the blades where those end.
    let broad_strokes = filtered_noise(point, 256.0, footprint).a;
    let strokes = 0.17 * (mottle.a - 0.5) + 0.2 * (grain.a - 0.5) + 0.12 * (broad_strokes - 0.5);
    colour *= 1.0 + strokes * (1.0 - 0.6 * globals.snow);
    let flowers = flower_patch(point, in.flower_kind, surface);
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

fn sand_colour(point: vec3f, mottle: vec4f, grain: vec4f, footprint: f32) -> vec3f {
    let wet = ease(0.34, 0.2, point.y + (mottle.g - 0.5) * 0.3);
    let plain = SAND_COLOUR * mix(vec3f(1.0), vec3f(0.8, 0.78, 0.72), wet);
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
