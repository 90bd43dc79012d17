// Ferns, reeds, logs, scree and the like. They are small and many, so they are lit at their
// vertices. Whatever is green is a living leaf: it sways, and it turns with the season.
#include wind
#include shadows
#include lighting
#include atmosphere

struct SolidVertex {
    @location(0) local: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec3f,
}

struct UndergrowthInstance {
    @location(10) position_and_scale: vec4f,
    // The cosine and sine of the yaw, and how much the ground rises per metre along x and z.
    @location(11) rotation_and_gradient: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
}

@vertex
fn vertex(mesh: SolidVertex, item: UndergrowthInstance) -> Varyings {
    let foot = item.position_and_scale.xyz;
    let rotation = item.rotation_and_gradient.xy;
    let flat = rotate(mesh.local.xz, rotation);
    let height = mesh.local.y + dot(flat, item.rotation_and_gradient.zw);
    let is_leaf = step(1.1 * mesh.colour.r, mesh.colour.g);
    let is_sunken = step(foot.y, -0.5);

    let phase = 7.0 * rotation.x + flat.x * 2.0 - height * 2.0;
    let flutter = sin(globals.time_seconds * mix(1.9, 0.9, is_sunken) + phase);
    let push = 0.5 * gust_strength(foot) + flutter * mix(0.25, 0.8, is_sunken);
    let sway = push * 0.16 * max(mesh.local.y - 0.45, 0.0);
    let offset = horizontal(flat + WIND_DIRECTION * sway) + UP * height;
    let position = foot + offset * item.position_and_scale.w;
    let normal = horizontal(rotate(mesh.normal.xz, rotation)) + UP * mesh.normal.y;

    let summer = mesh.colour * (1.0 + 0.14 * rotation.y);
    let withered = mix(DEAD_LEAF_COLOUR, STUBBLE_COLOUR, globals.snow) * (0.4 + 1.5 * summer.g);
    let withering = is_leaf * (1.0 - is_sunken) * ease(0.9, 0.1, globals.flower_scale);
    let snow = globals.snow * ease(0.6, 0.8, normal.y) * step(0.3, foot.y) * (1.0 - 0.7 * is_leaf);
    let albedo = mix(mix(summer, withered, withering), LYING_SNOW_COLOUR, snow);

    let shadow = cheap_shadow_visibility(position + UP * 0.1, UP, 0.5 + 0.5 * rotation.x);
    let visibility = min(shadow, cloud_visibility(foot));
    let sunlit = max(min(terrain_ramp(normal), visibility), 0.6 * bounce_light(normal));
    let lit = apply_lighting(albedo, position, normal, sunlit);
    return Varyings(world_to_clip(position), apply_fog(lit, fog_at(position)));
}

// Multisampling can read a colour from beyond its triangle's edge, and so out of range.
@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return vec4f(clamp(in.colour, vec3f(0.0), vec3f(1.5)), 1.0);
}
