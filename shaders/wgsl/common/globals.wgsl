// The two bind groups that every world pass shares: the frame's, and the view's. The client's
// `render/globals/uniform.rs` fills in `Globals`, and says what each field is.
//
// Rendering is camera-relative. Positions are measured from the point at sea level under the
// camera, so they stay small, and exact, however far the camera is from the world's origin.
//
// No shader branches or loops on these uniforms alone. Mesa's software Vulkan would take that as a
// reason to compile the shader afresh, with their values, in every frame.
#include math

// The `low` preset, which must run with no GPU, sets this to take fewer samples of every texture.
override REDUCED_SAMPLING: bool = false;
// Far things have pipelines of their own, which leave out what cannot be seen from afar (shader
// level of detail). Their triangles are small, so each pixel is shaded several times over.
override IS_FAR: bool = false;

struct Globals {
    eye: vec3f,
    time_seconds: f32,
    forward: vec3f,
    pixel_angle: f32,
    right: vec3f,
    night: f32,
    up: vec3f,
    underwater: f32,
    sun_direction: vec3f,
    horizon_metres: f32,
    moon_direction: vec3f,
    clipmap_reach_texels: f32,
    light_direction: vec3f,
    clipmap_texels: f32,
    light_colour: vec3f,
    lod_range_cells: f32,
    ambient_colour: vec3f,
    grass_range_metres: f32,
    sun_disc_colour: vec3f,
    tree_range_metres: f32,
    cloud_colour: vec3f,
    leaf_detail_metres: f32,
    cloud_shade_colour: vec3f,
    alpha_cutoff: f32,
    water_colour: vec3f,
    cascade_count: u32,
    grass_colour: vec3f,
    snow: f32,
    grass_cool_colour: vec3f,
    grass_height_scale: f32,
    grass_tip_colour: vec3f,
    flower_scale: f32,
    heath_colour: vec3f,
    mist: f32,
    grove_floor_colour: vec3f,
    rain: f32,
    crown_colours: array<vec4f, 3>,
    pattern_origin: vec2f,
    wind_drift: vec2f,
    cloud_origin: vec2f,
    camera_fraction: vec2f,
    shadow_texel_uv: f32,
    rainbow: f32,
    reflection_strength: f32,
    ground_detail_metres: f32,
    cascade_radii: vec4f,
    world_to_light: mat4x4f,
    cascade_spheres: array<vec4f, MAX_CASCADES>,
    clipmap_origins: array<vec4f, CLIPMAP_LEVELS>,
    grass_benders: array<vec4f, MAX_GRASS_BENDERS>,
}

// The view that is being drawn: the camera, its mirror image, or one shadow cascade.
struct View {
    view_projection: mat4x4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var height_clipmap: texture_2d_array<f32>;
@group(0) @binding(2) var surface_clipmap: texture_2d_array<f32>;
@group(0) @binding(3) var noise_texture: texture_2d<f32>;
@group(0) @binding(4) var stone_texture: texture_2d<f32>;
@group(0) @binding(5) var sky_table: texture_2d<f32>;
@group(0) @binding(6) var cloud_shadows: texture_2d<f32>;
@group(0) @binding(7) var repeat_sampler: sampler;
@group(0) @binding(8) var clamp_sampler: sampler;
@group(0) @binding(9) var feature_clipmap: texture_2d_array<f32>;

@group(1) @binding(0) var<uniform> view: View;
@group(1) @binding(1) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(2) var shadow_sampler: sampler_comparison;

const NOISE_TEXELS = 256.0;
// The share of each mip level over which it is blended into the next.
const MIP_BLEND_WIDTH = 0.3;

fn world_to_clip(position: vec3f) -> vec4f {
    return view.view_projection * vec4f(position, 1.0);
}

// Converts a position to the coordinates of the tiling patterns that are fixed to the world.
fn pattern_position(position: vec3f) -> vec3f {
    return position + horizontal(globals.pattern_origin);
}

// Samples the noise texture, tiled once every `period_metres`, which must divide
// `PATTERN_PERIOD_METRES`. Red and green are cloudy, blue is a web of cells, and alpha is brush
// strokes.
fn noise(point: vec2f, period_metres: f32) -> vec4f {
    return textureSampleLevel(noise_texture, repeat_sampler, point * (1.0 / period_metres), 0.0);
}

// Samples the noise texture at the mip level that suits a pixel which covers `footprint` metres.
fn filtered_noise(point: vec2f, period_metres: f32, footprint: f32) -> vec4f {
    let mip = noise_mip_level(period_metres, footprint);
    return textureSampleLevel(noise_texture, repeat_sampler, point * (1.0 / period_metres), mip);
}

fn noise_mip_level(period_metres: f32, footprint: f32) -> f32 {
    return mip_level(footprint * (NOISE_TEXELS / period_metres));
}

// A whole level takes half the texels of a blend of two, so two are blended only near the step
// between them (brilinear filtering), and on far things not at all.
fn mip_level(texels_per_pixel: f32) -> f32 {
    let level = log2(max(texels_per_pixel, 1.0));
    let brilinear = floor(level) + saturate((fract(level) - 0.5) / MIP_BLEND_WIDTH + 0.5);
    return select(brilinear, round(level), IS_FAR);
}
