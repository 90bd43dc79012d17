// Fills the window with a finished picture that was drawn at a lower scale.
#include screen

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smooth_sampler: sampler;

@fragment
fn fragment(in: Screen) -> @location(0) vec4f {
    return textureSample(picture, smooth_sampler, in.uv);
}
