// What every pass knows of the frame. `render/globals.rs` fills it in, and says what each field is.
//
// Positions are measured from the point at sea level under the camera, so they stay small, and
// exact, however far the camera is from the world's origin.
//
// No shader branches or loops on these alone. Mesa's software Vulkan would take that as a reason to
// compile the shader afresh, with their values, in every frame.
#include math

// Set at `low`, which must run with no GPU, to make do with fewer samples of every texture.
override IS_FRUGAL: bool = false;

struct Globals {
    eye: vec3f,
    seconds: f32,
    forward: vec3f,
    pixel_angle: f32,
    right: vec3f,
    night: f32,
    up: vec3f,
    underwater: f32,
    sun: vec3f,
    horizon_metres: f32,
    moon: vec3f,
    map_reach: f32,
    light_direction: vec3f,
    map_texels: f32,
    light: vec3f,
    patch_range: f32,
    shade: vec3f,
    grass_metres: f32,
    sun_disc: vec3f,
    tree_metres: f32,
    cloud: vec3f,
    leaf_metres: f32,
    cloud_shade: vec3f,
    edge_cutoff: f32,
    water: vec3f,
    cascade_count: u32,
    pattern_origin: vec2f,
    wind_drift: vec2f,
    cloud_origin: vec2f,
    camera_fraction: vec2f,
    shadow_texel: f32,
    cascade_radii: vec4f,
    to_light: mat4x4f,
    cascades: array<vec4f, MAX_CASCADES>,
    map_origins: array<vec4f, MAP_LEVELS>,
    pushers: array<vec4f, MAX_PUSHERS>,
}

// The camera, or one cascade of the light.
struct View {
    view_projection: mat4x4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var height_maps: texture_2d_array<f32>;
@group(0) @binding(2) var surface_maps: texture_2d_array<f32>;
@group(0) @binding(3) var noise_texture: texture_2d<f32>;
@group(0) @binding(4) var stone_texture: texture_2d<f32>;
@group(0) @binding(5) var sky_table: texture_2d<f32>;
@group(0) @binding(6) var cloud_shadows: texture_2d<f32>;
@group(0) @binding(7) var repeating: sampler;
@group(0) @binding(8) var clamped: sampler;

@group(1) @binding(0) var<uniform> view: View;
@group(1) @binding(1) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(2) var comparing: sampler_comparison;

const NOISE_TEXELS = 256.0;

fn project(position: vec3f) -> vec4f {
    return view.view_projection * vec4f(position, 1.0);
}

// Where a position is in the patterns that are fixed to the world.
fn pattern(position: vec3f) -> vec3f {
    return position + level(globals.pattern_origin);
}

// The noise texture, laid out once every `metres`, which must divide `PATTERN_METRES`.
// Red and green are cloudy, blue is a web of cells, and alpha is brush strokes.
fn noise(at: vec2f, metres: f32) -> vec4f {
    return textureSampleLevel(noise_texture, repeating, at / metres, 0.0);
}

// The same, blurred to suit a pixel that covers `footprint` metres.
fn soft_noise(at: vec2f, metres: f32, footprint: f32) -> vec4f {
    return textureSampleLevel(noise_texture, repeating, at / metres, mip_for(metres, footprint));
}

fn mip_for(metres: f32, footprint: f32) -> f32 {
    return log2(max(footprint * NOISE_TEXELS / metres, 1.0));
}
