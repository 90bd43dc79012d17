// Broken, layered stone. Triplanar mapping keeps the texture from stretching on a cliff.
#include globals

// A plane is left out if it weighs less than this share of the heaviest.
const MIN_PLANE_WEIGHT = 0.04;

struct Stone {
    colour: vec3f,
    normal: vec3f,
}

// A sample of the stone's blocks at one size.
struct Blocks {
    // The offset to add to the surface's normal.
    tilt: vec3f,
    // This goes from 0 in a crack to 1 on a face.
    face: f32,
    // A random number from 0 to 1 for each block.
    value: f32,
}

fn sample_blocks(point: vec2f, period_metres: f32, footprint: f32) -> vec4f {
    let mip = noise_mip_level(period_metres, footprint);
    let uv = point * (1.0 / period_metres);
    let texel = textureSampleLevel(stone_texture, repeat_sampler, uv, mip);
    // Some cracks close up, or the stone would look like paving.
    return vec4f(texel.xy - 0.5, ease(0.0, 0.14, texel.z + 0.2 * texel.x * texel.x), texel.w);
}

// `period_metres` must divide `PATTERN_PERIOD_METRES`. Blocks are `height_ratio` times as high as
// they are wide.
fn triplanar_blocks(
    point: vec3f,
    normal: vec3f,
    period_metres: f32,
    height_ratio: f32,
    footprint: f32,
) -> Blocks {
    let fourth_power = normal * normal * normal * normal;
    let sharpened = fourth_power * fourth_power * fourth_power;
    var weights = max(sharpened - MIN_PLANE_WEIGHT * max_component(sharpened), vec3f(0.0));
    weights /= weights.x + weights.y + weights.z;

    // The planes are sampled heaviest first, and most points have only one with any weight.
    var blocks = Blocks();
    loop {
        let plane = heaviest_axis(weights);
        // With only one plane, a seam between two of them passes for one more crack.
        let weight = select(dot(weights, plane), 1.0, REDUCED_SAMPLING || IS_FAR);
        let upright = vec2f(select(point.x, point.z, plane.x > 0.0), point.y / height_ratio);
        let on_plane = select(upright, point.xz, plane.y > 0.0);
        let texel = sample_blocks(on_plane, period_metres, footprint) * weight;
        blocks.tilt += select(texel.xyx, texel.xxy, plane.y > 0.0) * (1.0 - plane);
        blocks.face += texel.z;
        blocks.value += texel.w;
        weights *= 1.0 - plane;
        continuing {
            break if REDUCED_SAMPLING || IS_FAR || !(max_component(weights) > 0.0);
        }
    }
    return blocks;
}

// Returns the unit vector along the axis of the largest component.
fn heaviest_axis(weights: vec3f) -> vec3f {
    let is_x = weights.x >= max(weights.y, weights.z);
    let is_y = !is_x && weights.y >= weights.z;
    return vec3f(f32(is_x), f32(is_y), f32(!is_x && !is_y));
}

// Combines tall buttresses, ten to each `period_metres`, with the thinner beds that cut across
// them.
fn sample_stone(point: vec3f, normal: vec3f, period_metres: f32, footprint: f32) -> Stone {
    let large = triplanar_blocks(point, normal, period_metres, 1.5, footprint);
    let small = triplanar_blocks(
        point + large.value * 3.0,
        normal,
        period_metres / 2.0,
        0.3,
        footprint * 1.5,
    );
    var brush = 0.5;
    if !IS_FAR {
        let on_face = vec2f(point.x + point.z, point.y * 1.3);
        brush = filtered_noise(on_face, period_metres / 8.0, footprint).a;
    }
    let bed = noise(vec2f(0.0, point.y + large.value * period_metres * 0.03), period_metres).r;

    let warmth = ease(0.3, 0.7, 0.9 * bed + 0.25 * large.value + 0.2 * small.value - 0.17);
    let tone = 0.74 + 0.18 * large.value + 0.08 * small.value + 0.12 * brush;
    let cracks = mix(0.6, 1.0, large.face) * mix(0.8, 1.0, small.face);
    let colour = mix(ROCK_COLOUR, ROCK_WARM_COLOUR, warmth) * tone * cracks;
    return Stone(colour, normalize(normal + large.tilt * 1.15 + small.tilt * 0.3));
}
