// Whether the light reaches a point: cascaded shadow maps for land, trees and characters, and a
// baked texture for clouds.
#include globals

// The fractions of a cascade's radius between which it blends into the next.
const CASCADE_BLEND = vec2f(0.8, 0.98);

fn cascade_at(distance: f32) -> u32 {
    return u32(dot(step(globals.cascade_radii, vec4f(distance)), vec4f(1.0)));
}

// Returns a position's texture coordinates in a cascade's map, and its depth there.
fn shadow_coordinate(cascade: u32, position: vec3f, normal: vec3f) -> vec3f {
    let sphere = globals.cascade_spheres[cascade];
    // A normal offset of a texel or so keeps the surface from shading itself (shadow acne).
    let texel_metres = 2.0 * sphere.w * globals.shadow_texel_uv;
    let lifted = position + (normal * 1.2 + globals.light_direction) * texel_metres;
    let in_light_space = (globals.world_to_light * vec4f(lifted, 0.0)).xyz - sphere.xyz;
    let depth = (in_light_space.z + sphere.w) / (2.0 * sphere.w + SHADOW_CASTER_RANGE_METRES);
    return vec3f(in_light_space.xy / sphere.w * vec2f(0.5, -0.5) + 0.5, depth);
}

fn shadow_tap(cascade: u32, coordinate: vec3f, offset_texels: vec2f) -> f32 {
    let uv = coordinate.xy + offset_texels * globals.shadow_texel_uv;
    return textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, cascade, coordinate.z);
}

// Percentage-closer filtering, with four taps on a rotated grid. If the first two, which are
// opposite, are both wholly lit or both wholly shaded, the others are left out.
fn pcf_shadow(cascade: u32, coordinate: vec3f) -> f32 {
    if REDUCED_SAMPLING {
        return shadow_tap(cascade, coordinate, vec2f(0.0));
    }
    var offset = vec2f(0.8, 0.35);
    var sum = 0.0;
    var taps = 0.0;
    loop {
        sum += shadow_tap(cascade, coordinate, offset) + shadow_tap(cascade, coordinate, -offset);
        taps += 2.0;
        offset = vec2f(-offset.y, offset.x);
        continuing {
            break if taps == 4.0 || sum < 0.001 || sum > 1.999;
        }
    }
    return sum / taps;
}

fn cascade_visibility(cascade: u32, position: vec3f, normal: vec3f) -> f32 {
    let coordinate = shadow_coordinate(cascade, position, normal);
    // A point is either lit or shaded: the blur only rounds the edge off.
    return ease(0.2, 0.8, pcf_shadow(cascade, coordinate));
}

// Returns one where no solid thing hides the light, and zero where one does.
fn shadow_visibility(position: vec3f, normal: vec3f) -> f32 {
    let distance = length(position - globals.eye);
    // Each cascade takes its part of the remaining weight, and what none takes is lit.
    var remaining = 1.0;
    var visibility = 0.0;
    var cascade = min(cascade_at(distance), globals.cascade_count - 1u);
    loop {
        let weight = remaining
            * ease(CASCADE_BLEND.y, CASCADE_BLEND.x, distance / globals.cascade_spheres[cascade].w);
        visibility += weight * cascade_visibility(cascade, position, normal);
        remaining -= weight;
        cascade++;
        continuing {
            break if remaining == 0.0 || cascade == globals.cascade_count;
        }
    }
    return visibility + remaining;
}

// Estimates `shadow_visibility` from one sample, for things so small that a crowd of them does the
// blending. `random`, from 0 to 1, chooses the distance at which this one changes cascade.
fn cheap_shadow_visibility(position: vec3f, normal: vec3f, random: f32) -> f32 {
    let cascade =
        cascade_at(length(position - globals.eye) / mix(CASCADE_BLEND.x, CASCADE_BLEND.y, random));
    let clamped_cascade = min(cascade, globals.cascade_count - 1u);
    let coordinate = shadow_coordinate(clamped_cascade, position, normal);
    let visibility = shadow_tap(clamped_cascade, coordinate, vec2f(0.0));
    return select(1.0, visibility, clamped_cascade == cascade);
}

// Returns how much light the clouds let through, which is never none. It changes slowly enough to
// be computed per vertex.
fn cloud_visibility(position: vec3f) -> f32 {
    // A low sun is treated as a higher one, or the shadows would race as it sets.
    let slant = globals.light_direction.xz / max(globals.light_direction.y, 0.7);
    let overhead = position.xz + slant * (CLOUD_BASE_METRES - position.y) + globals.cloud_origin;
    let cover =
        textureSampleLevel(cloud_shadows, repeat_sampler, overhead / CLOUD_FIELD_METRES, 0.0).r;
    return 1.0 - 0.7 * ease(0.35, 0.75, cover) * ease(0.1, 0.4, globals.light_direction.y);
}

fn light_visibility(position: vec3f, normal: vec3f) -> f32 {
    return min(shadow_visibility(position, normal), cloud_visibility(position));
}
