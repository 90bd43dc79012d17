// Takes the HDR frame to the screen: anti-aliasing, bloom, vignette, tone mapping and dither.
#include fullscreen
#include math

// Up to this brightness, colours are shown exactly as the palette has them.
const TONE_MAP_SHOULDER = 0.78;

// This is false when multisampling has already smoothed the edges.
override USE_FXAA: bool;
override REDUCED_SAMPLING: bool;
override TARGET_IS_SRGB: bool;
override BLOOM_WEIGHT = 0.065;

// The weights of a least-squares fit to the sRGB curve.
const SRGB_FIT = vec4f(0.81938, 0.31052, -0.05072, -0.07962);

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

fn load_scene(texel: vec2i) -> vec3f {
    let last = vec2i(textureDimensions(scene)) - 1;
    return max(textureLoad(scene, clamp(texel, vec2i(0), last), 0).rgb, vec3f(0.0));
}

fn luma(colour: vec3f) -> f32 {
    return sqrt(min(dot(colour, vec3f(0.3, 0.55, 0.15)), 1.0));
}

// Anti-aliases in the manner of FXAA: finds which way an edge runs from the four corners of the
// pixel, and blurs only along it. Every tap is a blend of the same nine texels.
fn fxaa(texel: vec2i) -> vec3f {
    let centre = load_scene(texel);
    let left = load_scene(texel - vec2i(1, 0));
    let right = load_scene(texel + vec2i(1, 0));
    let above = load_scene(texel - vec2i(0, 1));
    let below = load_scene(texel + vec2i(0, 1));
    let above_left = load_scene(texel + vec2i(-1, -1));
    let above_right = load_scene(texel + vec2i(1, -1));
    let below_left = load_scene(texel + vec2i(-1, 1));
    let below_right = load_scene(texel + vec2i(1, 1));
    let corners = vec4f(
        luma((centre + above + left + above_left) / 4.0),
        luma((centre + above + right + above_right) / 4.0),
        luma((centre + below + left + below_left) / 4.0),
        luma((centre + below + right + below_right) / 4.0),
    );
    let gradient = vec2f(
        dot(corners, vec4f(-1.0, 1.0, -1.0, 1.0)),
        dot(corners, vec4f(-1.0, -1.0, 1.0, 1.0)),
    );
    let contrast = length(gradient);

    // The nearer an edge is to horizontal or vertical, the longer its stair steps are.
    let along = abs(gradient.yx) / (contrast + 1e-6);
    let reach = along * min(0.2 / (min(along.x, along.y) + 0.02), 0.72);
    let diagonal =
        select(above_left + below_right, above_right + below_left, gradient.x * gradient.y > 0.0);
    let blurred = mix(
        mix(centre, (left + right) / 2.0, reach.x),
        mix(above + below, diagonal, reach.x) / 2.0,
        reach.y,
    );
    return mix(centre, blurred, ease(0.03, 0.09, contrast));
}

// Blurs along edges as `fxaa` does, but from five texels.
fn cheap_fxaa(texel: vec2i) -> vec3f {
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

// The curve is a sum of square roots, which keeps within half a level of the power that it replaces.
fn to_srgb(colour: vec3f) -> vec3f {
    let root = sqrt(colour);
    let fourth_root = sqrt(root);
    let curve = SRGB_FIT.x * root + SRGB_FIT.y * fourth_root + SRGB_FIT.z * colour + SRGB_FIT.w;
    return select(curve, colour * 12.92, colour < vec3f(0.0031308));
}

fn from_srgb(colour: vec3f) -> vec3f {
    let curve = pow((colour + 0.055) / 1.055, vec3f(2.4));
    return select(curve, colour / 12.92, colour < vec3f(0.04045));
}

// A wave from -1 to 1 with a period of one, made of two parabolas.
fn wave(phase: vec2f) -> vec2f {
    let offset = 2.0 * fract(phase) - 1.0;
    return 4.0 * offset * (abs(offset) - 1.0);
}

@fragment
fn fragment(in: FullscreenVaryings) -> @location(0) vec4f {
    let ripple = wave((in.uv.yx * 17.0 + params.time_seconds * 1.7) / TAU);
    let uv = in.uv + params.underwater * 0.003 * ripple;
    var colour: vec3f;
    let texel = vec2i(uv * vec2f(textureDimensions(scene)));
    if REDUCED_SAMPLING {
        colour = cheap_fxaa(texel);
    } else if USE_FXAA {
        colour = fxaa(texel);
    } else {
        colour = max(textureSampleLevel(scene, linear_sampler, uv, 0.0).rgb, vec3f(0.0));
    }
    colour = mix(colour, textureSampleLevel(bloom, linear_sampler, uv, 0.0).rgb, BLOOM_WEIGHT);
    colour *= mix(vec3f(1.0), vec3f(0.62, 0.92, 1.0), params.underwater);
    colour *= 1.0 - 0.16 * dot(in.uv - 0.5, in.uv - 0.5);

    // The dither follows the R2 low-discrepancy sequence.
    let dither = (fract(dot(in.clip.xy, vec2f(0.7548777, 0.5698403))) - 0.5) / 255.0;
    let encoded = saturate(to_srgb(mix(tone_map(colour), params.fade.rgb, params.fade.a)) + dither);
    if TARGET_IS_SRGB {
        return vec4f(from_srgb(encoded), 1.0);
    }
    return vec4f(encoded, 1.0);
}
