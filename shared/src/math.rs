//! Small formulas and a random number generator that give the same bits on every platform.
//!
//! Trigonometry comes from `libm`, because the standard library's results vary between platforms.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

pub use crate::compat::math::*;

/// Eases from 0 at `from` to 1 at `to`. The edges may be in either order.
pub fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The horizontal unit vector, as (x, z), that `yaw` faces.
pub fn yaw_to_direction(yaw: f64) -> DVec2 {
    DVec2::new(-libm::sin(yaw), -libm::cos(yaw))
}

/// The yaw that faces along `direction`, which is given as (x, z).
pub fn direction_to_yaw(direction: DVec2) -> f64 {
    libm::atan2(-direction.x, -direction.y)
}

/// The shortest turn from one angle to another, in radians from -π to π.
pub fn angle_difference(from: f64, to: f64) -> f64 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// The `index`th point of a golden-angle spiral (Vogel's sunflower), which fills the plane evenly
/// from the origin outward.
pub fn golden_spiral(index: u32, spacing: f64) -> DVec2 {
    const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
    yaw_to_direction(f64::from(index) * GOLDEN_ANGLE) * (f64::from(index) / PI).sqrt() * spacing
}

/// A random number generator whose output depends only on a list of keys, such as a seed and a
/// grid cell.
///
/// The algorithm is SplitMix64. It is written out because a saved seed must generate the same
/// world for ever, which no random-number crate promises.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// Creates a generator that always gives the same numbers for the same keys.
    pub fn new(keys: &[u64]) -> Self {
        let mut state = 0;
        for key in keys {
            state = Self(state ^ key).next_u64();
        }
        Self(state)
    }

    /// Draws 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// Draws a number from 0 up to, but not including, 1.
    pub fn next_f64(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Draws a number from `low` up to `high`.
    pub fn range(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.next_f64()
    }

    /// Draws a whole number below `count`.
    pub fn below(&mut self, count: usize) -> usize {
        (self.next_f64() * count as f64) as usize
    }

    /// Draws an angle from the whole circle, in radians.
    pub fn angle(&mut self) -> f64 {
        self.next_f64() * TAU
    }

    /// Returns true with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.next_f64() < probability
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_yaw_survives_conversion_to_a_direction_and_back() {
        for yaw in [-3.0, -1.0, 0.0, 0.5, 3.0] {
            assert!((direction_to_yaw(yaw_to_direction(yaw)) - yaw).abs() < 1e-12);
        }
    }

    #[test]
    fn an_angle_difference_takes_the_short_way_round() {
        assert!((angle_difference(0.1, TAU - 0.1) + 0.2).abs() < 1e-12);
    }
}
