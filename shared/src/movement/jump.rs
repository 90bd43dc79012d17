//! Jumping, made forgiving by coyote time and jump buffering.
//!
//! Coyote time allows a jump just after running off a ledge. Jump buffering remembers a press that
//! comes just before landing.

use super::{Body, EYE_HEIGHT, input::Input, stance::Stance};

/// The upward speed at the start of a jump, in metres per second. A jump clears about 1.4 m.
const JUMP_SPEED: f64 = 8.4;
/// The length of both the coyote time and the jump buffer.
const JUMP_GRACE_TICKS: u8 = 7;

impl Body {
    pub(super) fn update_jump(&mut self, input: Input) {
        let is_at_surface = self.stance == Stance::Swimming && self.position.y > -EYE_HEIGHT;
        if self.stance == Stance::Standing || is_at_surface {
            self.coyote_ticks = JUMP_GRACE_TICKS;
        } else {
            self.coyote_ticks = self.coyote_ticks.saturating_sub(1);
        }

        if input.jump && !self.jump_held {
            self.jump_buffer_ticks = JUMP_GRACE_TICKS;
        } else {
            self.jump_buffer_ticks = self.jump_buffer_ticks.saturating_sub(1);
        }
        self.jump_held = input.jump;

        if self.coyote_ticks > 0 && self.jump_buffer_ticks > 0 {
            self.coyote_ticks = 0;
            self.jump_buffer_ticks = 0;
            self.velocity.y = JUMP_SPEED;
            self.stance = Stance::Airborne;
        }
    }
}
