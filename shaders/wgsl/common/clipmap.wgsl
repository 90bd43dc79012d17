// Samples the clipmap of the land: nested maps of height and surface round the camera, which wrap
// round (toroidal addressing) as it moves.
#include globals

// Where mountains start to sink towards the horizon, as a fraction of its distance.
const HORIZON_SINK_START = 0.78;

struct Surface {
    normal: vec3f,
    moisture: f32,
    height: f32,
}

fn clipmap_coordinate(xz: vec2f, level: u32) -> vec2f {
    return xz / f32(1u << level) + globals.clipmap_origins[level].xy;
}

fn height_texel(texel: vec2i, level: u32) -> f32 {
    return textureLoad(height_clipmap, texel & vec2i(i32(globals.clipmap_texels) - 1), level, 0).r;
}

// Returns the height that feet stand at: the finest level, sampled bilinearly.
fn ground_height(xz: vec2f) -> f32 {
    let coordinate = clipmap_coordinate(xz, 0u);
    let texel = vec2i(floor(coordinate));
    let fraction = fract(coordinate);
    let near = mix(height_texel(texel, 0u), height_texel(texel + vec2i(1, 0), 0u), fraction.x);
    let far = mix(height_texel(texel + vec2i(0, 1), 0u), height_texel(texel + 1, 0u), fraction.x);
    return mix(near, far, fraction.y);
}

fn surface_texel(xz: vec2f, level: u32) -> vec4f {
    let uv = (clipmap_coordinate(xz, level) + 0.5) / globals.clipmap_texels;
    return textureSampleLevel(surface_clipmap, repeat_sampler, uv, level, 0.0);
}

// Red is how far the turf is worn, and green is how sheltered the water is, each from 0 to 1.
fn feature_texel(xz: vec2f, level: u32) -> vec2f {
    let uv = (clipmap_coordinate(xz, level) + 0.5) / globals.clipmap_texels;
    return textureSampleLevel(feature_clipmap, repeat_sampler, uv, level, 0.0).rg;
}

// Samples the finest level that reaches this far.
fn features_at(xz: vec2f) -> vec2f {
    return feature_texel(xz, finest_level(length(xz) / globals.clipmap_reach_texels));
}

fn finest_level(reach_ratio: f32) -> u32 {
    return min(u32(ceil(log2(max(reach_ratio, 1.0)))), CLIPMAP_LEVELS - 1u);
}

fn decode_surface(texel: vec4f) -> Surface {
    return Surface(normal_from_xz(texel.xy), texel.z, texel.w);
}

// Samples the finest level that reaches this far, blended into the next as its edge nears.
fn surface_at(xz: vec2f) -> Surface {
    let reach_ratio = length(xz) / globals.clipmap_reach_texels;
    var level = finest_level(reach_ratio);
    var weight =
        select(ease(1.0, 0.75, reach_ratio / f32(1u << level)), 1.0, level == CLIPMAP_LEVELS - 1u);
    var remaining = 1.0;
    var texel = vec4f(0.0);
    loop {
        texel += weight * surface_texel(xz, level);
        remaining -= weight;
        weight = remaining;
        level++;
        continuing {
            break if remaining == 0.0;
        }
    }
    return decode_surface(texel);
}

// Returns the fraction of its height that land keeps, so that new land rises over the horizon
// instead of popping in.
fn horizon_height_scale(xz: vec2f) -> f32 {
    return ease(1.0, HORIZON_SINK_START, length(xz) / globals.horizon_metres);
}
