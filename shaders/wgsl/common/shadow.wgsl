// Whether the light reaches a point: past the land, trees and figures, and past the clouds.
#include globals

// The shares of a cascade's radius between which it hands over to the next.
const HAND_OVER = vec2f(0.8, 0.98);

fn cascade_at(distance: f32) -> u32 {
    return u32(dot(step(globals.cascade_radii, vec4f(distance)), vec4f(1.0)));
}

// Where a position is in a cascade's map, and its depth there.
fn in_map(cascade: u32, position: vec3f, normal: vec3f) -> vec3f {
    let ball = globals.cascades[cascade];
    // Lifted off its own surface by a texel or so, or the surface would shade itself.
    let texel_metres = 2.0 * ball.w * globals.shadow_texel;
    let lifted = position + (normal * 1.2 + globals.light_direction) * texel_metres;
    let at = (globals.to_light * vec4f(lifted, 0.0)).xyz - ball.xyz;
    let depth = (at.z + ball.w) / (2.0 * ball.w + CASTER_REACH);
    return vec3f(at.xy / ball.w * vec2f(0.5, -0.5) + 0.5, depth);
}

fn shadow_tap(cascade: u32, at: vec3f, texels: vec2f) -> f32 {
    let uv = at.xy + texels * globals.shadow_texel;
    return textureSampleCompareLevel(shadow_maps, comparing, uv, cascade, at.z);
}

fn blurred_tap(cascade: u32, at: vec3f) -> f32 {
    if IS_FRUGAL {
        return shadow_tap(cascade, at, vec2f(0.0));
    }
    const ONE = vec2f(0.8, 0.35);
    const OTHER = vec2f(-ONE.y, ONE.x);
    let sum = shadow_tap(cascade, at, ONE) + shadow_tap(cascade, at, -ONE)
        + shadow_tap(cascade, at, OTHER) + shadow_tap(cascade, at, -OTHER);
    return sum / 4.0;
}

fn in_cascade(cascade: u32, position: vec3f, normal: vec3f) -> f32 {
    let at = in_map(cascade, position, normal);
    // A point is either lit or shaded: the blur only rounds the edge off.
    return ease(0.2, 0.8, blurred_tap(cascade, at));
}

// One where no solid thing hides the light, and zero where one does.
fn unshadowed(position: vec3f, normal: vec3f) -> f32 {
    let distance = length(position - globals.eye);
    // Each cascade takes its share of what is left, and what none takes is lit.
    var left = 1.0;
    var lit = 0.0;
    var cascade = min(cascade_at(distance), globals.cascade_count - 1u);
    loop {
        let share = left * ease(HAND_OVER.y, HAND_OVER.x, distance / globals.cascades[cascade].w);
        lit += share * in_cascade(cascade, position, normal);
        left -= share;
        cascade++;
        continuing {
            break if left == 0.0 || cascade == globals.cascade_count;
        }
    }
    return lit + left;
}

// The same in one sample, for things so small that their crowd does the blending. `luck`, from 0
// to 1, says where this one changes cascade.
fn roughly_unshadowed(position: vec3f, normal: vec3f, luck: f32) -> f32 {
    let cascade = cascade_at(length(position - globals.eye) / mix(HAND_OVER.x, HAND_OVER.y, luck));
    let held = min(cascade, globals.cascade_count - 1u);
    return select(1.0, shadow_tap(held, in_map(held, position, normal), vec2f(0.0)), held == cascade);
}

// The same for the clouds, which let some light through. It changes slowly enough for a vertex.
fn unclouded(position: vec3f) -> f32 {
    // A low sun is taken for a higher one, or the shadows would race as it sets.
    let slant = globals.light_direction.xz / max(globals.light_direction.y, 0.7);
    let overhead = position.xz + slant * (CLOUD_BASE_METRES - position.y) + globals.cloud_origin;
    let cover = textureSampleLevel(cloud_shadows, repeating, overhead / CLOUD_FIELD_METRES, 0.0).r;
    return 1.0 - 0.7 * ease(0.35, 0.75, cover) * ease(0.1, 0.4, globals.light_direction.y);
}

fn daylight(position: vec3f, normal: vec3f) -> f32 {
    return min(unshadowed(position, normal), unclouded(position));
}
