// From the HDR frame to the screen: anti-aliasing, bloom, tone mapping and dither.
#include screen
#include math

// Up to this brightness, colours are shown exactly as the palette has them.
const SHOULDER = 0.78;

// False when multisampling has already done it.
override SMOOTH_EDGES: bool;
override IS_FRUGAL: bool;
override TARGET_IS_SRGB: bool;
// Frugal bloom lacks its finest level, which is about half of it.
override BLOOM_SHARE = 0.12 - 0.055 * f32(IS_FRUGAL);

struct Look {
    // A colour over everything, and in alpha how much it hides.
    veil: vec4f,
    seconds: f32,
    underwater: f32,
}

@group(0) @binding(0) var scene: texture_2d<f32>;
@group(0) @binding(1) var bloom: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;
@group(0) @binding(3) var<uniform> look: Look;

fn scene_at(uv: vec2f) -> vec3f {
    return max(textureSampleLevel(scene, smooth_sampler, uv, 0.0).rgb, vec3f(0.0));
}

fn lightness(colour: vec3f) -> f32 {
    return sqrt(min(dot(colour, vec3f(0.3, 0.55, 0.15)), 1.0));
}

// In the manner of FXAA: finds which way an edge runs from the four corners of the pixel, and
// blurs along it only.
fn smoothed(uv: vec2f) -> vec3f {
    let texel = 1.0 / vec2f(textureDimensions(scene));
    let here = scene_at(uv);
    let corners = vec4f(
        lightness(scene_at(uv + texel * vec2f(-0.5, -0.5))),
        lightness(scene_at(uv + texel * vec2f(0.5, -0.5))),
        lightness(scene_at(uv + texel * vec2f(-0.5, 0.5))),
        lightness(scene_at(uv + texel * vec2f(0.5, 0.5))),
    );
    let slope = vec2f(
        dot(corners, vec4f(-1.0, 1.0, -1.0, 1.0)),
        dot(corners, vec4f(-1.0, -1.0, 1.0, 1.0)),
    );
    let contrast = length(slope);
    if contrast < 0.03 {
        return here;
    }
    // The nearer an edge is to level or upright, the longer its stair steps are.
    let along = vec2f(-slope.y, slope.x) / contrast;
    let step = along * texel * min(0.3 / (min(abs(along.x), abs(along.y)) + 0.02), 1.3);
    let blurred = scene_at(uv + step) + scene_at(uv + step / 3.0)
        + scene_at(uv - step) + scene_at(uv - step / 3.0);
    return mix(here, blurred / 4.0, ease(0.03, 0.09, contrast));
}

fn texel_at(at: vec2i) -> vec3f {
    let last = vec2i(textureDimensions(scene)) - 1;
    return max(textureLoad(scene, clamp(at, vec2i(0), last), 0).rgb, vec3f(0.0));
}

// The same idea from five texels and no filtering, which a CPU does far faster.
fn frugally_smoothed(uv: vec2f) -> vec3f {
    let at = vec2i(uv * vec2f(textureDimensions(scene)));
    let left = texel_at(at - vec2i(1, 0));
    let right = texel_at(at + vec2i(1, 0));
    let above = texel_at(at - vec2i(0, 1));
    let below = texel_at(at + vec2i(0, 1));
    let slope = abs(vec2f(lightness(right) - lightness(left), lightness(below) - lightness(above)));
    let along = mix(left + right, above + below, slope.x / (slope.x + slope.y + 1e-5)) / 2.0;
    return mix(texel_at(at), along, 0.6 * ease(0.02, 0.07, length(slope)));
}

// Compresses the brightest channel and scales the others to match, which keeps the hue. Only what
// is far too bright pales towards white.
fn tone_mapped(colour: vec3f) -> vec3f {
    let peak = brightest(colour);
    if peak <= SHOULDER {
        return colour;
    }
    let excess = peak - SHOULDER;
    let shown = SHOULDER + excess / (1.0 + excess / (1.0 - SHOULDER));
    return mix(colour / peak, vec3f(1.0), 1.0 - 1.0 / (1.0 + 0.2 * (peak - shown))) * shown;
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
fn fragment(in: Screen) -> @location(0) vec4f {
    let uv = in.uv + look.underwater * 0.003 * sin(in.uv.yx * 17.0 + look.seconds * 1.7);
    var colour: vec3f;
    if IS_FRUGAL {
        colour = frugally_smoothed(uv);
    } else if SMOOTH_EDGES {
        colour = smoothed(uv);
    } else {
        colour = scene_at(uv);
    }
    colour = mix(colour, textureSampleLevel(bloom, smooth_sampler, uv, 0.0).rgb, BLOOM_SHARE);
    colour *= mix(vec3f(1.0), vec3f(0.62, 0.92, 1.0), look.underwater);
    colour *= 1.0 - 0.16 * dot(in.uv - 0.5, in.uv - 0.5);

    let dither = (random4(hash_cell(vec2i(in.clip.xy))).x - 0.5) / 255.0;
    let shown = saturate(to_srgb(mix(tone_mapped(colour), look.veil.rgb, look.veil.a)) + dither);
    if TARGET_IS_SRGB {
        return vec4f(from_srgb(shown), 1.0);
    }
    return vec4f(shown, 1.0);
}
