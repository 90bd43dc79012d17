// Hunters and koroks: skinned, toon-shaded, with a rim of light and a thin outline.
#include faces
#include shadow
#include light
#include air

const OUTLINE_METRES = 0.008;

@group(2) @binding(0) var<storage, read> bones: array<mat4x4f>;

struct Skin {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour_and_weight: vec4f,
    // Two bones, and the finish.
    @location(3) indices: vec4u,
}

struct Figure {
    @location(10) colour_and_glow: vec4f,
    @location(11) expression: vec4f,
    @location(12) first_bone: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) at_rest: vec3f,
    @location(3) @interpolate(flat, either) colour_and_glow: vec4f,
    @location(4) @interpolate(flat, either) expression: vec4f,
    @location(5) @interpolate(flat, either) finish: u32,
}

@vertex
fn vertex(skin: Skin, figure: Figure) -> Varyings {
    return skinned(skin, figure);
}

@vertex
fn shadow_vertex(skin: Skin, figure: Figure) -> @builtin(position) vec4f {
    return skinned(skin, figure).clip;
}

fn skinned(skin: Skin, figure: Figure) -> Varyings {
    let weight = skin.colour_and_weight.a;
    let bone = bones[figure.first_bone + skin.indices.x] * (1.0 - weight)
        + bones[figure.first_bone + skin.indices.y] * weight;
    let position = (bone * vec4f(skin.position, 1.0)).xyz;
    let normal = normalize((bone * vec4f(skin.normal, 0.0)).xyz);
    let finish = skin.indices.z;
    let is_tinted = finish == FINISH_TINTED || finish == FINISH_MASK;
    let tint = select(vec3f(1.0), figure.colour_and_glow.rgb, is_tinted);
    let colour = vec4f(skin.colour_and_weight.rgb * tint, figure.colour_and_glow.a);
    let clip = project(position);
    return Varyings(clip, position, normal, skin.position, colour, figure.expression, finish);
}

// The back faces of a slightly larger copy show only round the edge.
@vertex
fn outline_vertex(skin: Skin, figure: Figure) -> Varyings {
    var out = skinned(skin, figure);
    let pixel = globals.pixel_angle * length(out.position - globals.eye);
    // Under a pixel wide it breaks into dashes, but that much ink would drown a far figure.
    let least = max(min(1.1 * pixel, 2.5 * OUTLINE_METRES), 0.5 * pixel);
    out.clip = project(out.position + out.normal * clamp(OUTLINE_METRES, least, 2.6 * pixel));
    return out;
}

@fragment
fn outline_fragment(in: Varyings) -> @location(0) vec4f {
    let ink = mix(INK_COLOUR, in.colour_and_glow.rgb, 0.13);
    return vec4f(fogged(lit(ink, in.position, UP, 0.5), fog_at(in.position)), 1.0);
}

fn albedo_of(in: Varyings, blur: f32) -> vec3f {
    let colour = in.colour_and_glow.rgb;
    let look = Expression(in.expression.xy, in.expression.z, in.expression.w);
    if in.finish == FINISH_FACE && in.at_rest.z < -0.1 {
        return hunter_face(colour, in.at_rest.xy, look, blur);
    }
    if in.finish == FINISH_MASK {
        return korok_face(colour, in.at_rest.xy, look, blur);
    }
    if in.finish == FINISH_BARK {
        let around = atan2(in.at_rest.x, in.at_rest.z) / TAU;
        let grain = noise(vec2f(around * 2.0, in.at_rest.y * 0.22), 1.0).r;
        let muddy_feet = mix(0.7, 1.0, ease(0.05, 0.3, in.at_rest.y));
        return colour * (1.0 - 0.24 * ease(0.55, 0.6, grain)) * muddy_feet;
    }
    return colour;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let albedo = albedo_of(in, 0.4 * length(fwidth(in.at_rest.xy)));
    let normal = normalize(in.normal);
    let to_eye = normalize(globals.eye - in.position);
    // Looked up a step towards the light: the ramp draws a figure's own shade more cleanly.
    let open = daylight(in.position + globals.light_direction * 0.45, vec3f(0.0));
    let edge = ease(0.66, 0.74, 1.0 - dot(normal, to_eye));
    let rim = edge * ease(0.0, 0.3, dot(normal, globals.light_direction)) * open;

    // Faces, and whatever glows at night, get more light in the shade, so that they always read.
    let is_face = in.finish == FINISH_FACE || in.finish == FINISH_MASK;
    let fill = mix(0.24, 0.55, max(f32(is_face), in.colour_and_glow.a));
    let shaded = lit(albedo, in.position, normal, mix(fill, 1.0, min(toon(normal), open)));
    let glow = in.colour_and_glow.a * globals.night * (albedo * 0.9 + SPIRIT_COLOUR * 0.5 * edge);
    let rim_light = 0.35 * rim * globals.light * sqrt(albedo);
    return vec4f(fogged(shaded + glow + rim_light, fog_at(in.position)), 1.0);
}
