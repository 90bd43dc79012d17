// Takes the HDR frame to the screen: anti-aliasing, bloom, vignette, tone mapping and dither.
#include fullscreen
#include math

// Up to this brightness, colours are shown exactly as the palette has them.
const TONE_MAP_SHOULDER = 0.78;

// This is false when multisampling has already smoothed the edges.
override USE_FXAA: bool;
override REDUCED_SAMPLING: bool;
override TARGET_IS_SRGB: bool;
// With reduced sampling, bloom lacks its finest level, which is about half of it.
override BLOOM_WEIGHT = 0.12 - 0.055 * f32(REDUCED_SAMPLING);

struct PresentParams {
    // A colour that is laid over everything, with its opacity in alpha.
    fade: vec4f,
    time_seconds: f32,
    underwater: f32,
}

@group(0) @binding(0) var scene: texture_2d<f32>;
@group(0) @binding(1) var bloom: texture_2d<f32>;
@group(0) @binding(2) var linear_sampler: sampler;
@group(0) @binding(3) var<uniform> params: PresentParams;

fn sample_scene(uv: vec2f) -> vec3f {
    return max(textureSampleLevel(scene, linear_sampler, uv, 0.0).rgb, vec3f(0.0));
}

fn luma(colour: vec3f) -> f32 {
    return sqrt(min(dot(colour, vec3f(0.3, 0.55, 0.15)), 1.0));
}

// Anti-aliases in the manner of FXAA: finds which way an edge runs from the four corners of the
// pixel, and blurs only along it.
fn fxaa(uv: vec2f) -> vec3f {
    let texel = 1.0 / vec2f(textureDimensions(scene));
    let centre = sample_scene(uv);
    let corners = vec4f(
        luma(sample_scene(uv + texel * vec2f(-0.5, -0.5))),
        luma(sample_scene(uv + texel * vec2f(0.5, -0.5))),
        luma(sample_scene(uv + texel * vec2f(-0.5, 0.5))),
        luma(sample_scene(uv + texel * vec2f(0.5, 0.5))),
    );
    let gradient = vec2f(
        dot(corners, vec4f(-1.0, 1.0, -1.0, 1.0)),
        dot(corners, vec4f(-1.0, -1.0, 1.0, 1.0)),
    );
    let contrast = length(gradient);
    if contrast < 0.03 {
        return centre;
    }
    // The nearer an edge is to horizontal or vertical, the longer its stair steps are.
    let along = vec2f(-gradient.y, gradient.x) / contrast;
    let offset = along * texel * min(0.3 / (min(abs(along.x), abs(along.y)) + 0.02), 1.3);
    let blurred = sample_scene(uv + offset) + sample_scene(uv + offset / 3.0)
        + sample_scene(uv - offset) + sample_scene(uv - offset / 3.0);
    return mix(centre, blurred / 4.0, ease(0.03, 0.09, contrast));
}

fn load_scene(texel: vec2i) -> vec3f {
    let last = vec2i(textureDimensions(scene)) - 1;
    return max(textureLoad(scene, clamp(texel, vec2i(0), last), 0).rgb, vec3f(0.0));
}

// Blurs along edges as `fxaa` does, but from five texels and with no filtering, which a CPU does
// far faster.
fn cheap_fxaa(uv: vec2f) -> vec3f {
    let texel = vec2i(uv * vec2f(textureDimensions(scene)));
    let left = load_scene(texel - vec2i(1, 0));
    let right = load_scene(texel + vec2i(1, 0));
    let above = load_scene(texel - vec2i(0, 1));
    let below = load_scene(texel + vec2i(0, 1));
    let gradient = abs(vec2f(luma(right) - luma(left), luma(below) - luma(above)));
    let along =
        mix(left + right, above + below, gradient.x / (gradient.x + gradient.y + 1e-5)) / 2.0;
    return mix(load_scene(texel), along, 0.6 * ease(0.02, 0.07, length(gradient)));
}

// Compresses the brightest channel and scales the others to match, which keeps the hue. Only what
// is far too bright pales towards white.
fn tone_map(colour: vec3f) -> vec3f {
    let peak = max_component(colour);
    if peak <= TONE_MAP_SHOULDER {
        return colour;
    }
    let excess = peak - TONE_MAP_SHOULDER;
    let compressed = TONE_MAP_SHOULDER + excess / (1.0 + excess / (1.0 - TONE_MAP_SHOULDER));
    return mix(colour / peak, vec3f(1.0), 1.0 - 1.0 / (1.0 + 0.2 * (peak - compressed)))
        * compressed;
}

fn to_srgb(colour: vec3f) -> vec3f {
    let curve = 1.055 * pow(colour, vec3f(1.0 / 2.4)) - 0.055;
    return select(curve, colour * 12.92, colour < vec3f(0.0031308));
}

fn from_srgb(colour: vec3f) -> vec3f {
    let curve = pow((colour + 0.055) / 1.055, vec3f(2.4));
    return select(curve, colour / 12.92, colour < vec3f(0.04045));
}

@fragment
fn fragment(in: FullscreenVaryings) -> @location(0) vec4f {
    let uv = in.uv + params.underwater * 0.003 * sin(in.uv.yx * 17.0 + params.time_seconds * 1.7);
    var colour: vec3f;
    if REDUCED_SAMPLING {
        colour = cheap_fxaa(uv);
    } else if USE_FXAA {
        colour = fxaa(uv);
    } else {
        colour = sample_scene(uv);
    }
    colour = mix(colour, textureSampleLevel(bloom, linear_sampler, uv, 0.0).rgb, BLOOM_WEIGHT);
    colour *= mix(vec3f(1.0), vec3f(0.62, 0.92, 1.0), params.underwater);
    colour *= 1.0 - 0.16 * dot(in.uv - 0.5, in.uv - 0.5);

    let dither = (random4(hash_cell(vec2i(in.clip.xy))).x - 0.5) / 255.0;
    let encoded = saturate(to_srgb(mix(tone_map(colour), params.fade.rgb, params.fade.a)) + dither);
    if TARGET_IS_SRGB {
        return vec4f(from_srgb(encoded), 1.0);
    }
    return vec4f(encoded, 1.0);
}
