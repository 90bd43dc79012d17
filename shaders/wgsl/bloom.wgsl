// Bloom: blurs the frame by downsampling it several times, and upsampling it back. Each step's
// weights sum to one, so bloom moves light about and adds none.
#include fullscreen

// This limit is above the sun's disc. It stops one bad pixel from spreading over the screen.
const MAX_BRIGHTNESS = 12.0;

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear_sampler: sampler;

fn box_filter(uv: vec2f, radius_texels: f32) -> vec3f {
    let offset = radius_texels / vec2f(textureDimensions(source));
    let sum = textureSample(source, linear_sampler, uv + offset)
        + textureSample(source, linear_sampler, uv - offset)
        + textureSample(source, linear_sampler, uv + vec2f(offset.x, -offset.y))
        + textureSample(source, linear_sampler, uv - vec2f(offset.x, -offset.y));
    return min(max(sum.rgb / 4.0, vec3f(0.0)), vec3f(MAX_BRIGHTNESS));
}

@fragment
fn downsample(in: FullscreenVaryings) -> @location(0) vec4f {
    return vec4f(box_filter(in.uv, 1.0), 1.0);
}

// The result is blended over the finer level, which keeps the weight that alpha leaves.
@fragment
fn upsample(in: FullscreenVaryings) -> @location(0) vec4f {
    return vec4f(box_filter(in.uv, 0.75), 1.0) * 0.52;
}
