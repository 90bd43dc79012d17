//! The character controller: one deterministic step function, shared by the server and by
//! client-side prediction.
//!
//! A step depends on the body, the input, the rules and the seed, and on nothing else: players do
//! not collide with each other. A client can therefore predict its own movement to the bit, until
//! another player's gust shoves it.

mod collision;
mod flight;
mod glider;
mod gust;
mod hash;
mod input;
mod jump;
mod locomotion;
mod momentum;
#[cfg(test)]
mod party_tests;
mod stance;
#[cfg(test)]
mod tests;

use glam::DVec3;
use serde::{Deserialize, Serialize};

pub use crate::compat::movement::*;
#[doc(hidden)]
pub use gust::Gust;
use gust::GustState;
#[doc(hidden)]
pub use hash::movement_hash;
pub use input::{Input, ViewAngles, view_rotation};
pub use stance::Stance;

use crate::{
    rules::Rules,
    time::TICKS_PER_SECOND,
    world::{MAX_DISTANCE_FROM_ORIGIN_METRES, World},
};

/// The speed of flight in inspector mode, in metres per second.
pub const FLY_SPEED: f64 = 40.0;
/// The height of the eyes above the feet, in metres.
pub const EYE_HEIGHT: f64 = 1.45;
/// The radius of the body, in metres. The body is an upright capsule from the feet to over the
/// eyes.
pub const BODY_RADIUS: f64 = 0.4;

/// The time that it takes to shake a bush or lift a stone.
const INTERACTION_TICKS: u8 = 2 * TICKS_PER_SECOND as u8;
/// No step leads to a speed anywhere near this, in metres per second.
const MAX_VALID_SPEED: f64 = 1e3;

/// A player's movement state: all that is carried from one step to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// The position of the feet.
    pub position: DVec3,
    /// The velocity, in metres per second.
    pub velocity: DVec3,
    /// How the body is moving.
    pub stance: Stance,
    /// The coyote time that is left: the ticks in which a jump is still possible.
    #[serde(rename = "footing_steps")]
    coyote_ticks: u8,
    /// The ticks for which a press of jump is still remembered.
    #[serde(rename = "jump_wish_steps")]
    jump_buffer_ticks: u8,
    /// Whether jump was down in the last step. Only a fresh press starts a jump.
    jump_held: bool,
    /// The ticks spent so far on shaking a bush or lifting a stone.
    #[serde(rename = "work_steps")]
    interaction_ticks: u8,
    #[serde(default)]
    gust: GustState,
}

impl Body {
    /// Creates a body at rest.
    pub fn new(position: DVec3, stance: Stance) -> Self {
        Self {
            position,
            velocity: DVec3::ZERO,
            stance,
            coyote_ticks: 0,
            jump_buffer_ticks: 0,
            jump_held: false,
            interaction_ticks: 0,
            gust: GustState::default(),
        }
    }

    /// Moves the body on by one tick.
    pub fn simulate(&mut self, input: Input, rules: &Rules, world: &World) {
        self.update_gust(input, rules.is_party());
        let input = if self.is_staggered() {
            Input::default()
        } else {
            input
        };
        match self.stance {
            Stance::Frozen => {}
            Stance::Flying => self.fly(input),
            Stance::Standing | Stance::Working
                if input.act && world.interactable_near(self.position).is_some() =>
            {
                self.continue_interaction();
            }
            Stance::Working => self.stop_interaction(),
            Stance::Standing | Stance::Airborne | Stance::Gliding | Stance::Swimming => {
                self.accelerate_horizontally(input, rules, world);
                self.update_jump(input);
                self.move_and_collide(input, rules, world);
            }
        }
    }

    /// The same body at rest somewhere else. Its next gust is ready no sooner for that.
    #[doc(hidden)]
    #[must_use]
    pub fn moved_to(&self, position: DVec3, stance: Stance) -> Self {
        Self {
            gust: self.gust,
            ..Self::new(position, stance)
        }
    }

    /// How much of the shaking or lifting is done, from 0 to 1.
    pub fn interaction_progress(&self) -> f64 {
        f64::from(self.interaction_ticks) / f64::from(INTERACTION_TICKS)
    }

    /// Whether the body's numbers are finite, and small enough to generate terrain at.
    pub(crate) fn is_valid(&self) -> bool {
        self.position.length() < MAX_DISTANCE_FROM_ORIGIN_METRES
            && self.velocity.length() < MAX_VALID_SPEED
    }

    fn continue_interaction(&mut self) {
        self.stance = Stance::Working;
        self.velocity = DVec3::ZERO;
        self.interaction_ticks = self
            .interaction_ticks
            .saturating_add(1)
            .min(INTERACTION_TICKS);
    }

    fn stop_interaction(&mut self) {
        self.stance = Stance::Standing;
        self.interaction_ticks = 0;
    }
}
