//! Small formulas that give the same bits on every platform.

pub use crate::compat::math::*;
use std::f64::consts::{PI, TAU};

use glam::DVec2;

/// Eases from 0 at `from` to 1 at `to`. The edges may be in either order.
pub fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The level direction, as (x, z), that `yaw` faces.
pub fn yaw_to_direction(yaw: f64) -> DVec2 {
    DVec2::new(-libm::sin(yaw), -libm::cos(yaw))
}

/// The yaw that faces along `direction`, given as (x, z).
pub fn direction_to_yaw(direction: DVec2) -> f64 {
    libm::atan2(-direction.x, -direction.y)
}

/// The shortest turn from one angle to another, within half a circle either way.
pub fn angle_difference(from: f64, to: f64) -> f64 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// The `index`th of a sequence of points that fills the plane evenly, from the origin outward.
pub fn golden_spiral(index: u32, spacing: f64) -> DVec2 {
    const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
    yaw_to_direction(f64::from(index) * GOLDEN_ANGLE) * (f64::from(index) / PI).sqrt() * spacing
}

/// Random numbers that depend only on a list of keys, such as a seed and a place.
///
/// This is SplitMix64. It is written out because saved seeds must grow the same world for ever,
/// which no random-number crate promises.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// Dice that always roll the same for the same keys.
    pub fn new(keys: &[u64]) -> Self {
        Self(
            keys.iter()
                .fold(0, |state, key| Self(state ^ key).next_u64()),
        )
    }

    /// 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// A number from 0 up to 1.
    pub fn next_f64(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A number from `low` up to `high`.
    pub fn range(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.next_f64()
    }

    /// A whole number below `count`.
    pub fn below(&mut self, count: usize) -> usize {
        (self.next_f64() * count as f64) as usize
    }

    /// An angle, in radians.
    pub fn angle(&mut self) -> f64 {
        self.next_f64() * TAU
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.next_f64() < probability
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn yaw_and_heading_undo_each_other() {
        for yaw in [-3.0, -1.0, 0.0, 0.5, 3.0] {
            assert!((direction_to_yaw(yaw_to_direction(yaw)) - yaw).abs() < 1e-12);
        }
    }

    #[test]
    fn a_turn_takes_the_short_way_round() {
        assert!((angle_difference(0.1, TAU - 0.1) + 0.2).abs() < 1e-12);
    }
}
