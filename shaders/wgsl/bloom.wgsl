// Blurs the frame by halving it several times, and doubling it back. Each step's weights sum to
// one, so bloom moves light about and adds none.
#include screen

// Brighter than the sun's disc. It also stops one bad pixel from spreading over the screen.
const MAX_BRIGHTNESS = 12.0;

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smooth_sampler: sampler;

fn four_around(uv: vec2f, texels: f32) -> vec3f {
    let step = texels / vec2f(textureDimensions(source));
    let sum = textureSample(source, smooth_sampler, uv + step)
        + textureSample(source, smooth_sampler, uv - step)
        + textureSample(source, smooth_sampler, uv + vec2f(step.x, -step.y))
        + textureSample(source, smooth_sampler, uv - vec2f(step.x, -step.y));
    return min(max(sum.rgb / 4.0, vec3f(0.0)), vec3f(MAX_BRIGHTNESS));
}

@fragment
fn halve(in: Screen) -> @location(0) vec4f {
    return vec4f(four_around(in.uv, 1.0), 1.0);
}

// Blended over the finer level, of which alpha leaves the rest.
@fragment
fn double(in: Screen) -> @location(0) vec4f {
    return vec4f(four_around(in.uv, 0.75), 1.0) * 0.52;
}
