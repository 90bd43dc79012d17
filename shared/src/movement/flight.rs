//! Inspector mode: free flight with no gravity and no collision, often called noclip.

use glam::DVec3;

use super::{
    Body, FLY_SPEED,
    input::{Input, view_rotation},
};
use crate::time::TICK_SECONDS;

/// Flight stops at this distance above or below the sea.
const MAX_ALTITUDE_METRES: f64 = 1500.0;
const DECIMETRES_PER_METRE: f64 = 10.0;

impl Body {
    pub(super) fn fly(&mut self, input: Input) {
        let view = view_rotation(input.look.yaw(), input.look.pitch());
        let stick = input.stick_vector();
        let climb = f64::from(input.jump) - f64::from(input.sink);
        let direction = view * DVec3::new(stick.x, 0.0, -stick.y) + DVec3::Y * climb;
        self.velocity = direction.clamp_length_max(1.0) * FLY_SPEED;

        let dolly = view * DVec3::NEG_Z * f64::from(input.dolly) / DECIMETRES_PER_METRE;
        self.position += self.velocity * TICK_SECONDS + dolly;
        self.position.y = self
            .position
            .y
            .clamp(-MAX_ALTITUDE_METRES, MAX_ALTITUDE_METRES);
    }
}
