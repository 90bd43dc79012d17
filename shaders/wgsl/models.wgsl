// Skinned models, such as hunters and koroks: toon-shaded, with a rim light and a thin outline.
#include faces
#include shadows
#include lighting
#include atmosphere

const OUTLINE_METRES = 0.008;
// How brightly a lantern shines, where a korok has a glow of one.
const LAMP_GLOW = 2.6;

@group(2) @binding(0) var<storage, read> bones: array<mat4x4f>;

struct SkinVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // The colour, and the weight of the second bone.
    @location(2) colour_and_weight: vec4f,
    // The indices of two bones, the surface finish, and 1 if the vertex shines at night.
    @location(3) indices: vec4u,
}

struct ModelInstance {
    @location(10) colour_and_glow: vec4f,
    // The fields of `Expression`, in order.
    @location(11) expression: vec4f,
    @location(12) first_bone: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) rest_position: vec3f,
    @location(3) @interpolate(flat, either) colour_and_glow: vec4f,
    @location(4) @interpolate(flat, either) expression: vec4f,
    @location(5) @interpolate(flat, either) finish: u32,
}

@vertex
fn vertex(skin: SkinVertex, instance: ModelInstance) -> Varyings {
    return skin_vertex(skin, instance);
}

@vertex
fn shadow_vertex(skin: SkinVertex, instance: ModelInstance) -> @builtin(position) vec4f {
    return skin_vertex(skin, instance).clip;
}

// Linear blend skinning, with two bones to a vertex.
fn skin_vertex(skin: SkinVertex, instance: ModelInstance) -> Varyings {
    let weight = skin.colour_and_weight.a;
    let bone = bones[instance.first_bone + skin.indices.x] * (1.0 - weight)
        + bones[instance.first_bone + skin.indices.y] * weight;
    let position = (bone * vec4f(skin.position, 1.0)).xyz;
    let normal = normalize((bone * vec4f(skin.normal, 0.0)).xyz);
    let finish = skin.indices.z;
    let is_tinted = finish == FINISH_TINTED || finish == FINISH_MASK;
    let tint = select(vec3f(1.0), instance.colour_and_glow.rgb, is_tinted);
    let glow = instance.colour_and_glow.a + LAMP_GLOW * f32(skin.indices.w) * globals.night;
    let colour = vec4f(skin.colour_and_weight.rgb * tint, glow);
    let clip = world_to_clip(position);
    return Varyings(clip, position, normal, skin.position, colour, instance.expression, finish);
}

// The outline is an inverted hull: the back faces of a slightly larger copy, which show only round
// the edge.
@vertex
fn outline_vertex(skin: SkinVertex, instance: ModelInstance) -> Varyings {
    var out = skin_vertex(skin, instance);
    let pixel_metres = globals.pixel_angle * length(out.position - globals.eye);
    // An outline under a pixel wide breaks into dashes, but a whole pixel of ink would drown a far
    // character.
    let min_width = max(min(1.1 * pixel_metres, 2.5 * OUTLINE_METRES), 0.5 * pixel_metres);
    let width = clamp(OUTLINE_METRES, min_width, 2.6 * pixel_metres);
    out.clip = world_to_clip(out.position + out.normal * width);
    return out;
}

@fragment
fn outline_fragment(in: Varyings) -> @location(0) vec4f {
    let ink = mix(INK_COLOUR, in.colour_and_glow.rgb, 0.13);
    return vec4f(apply_fog(apply_lighting(ink, in.position, UP, 0.5), fog_at(in.position)), 1.0);
}

fn surface_albedo(in: Varyings, blur: f32) -> vec3f {
    let colour = in.colour_and_glow.rgb;
    let expression = Expression(in.expression.xy, in.expression.z, in.expression.w);
    if in.finish == FINISH_FACE && in.rest_position.z < -0.1 {
        return hunter_face(colour, in.rest_position.xy, expression, blur);
    }
    if in.finish == FINISH_MASK {
        return korok_face(colour, in.rest_position.xy, expression, blur);
    }
    if in.finish == FINISH_BARK {
        let around = atan2(in.rest_position.x, in.rest_position.z) / TAU;
        let grain = noise(vec2f(around * 2.0, in.rest_position.y * 0.22), 1.0).r;
        let muddy_feet = mix(0.7, 1.0, ease(0.05, 0.3, in.rest_position.y));
        return colour * (1.0 - 0.24 * ease(0.55, 0.6, grain)) * muddy_feet;
    }
    return colour;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let albedo = surface_albedo(in, 0.4 * length(fwidth(in.rest_position.xy)));
    let normal = normalize(in.normal);
    let to_eye = normalize(globals.eye - in.position);
    // The shadow is sampled a step towards the light, because the toon ramp draws a model's own
    // shade more cleanly.
    let visibility = light_visibility(in.position + globals.light_direction * 0.45, vec3f(0.0));
    let edge = ease(0.66, 0.74, 1.0 - dot(normal, to_eye));
    let rim = edge * ease(0.0, 0.3, dot(normal, globals.light_direction)) * visibility;

    // Faces, and whatever glows at night, get more light in the shade, so that they always read.
    let is_face = in.finish == FINISH_FACE || in.finish == FINISH_MASK;
    let fill = mix(0.24, 0.55, max(f32(is_face), saturate(in.colour_and_glow.a)));
    let sunlit = mix(fill, 1.0, min(toon_ramp(normal), visibility));
    let shaded = apply_lighting(albedo, in.position, normal, sunlit);
    let aura = SPIRIT_COLOUR * 0.5 * edge * step(in.colour_and_glow.a, 1.0);
    let glow = in.colour_and_glow.a * globals.night * (albedo * 0.9 + aura);
    let rim_light = 0.35 * rim * globals.light_colour * sqrt(albedo);
    return vec4f(apply_fog(shaded + glow + rim_light, fog_at(in.position)), 1.0);
}
