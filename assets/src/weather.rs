//! The gusts and the surf, which are both seen and heard.
//!
//! `wind.wgsl` and `water.wgsl` work out the same patterns from the same numbers.

use glam::DVec2;

use crate::{smoothstep, texture::cloudy};

/// The way that the wind blows, as (x, z).
pub const WIND_DIRECTION: DVec2 = DVec2::new(0.8, 0.6);
/// Of gusts over the grass, in metres per second.
pub const WIND_SPEED: f64 = 5.0;
/// The values of the noise between which a gust rises from nothing to full.
pub const GUST_THRESHOLDS: [f32; 2] = [0.44, 0.74];
/// How fast the surf rolls in, in radians per second.
pub const SURF_RATE: f64 = 0.9;

/// From 0 to 1: how hard the wind blows at a place, at a time in seconds.
pub fn gust_strength(at: DVec2, seconds: f64) -> f32 {
    let at = at - WIND_DIRECTION * WIND_SPEED * seconds;
    let axes = DVec2::new(2.0 * at.dot(WIND_DIRECTION), at.dot(WIND_DIRECTION.perp())) * 5.0;
    smoothstep(
        GUST_THRESHOLDS[0],
        GUST_THRESHOLDS[1],
        cloudy(tiled(axes, 1024.0), 2),
    )
}

/// From 0 to 1: how far the wave at a place on the shore has run up the beach.
pub fn wave_run_up(at: DVec2, seconds: f64) -> f32 {
    let phase = seconds * SURF_RATE + f64::from(cloudy(tiled(at, 512.0), 1)) * 14.0;
    (0.5 + 0.5 * phase.sin()) as f32
}

fn tiled(at: DVec2, metres: f64) -> glam::Vec2 {
    (at / metres).fract_gl().as_vec2()
}
