// The wind, which grass, trees and the far ground all follow. `weather.rs` makes it heard.
#include globals

// From 0 to 1: bands that lie across the wind, and roll along it.
fn gust(position: vec3f) -> f32 {
    let at = pattern(position).xz - globals.wind_drift;
    // The wind's own axes, scaled to whole numbers so that the pattern still repeats.
    let along = dot(at, WIND_DIRECTION * 5.0);
    let across = dot(at, vec2f(-WIND_DIRECTION.y, WIND_DIRECTION.x) * 5.0);
    return ease(GUST_EDGES.x, GUST_EDGES.y, noise(vec2f(along * 2.0, across), 1024.0).g);
}
