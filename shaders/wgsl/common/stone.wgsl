// Broken, layered stone, mapped from three sides so that it is never stretched on a cliff.
#include globals

struct Stone {
    colour: vec3f,
    normal: vec3f,
}

// The blocks of one size.
struct Blocks {
    tilt: vec3f,
    // From 0 in a crack to 1 on a face.
    face: f32,
    value: f32,
}

fn blocks_seen_along(at: vec2f, metres: f32, footprint: f32) -> vec4f {
    let mip = mip_for(metres, footprint);
    let texel = textureSampleLevel(stone_texture, repeating, at / metres, mip);
    // Some cracks close up, or the stone would look like paving.
    return vec4f(texel.xy - 0.5, ease(0.0, 0.14, texel.z + 0.2 * texel.x * texel.x), texel.w);
}

// `metres` must divide `PATTERN_METRES`. Blocks are `stature` times as high as they are wide.
fn blocks(at: vec3f, normal: vec3f, metres: f32, stature: f32, footprint: f32) -> Blocks {
    if IS_FRUGAL {
        return blocks_from_one_side(at, normal, metres, stature, footprint);
    }
    let sharpened = pow(abs(normal) + 1e-4, vec3f(12.0));
    let share = sharpened / (sharpened.x + sharpened.y + sharpened.z);
    let x = blocks_seen_along(vec2f(at.z, at.y / stature), metres, footprint) * share.x;
    let y = blocks_seen_along(at.xz, metres, footprint) * share.y;
    let z = blocks_seen_along(vec2f(at.x, at.y / stature), metres, footprint) * share.z;
    let sum = x + y + z;
    return Blocks(vec3f(y.x + z.x, x.y + z.y, x.x + y.y), sum.z, sum.w);
}

// The same with no blending: a seam between two sides passes for one more crack.
fn blocks_from_one_side(at: vec3f, normal: vec3f, metres: f32, stature: f32, footprint: f32) -> Blocks {
    let side = step(vec3f(brightest(abs(normal))), abs(normal));
    let upright = vec2f(select(at.x, at.z, side.x > 0.0), at.y / stature);
    let seen = blocks_seen_along(select(upright, at.xz, side.y > 0.0), metres, footprint);
    return Blocks(seen.xyx * (1.0 - side), seen.z, seen.w);
}

// Tall buttresses, `metres` to ten of them, cut across by thinner beds.
fn stone(at: vec3f, normal: vec3f, metres: f32, footprint: f32) -> Stone {
    let large = blocks(at, normal, metres, 1.5, footprint);
    let small = blocks(at + large.value * 3.0, normal, metres / 2.0, 0.3, footprint * 1.5);
    let brush = soft_noise(vec2f(at.x + at.z, at.y * 1.3), metres / 8.0, footprint);
    let bed = noise(vec2f(0.0, at.y + large.value * metres * 0.03), metres).r;

    let warmth = ease(0.3, 0.7, 0.9 * bed + 0.25 * large.value + 0.2 * small.value - 0.17);
    let tone = 0.74 + 0.18 * large.value + 0.08 * small.value + 0.12 * brush.a;
    let cracks = mix(0.6, 1.0, large.face) * mix(0.8, 1.0, small.face);
    let colour = mix(ROCK_COLOUR, ROCK_WARM_COLOUR, warmth) * tone * cracks;
    return Stone(colour, normalize(normal + large.tilt * 1.15 + small.tilt * 0.3));
}
