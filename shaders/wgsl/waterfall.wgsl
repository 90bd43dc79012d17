// A waterfall's stream, fall and pool: streaks of foam that move with the water.
#include prop_instance
#include shadows
#include lighting
#include atmosphere

struct FlowVertex {
    @location(0) local: vec3f,
    @location(1) normal: vec3f,
    // The distance across the flow from -1 to 1, the seconds that the water has taken to get here,
    // and how white it is.
    @location(2) flow: vec3f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) flow: vec3f,
    @location(3) fog: vec4f,
}

@vertex
fn vertex(mesh: FlowVertex, prop: PropInstance) -> Varyings {
    let position = prop.position_and_scale.xyz + mesh.local;
    return Varyings(world_to_clip(position), position, mesh.normal, mesh.flow, fog_at(position));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let footprint = length(fwidth(in.flow.xy));
    let point = vec2f(in.flow.x, (in.flow.y - globals.time_seconds) * 0.9);
    let streaks = filtered_noise(point * vec2f(1.4, 1.0), TAU / 2.0, footprint);
    let threads = filtered_noise(point * vec2f(2.0, 0.5), TAU / 2.0, footprint);
    let pattern = 0.6 * streaks.r + 0.25 * threads.g + 0.15 * threads.a;
    let foam = ease(-0.04, 0.04, pattern - mix(0.66, 0.34, in.flow.z));

    let normal = normalize(in.normal);
    let sunlit = min(shadow_visibility(in.position, normal), cloud_visibility(in.position));
    let water = mix(mix(globals.water_colour, SHALLOWS_COLOUR, 0.6), FOAM_COLOUR, 0.4 * in.flow.z);
    // Falling water scatters light, and so is bright even in shade.
    let lit = apply_lighting(mix(water, FOAM_COLOUR, foam), in.position, UP, 0.3 + 0.5 * sunlit);
    let edge = ease(0.0, 0.1, 1.0 - abs(in.flow.x) - 0.5 * (0.7 - pattern));
    return vec4f(apply_fog(lit, in.fog), 1.0) * edge * mix(0.78, 0.96, foam);
}
