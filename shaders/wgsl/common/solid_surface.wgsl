// What the solid parts of props and of landmarks share: their vertices, and their lighting.
#include prop_instance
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
    // The visibility is what the clouds leave of the light, and on far things the shadow maps too.
    @location(2) colour_and_visibility: vec4f,
    // The offset from the prop's own origin, shifted so that no two props are patterned alike.
    @location(3) local: vec3f,
    @location(4) fog: vec4f,
}

struct FarVaryings {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
}

fn world_position(mesh: SolidVertex, prop: PropInstance) -> vec3f {
    // From afar, only a crown is seen to sway.
    if IS_FAR {
        let offset = rotate_by_prop(prop, mesh.local) * prop.position_and_scale.w;
        return prop.position_and_scale.xyz + offset;
    }
    return prop_to_world(prop, mesh.local, gust_strength(prop.position_and_scale.xyz));
}

fn make_varyings(mesh: SolidVertex, prop: PropInstance) -> Varyings {
    let position = world_position(mesh, prop);
    let shift = prop.rotation_sway_random.w * vec3f(40.0, 0.0, 70.0);
    let normal = rotate_by_prop(prop, mesh.normal);
    var visibility = cloud_visibility(position);
    if IS_FAR {
        let shadow = cheap_shadow_visibility(position, normal, prop.rotation_sway_random.w);
        visibility = min(visibility, shadow);
    }
    return Varyings(
        world_to_clip(position),
        position,
        normal,
        vec4f(mesh.colour, visibility),
        rotate_by_prop(prop, mesh.local) * prop.position_and_scale.w + shift,
        fog_at(position),
    );
}

fn shade_solid(in: Varyings, albedo: vec3f, normal: vec3f) -> vec4f {
    var visibility = in.colour_and_visibility.a;
    if !IS_FAR {
        visibility = min(visibility, shadow_visibility(in.position, normalize(in.normal)));
    }
    let light = max(min(toon_ramp(normal), visibility), bounce_light(normal));
    let snow = globals.snow * ease(0.5, 0.62, normal.y) * step(0.3, in.position.y);
    let lit = apply_lighting(mix(albedo, LYING_SNOW_COLOUR, snow), in.position, normal, light);
    return vec4f(apply_fog(lit, in.fog), 1.0);
}
