// The wind, which grass, trees and the far ground all follow. The assets crate's `weather.rs`
// computes the same gusts for the sound.
#include globals

// Returns the wind's strength, from 0 to 1. Gusts are bands that lie across the wind, and roll
// along it.
fn gust_strength(position: vec3f) -> f32 {
    let point = pattern_position(position).xz - globals.wind_drift;
    // The wind's axes are scaled to whole numbers, so that the pattern still repeats.
    let along = dot(point, WIND_DIRECTION * 5.0);
    let across = dot(point, vec2f(-WIND_DIRECTION.y, WIND_DIRECTION.x) * 5.0);
    return ease(GUST_THRESHOLDS.x, GUST_THRESHOLDS.y, noise(vec2f(along * 2.0, across), 1024.0).g);
}
