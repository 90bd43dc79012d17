//! The patterns of gusts and surf, which are both seen and heard.
//!
//! The wind and water shaders compute the same patterns from the same constants, which keeps the
//! sound in time with the picture.

use glam::{DVec2, Vec2};

pub use crate::compat::weather::*;
use crate::{smoothstep, texture::fractal_noise};

/// The direction that the wind blows in, as (x, z).
pub const WIND_DIRECTION: DVec2 = DVec2::new(0.8, 0.6);
/// The speed of gusts over the grass, in metres per second.
pub const WIND_SPEED: f64 = 5.0;
/// The noise values between which a gust rises from nothing to full strength.
pub const GUST_THRESHOLDS: [f32; 2] = [0.44, 0.74];
/// The angular frequency of the surf, in radians per second.
pub const SURF_RATE: f64 = 0.9;
/// How fast a windmill's sails turn, in radians per second.
pub const SAIL_RATE: f64 = 0.45;

/// Returns how hard the wind blows at a position, given as (x, z), from 0 to 1.
pub fn gust_strength(position: DVec2, seconds: f64) -> f32 {
    let scrolled = position - WIND_DIRECTION * WIND_SPEED * seconds;
    let along_wind = scrolled.dot(WIND_DIRECTION);
    let across_wind = scrolled.dot(WIND_DIRECTION.perp());
    // Squeezing the noise along the wind turns its blobs into fronts.
    let squeezed = DVec2::new(2.0 * along_wind, across_wind) * 5.0;
    let noise = fractal_noise(tile_uv(squeezed, 1024.0), 2);
    smoothstep(GUST_THRESHOLDS[0], GUST_THRESHOLDS[1], noise)
}

/// Returns how far the wave at a position on the shore has run up the beach, from 0 to 1.
pub fn wave_run_up(position: DVec2, seconds: f64) -> f32 {
    let noise = fractal_noise(tile_uv(position, 512.0), 1);
    let phase = seconds * SURF_RATE + f64::from(noise) * 14.0;
    (0.5 + 0.5 * phase.sin()) as f32
}

/// Returns the texture coordinates of a position in a pattern that repeats every `tile_metres`.
fn tile_uv(position: DVec2, tile_metres: f64) -> Vec2 {
    (position / tile_metres).fract_gl().as_vec2()
}
