// The land around the camera, as nested maps that wrap round as it moves.
#include globals

// Where mountains start to sink towards the horizon, as a share of its distance.
const SINKING_FROM = 0.78;

struct Surface {
    normal: vec3f,
    moisture: f32,
    height: f32,
}

fn map_coordinate(xz: vec2f, map: u32) -> vec2f {
    return xz / f32(1u << map) + globals.map_origins[map].xy;
}

fn height_texel(texel: vec2i, map: u32) -> f32 {
    return textureLoad(height_maps, texel & vec2i(i32(globals.map_texels) - 1), map, 0).r;
}

// The height that feet stand at: the finest map, sampled bilinearly.
fn ground_height(xz: vec2f) -> f32 {
    let at = map_coordinate(xz, 0u);
    let texel = vec2i(floor(at));
    let within = fract(at);
    let near = mix(height_texel(texel, 0u), height_texel(texel + vec2i(1, 0), 0u), within.x);
    let far = mix(height_texel(texel + vec2i(0, 1), 0u), height_texel(texel + 1, 0u), within.x);
    return mix(near, far, within.y);
}

fn surface_texel(xz: vec2f, map: u32) -> vec4f {
    let uv = (map_coordinate(xz, map) + 0.5) / globals.map_texels;
    return textureSampleLevel(surface_maps, repeating, uv, map, 0.0);
}

fn surface_of(texel: vec4f) -> Surface {
    return Surface(upward(texel.xy), texel.z, texel.w);
}

// From the finest map that reaches this far, blended into the next as its edge nears.
fn surface_at(xz: vec2f) -> Surface {
    let reach = length(xz) / globals.map_reach;
    var map = min(u32(ceil(log2(max(reach, 1.0)))), MAP_LEVELS - 1u);
    var share = select(ease(1.0, 0.75, reach / f32(1u << map)), 1.0, map == MAP_LEVELS - 1u);
    var left = 1.0;
    var texel = vec4f(0.0);
    loop {
        texel += share * surface_texel(xz, map);
        left -= share;
        share = left;
        map++;
        continuing {
            break if left == 0.0;
        }
    }
    return surface_of(texel);
}

// The share of its height that land keeps. New land rises over the horizon instead of appearing.
fn risen(xz: vec2f) -> f32 {
    return ease(1.0, SINKING_FROM, length(xz) / globals.horizon_metres);
}
