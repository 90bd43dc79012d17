// A vertex shader for one triangle that covers the screen, at the far plane.

struct FullscreenVaryings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn fullscreen_vertex(@builtin(vertex_index) index: u32) -> FullscreenVaryings {
    let uv = vec2f(f32(index & 2u), f32((index << 1u) & 2u));
    return FullscreenVaryings(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}
