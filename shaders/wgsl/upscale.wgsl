// Fills the window with a finished picture that was drawn at a lower render scale, by bilinear
// filtering.
#include fullscreen

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var linear_sampler: sampler;

@fragment
fn fragment(in: FullscreenVaryings) -> @location(0) vec4f {
    return textureSample(picture, linear_sampler, in.uv);
}
