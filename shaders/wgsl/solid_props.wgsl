// The solid parts of props: the limbs of trees and bushes, and rocks.
#include prop_instance
#include stone
#include shadows
#include lighting
#include atmosphere

struct SolidVertex {
    @location(0) local: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec3f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour_and_cloud_visibility: vec4f,
    // The offset from the prop's own origin, shifted so that no two props are patterned alike.
    @location(3) local: vec3f,
    @location(4) fog: vec4f,
}

struct FarVaryings {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
}

fn world_position(mesh: SolidVertex, prop: PropInstance) -> vec3f {
    return prop_to_world(prop, mesh.local, gust_strength(prop.position_and_scale.xyz));
}

@vertex
fn shadow_vertex(mesh: SolidVertex, prop: PropInstance) -> @builtin(position) vec4f {
    return world_to_clip(world_position(mesh, prop));
}

fn make_varyings(mesh: SolidVertex, prop: PropInstance) -> Varyings {
    let position = world_position(mesh, prop);
    let shift = prop.rotation_sway_random.w * vec3f(40.0, 0.0, 70.0);
    return Varyings(
        world_to_clip(position),
        position,
        rotate_by_prop(prop, mesh.normal),
        vec4f(mesh.colour, cloud_visibility(position)),
        rotate_by_prop(prop, mesh.local) * prop.position_and_scale.w + shift,
        fog_at(position),
    );
}

@vertex
fn vertex(mesh: SolidVertex, prop: PropInstance) -> Varyings {
    return make_varyings(mesh, prop);
}

fn shade_solid(in: Varyings, albedo: vec3f, normal: vec3f) -> vec4f {
    let visibility =
        min(shadow_visibility(in.position, normalize(in.normal)), in.colour_and_cloud_visibility.a);
    let light = max(min(toon_ramp(normal), visibility), bounce_light(normal));
    return vec4f(apply_fog(apply_lighting(albedo, in.position, normal, light), in.fog), 1.0);
}

// Wood that is a pixel or two wide is lit at its vertices.
@vertex
fn far_vertex(mesh: SolidVertex, prop: PropInstance) -> FarVaryings {
    let in = make_varyings(mesh, prop);
    return FarVaryings(in.clip, shade_solid(in, mesh.colour * 0.95, in.normal).rgb);
}

@fragment
fn far_fragment(in: FarVaryings) -> @location(0) vec4f {
    return vec4f(clamp(in.colour, vec3f(0.0), vec3f(1.5)), 1.0);
}

@fragment
fn bark_fragment(in: Varyings) -> @location(0) vec4f {
    let footprint = length(fwidth(in.position));
    let around = in.local.x + in.local.z * 0.7;
    let furrows = filtered_noise(vec2f(around, in.local.y * 0.16), 1.6, footprint * 0.5);
    let marks = filtered_noise(vec2f(around, in.local.y * 2.2), 9.0, footprint).a;
    // Dark bark is furrowed upward, and pale bark is marked across.
    let colour = in.colour_and_cloud_visibility.rgb;
    let paleness = ease(0.25, 0.4, colour.b);
    let furrowed = 0.78 + 0.3 * ease(0.03, 0.3, furrows.b) + 0.25 * (furrows.a - 0.5);
    let albedo = colour * mix(furrowed, 1.0 - 0.72 * ease(0.76, 0.84, marks), paleness);
    return shade_solid(in, albedo, normalize(in.normal + (furrows.rga - 0.5) * 0.3));
}

@fragment
fn rock_fragment(in: Varyings) -> @location(0) vec4f {
    let footprint = length(fwidth(in.position)) * 0.5;
    let normal = normalize(in.normal);
    let mottle = filtered_noise(in.local.xz + in.local.y * 0.6, 8.0, footprint);
    let stone = sample_stone(in.local, normal, 20.0, footprint);
    let above_water = ease(1.5, 3.0, in.position.y);
    let moss = ease(0.98, 1.03, normal.y * 0.62 + mottle.g * 0.75 + mottle.a * 0.08) * above_water;
    let albedo = mix(stone.colour * 1.15, mix(GROVE_FLOOR_COLOUR, GRASS_COLOUR, mottle.a), moss);
    return shade_solid(in, albedo, normalize(mix(stone.normal, normal, 0.65)));
}
