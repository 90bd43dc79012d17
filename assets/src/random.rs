//! Random `f32` numbers and directions, drawn from the game's deterministic generator.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use korok_shared::math::Rng;

/// The golden angle in radians, rounded. Points that are this far apart round a spiral cover a
/// disc evenly, as the seeds of a sunflower do.
pub(crate) const GOLDEN_ANGLE: f32 = 2.4;

/// The `f32` draws that procedural generation needs from an [`Rng`].
pub(crate) trait RngExt {
    /// Returns a number from `low` up to `high`.
    fn range_f32(&mut self, low: f32, high: f32) -> f32;

    /// Returns a point in the square that runs from `low` up to `high` on both axes.
    fn point_in_square(&mut self, low: f32, high: f32) -> Vec2 {
        Vec2::new(self.range_f32(low, high), self.range_f32(low, high))
    }

    /// Returns a direction that is uniformly distributed over the sphere.
    fn unit_vector(&mut self) -> Vec3 {
        let y = self.range_f32(-1.0, 1.0);
        let horizontal = Vec2::from_angle(self.range_f32(0.0, TAU)) * (1.0 - y * y).sqrt();
        Vec3::new(horizontal.x, y, horizontal.y)
    }
}

impl RngExt for Rng {
    fn range_f32(&mut self, low: f32, high: f32) -> f32 {
        self.range(low.into(), high.into()) as f32
    }
}
