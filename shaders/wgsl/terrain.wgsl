// The ground: turf, sand, rock and snow, painted by height, slope and moisture.
#include terrain_patch
#include ground_paint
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
    // These change slowly enough to be sampled per vertex on all but the far patches.
    @location(5) turf_and_flower_noise: vec2f,
}

// The ground under thick grass, which is lit at its vertices but for its shadows.
struct TurfVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) shaded_colour: vec3f,
    @location(3) sunlit_colour: vec3f,
}

struct BedVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) fog: vec4f,
    @location(2) normal_and_cloud_visibility: vec4f,
    @location(3) shelter: f32,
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
    let albedo = turf_colour(turf_point(in), surface, mottle, vec4f(0.5), 0.0);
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
    let point = pattern_position(position).xz;
    return Varyings(
        world_to_clip(position),
        position,
        fog_at(position),
        cloud_visibility(position),
        gust,
        flower_kind(point),
        select(vec2f(turf_noise(point), flower_noise(point)), vec2f(), IS_FAR),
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

    var albedo = turf_colour(turf_point(in), surface, mottle, grain, footprint);
    let wear = features.r;
    if wear > 0.0 {
        albedo = add_path(albedo, wear, mottle, grain);
    }
    // A line of bare earth shows where the turf ends.
    let edge = max(cover.rock * (1.0 - cover.rock), 0.4 * cover.sand * (1.0 - cover.sand));
    albedo = mix(albedo, SOIL_COLOUR, 2.6 * edge);
    if HAS_SAND && cover.sand > 0.0 {
        albedo = mix(albedo, sand_colour(point, mottle, grain, features.g, footprint), cover.sand);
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

    let sunlit = max(min(ramp, ground_visibility(in, surface.normal)), min_light);
    return vec4f(apply_fog(apply_lighting(albedo, in.position, normal, sunlit), in.fog), 1.0);
}

// A patch that is all under water has only sand, and its surface is smooth enough for its vertices.
@vertex
fn bed_vertex(instance: PatchInstance, @builtin(vertex_index) index: u32) -> BedVaryings {
    let position = ground_point(instance, index);
    return BedVaryings(
        world_to_clip(position),
        position,
        fog_at(position),
        vec4f(surface_at(position.xz).normal, cloud_visibility(position)),
        features_at(position.xz).g,
    );
}

@fragment
fn bed_fragment(in: BedVaryings) -> @location(0) vec4f {
    let footprint = sqrt(length(dpdx(in.position)) * length(dpdy(in.position)));
    let point = pattern_position(in.position);
    let mottle = filtered_noise(point.xz, 64.0, footprint);
    let grain = grain_at(in.position, footprint);
    let albedo = sand_colour(point, mottle, grain, in.shelter, footprint);
    let normal = in.normal_and_cloud_visibility.xyz;
    var sunlit = min(terrain_ramp(normal), in.normal_and_cloud_visibility.w);
    if !IS_FAR {
        sunlit = min(sunlit, shadow_visibility(in.position, normal));
    }
    return vec4f(apply_fog(apply_lighting(albedo, in.position, normal, sunlit), in.fog), 1.0);
}

fn turf_point(in: Varyings) -> TurfPoint {
    return TurfPoint(in.position, in.gust, in.flower_kind, in.turf_and_flower_noise);
}

fn ground_visibility(in: Varyings, normal: vec3f) -> f32 {
    if IS_FAR {
        return in.cloud_visibility;
    }
    return min(in.cloud_visibility, shadow_visibility(in.position, normal));
}
