// The ground: sward, sand, rock and snow, painted by height, slope and moisture.
#include patches
#include ground
#include stone
#include wind
#include shadow
#include light
#include air

// False for the patches that are too gentle and low to have any, which are most of them.
override HAS_ROCK: bool = true;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) fog: vec4f,
    @location(2) unclouded: f32,
    @location(3) gust: f32,
    @location(4) flower_kind: f32,
}

fn ground_point(square: Patch, index: u32) -> vec3f {
    let point = patch_point(square, index);
    return vec3f(point.x, min(point.y, point.y * risen(point.xz)), point.z);
}

@vertex
fn shadow_vertex(square: Patch, @builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return project(ground_point(square, index));
}

@vertex
fn vertex(square: Patch, @builtin(vertex_index) index: u32) -> Varyings {
    let position = ground_point(square, index);
    let gust = gust(position) * ease(900.0, 200.0, length(position - globals.eye));
    let kind = flower_kind(pattern(position).xz);
    return Varyings(project(position), position, fog_at(position), unclouded(position), gust, kind);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let footprint = sqrt(length(dpdx(in.position)) * length(dpdy(in.position)));
    let at = pattern(in.position);
    let surface = surface_at(in.position.xz);
    let mottle = soft_noise(at.xz, 64.0, footprint);
    let grain = soft_noise(at.xz, 8.0, footprint);
    let cover = cover_of(surface, mottle.r + (grain.a - 0.5) * 0.08);

    var albedo = sward(in, surface, mottle, grain, footprint);
    // A line of bare earth where the turf ends.
    let edge = max(cover.rock * (1.0 - cover.rock), 0.4 * cover.sand * (1.0 - cover.sand));
    albedo = mix(albedo, SOIL_COLOUR, 2.6 * edge);
    if cover.sand > 0.0 {
        albedo = mix(albedo, sand(at, mottle, grain, footprint), cover.sand);
    }
    var normal = surface.normal;
    var ramp = land_ramp(normal);
    var least_light = 0.0;
    if HAS_ROCK && cover.rock > 0.0 {
        let rock = stone(at, normal, 64.0, footprint);
        // Turf clings to the blocks that tilt upward.
        let flatness = mix(normal.y, rock.normal.y, 0.6) + (mottle.g - 0.5) * 0.4;
        let bare = cover.rock * ease(0.9, 0.84, flatness);
        let facing = dot(rock.normal, globals.light_direction);
        albedo = mix(albedo, rock.colour, bare);
        ramp = mix(ramp, 0.6 * toon(rock.normal) + 0.4 * ease(0.0, 1.0, facing), bare);
        least_light = bounce(rock.normal) * bare;
        normal = normalize(mix(normal, rock.normal, bare));
    }
    let snow = surface.height + (mottle.g - 0.5) * 50.0 + (normal.y - 0.8) * 90.0;
    albedo = mix(albedo, SNOW_COLOUR, ease(SNOW_LINE, SNOW_LINE + 3.0, snow));

    let open = min(unshadowed(in.position, surface.normal), in.unclouded);
    let sunlit = max(min(ramp, open), least_light);
    return vec4f(fogged(lit(albedo, in.position, normal, sunlit), in.fog), 1.0);
}

fn sward(in: Varyings, surface: Surface, mottle: vec4f, grain: vec4f, footprint: f32) -> vec3f {
    let at = pattern(in.position).xz;
    let distance = length(in.position - globals.eye);
    let blades = ease(0.75 * globals.grass_metres, 2.0, distance);
    var colour = windswept(ground_colour(at, surface, mottle), in.gust);

    // Brush strokes and specks of flowers stand in for the blades where those end.
    let broad_strokes = soft_noise(at, 256.0, footprint).a;
    colour *= 1.0 + 0.17 * (mottle.a - 0.5) + 0.2 * (grain.a - 0.5) + 0.12 * (broad_strokes - 0.5);
    let drift = flower_drift(at, in.flower_kind, surface);
    colour = mix(colour, drift.rgb, drift.a * (1.0 - blades) * 0.42 * ease(0.35, 0.8, mottle.a));

    // Under the blades it is as dark as their feet, and under far trees as dark as their shade.
    colour = mix(colour, mix(colour * 0.52, DEEP_FOLIAGE_COLOUR, 0.3), blades);
    let shadows_end = globals.cascade_radii[globals.cascade_count - 1u];
    let canopy = grove_share(surface) * ease(0.6 * shadows_end, shadows_end, distance);
    let wooded = canopy * ease(2.0, 4.0, surface.height) * (0.45 + 0.5 * broad_strokes);
    // Beyond the last trees it stands in for their crowns, and is no longer all shade.
    let crowns = ease(0.5, 1.0, distance / globals.tree_metres) * (0.25 + 0.75 * mottle.a);
    return mix(colour, mix(DEEP_FOLIAGE_COLOUR, GROVE_FLOOR_COLOUR, crowns), wooded);
}

fn sand(at: vec3f, mottle: vec4f, grain: vec4f, footprint: f32) -> vec3f {
    let wave = sin(at.y * 110.0 + grain.r * 9.0 + mottle.g * 60.0) * ease(0.2, 0.03, footprint);
    let wet = ease(0.34, 0.2, at.y + (mottle.g - 0.5) * 0.3);
    let dry = SAND_COLOUR * (0.9 + 0.035 * wave + 0.07 * grain.a);
    // The surface above focuses the sun into a moving net on the bottom.
    let net = soft_noise(at.xz + globals.wind_drift / 32.0 + mottle.rg * 5.0, 16.0, footprint).b;
    let caustics = ease(0.14, 0.0, net) * ease(-0.1, -0.8, at.y);
    return dry * mix(vec3f(1.0), vec3f(0.8, 0.78, 0.72), wet) * (1.0 + 0.3 * caustics);
}
