// Whether the light reaches a point: past the land, trees and figures, and past the clouds.
#include globals

// The share of a cascade's radius at which it starts to hand over to the next.
const HAND_OVER_FROM = 0.8;

fn in_cascade(cascade: u32, position: vec3f, normal: vec3f) -> f32 {
    // Lifted off its own surface by a texel or so, or the surface would shade itself.
    let texel_metres = 2.0 * globals.cascade_radii[cascade] * globals.shadow_texel;
    let lifted = position + (normal * 1.2 + globals.light_direction) * texel_metres;
    let at = (globals.cascades[cascade] * vec4f(lifted, 1.0)).xyz;
    let uv = at.xy * vec2f(0.5, -0.5) + 0.5;
    let one = vec2f(0.8, 0.35) * globals.shadow_texel;
    let other = vec2f(-one.y, one.x);
    let lit = textureSampleCompareLevel(shadow_maps, comparing, uv + one, cascade, at.z)
        + textureSampleCompareLevel(shadow_maps, comparing, uv - one, cascade, at.z)
        + textureSampleCompareLevel(shadow_maps, comparing, uv + other, cascade, at.z)
        + textureSampleCompareLevel(shadow_maps, comparing, uv - other, cascade, at.z);
    // A point is either lit or shaded: the blur only rounds the edge off.
    return ease(0.2, 0.8, lit / 4.0);
}

// One where no solid thing hides the light, and zero where one does.
fn unshadowed(position: vec3f, normal: vec3f) -> f32 {
    let distance = length(position - globals.eye);
    let cascade = u32(dot(step(globals.cascade_radii, vec4f(distance)), vec4f(1.0)));
    if cascade >= globals.cascade_count {
        return 1.0;
    }
    let lit = in_cascade(cascade, position, normal);
    let hand_over = ease(HAND_OVER_FROM, 0.98, distance / globals.cascade_radii[cascade]);
    var beyond = 1.0;
    if hand_over > 0.0 && cascade + 1u < globals.cascade_count {
        beyond = in_cascade(cascade + 1u, position, normal);
    }
    return mix(lit, beyond, hand_over);
}

// The same for the clouds, which let some light through.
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
