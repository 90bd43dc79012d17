//! The one step function, which the server and prediction both call.
//!
//! A step depends on the body, the input and the seed, and on nothing else: players do not collide
//! with each other. A client can therefore predict its own movement to the bit.

mod collide;
mod input;
#[cfg(test)]
mod tests;

pub use crate::compat::movement::*;
use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use serde::{Deserialize, Serialize};

pub use input::{Input, ViewAngles, view_rotation};

use crate::{
    math::smoothstep,
    protocol::{codec::MalformedMessage, limits::MAX_DISTANCE_FROM_ORIGIN_METRES},
    time::{TICK_SECONDS, TICKS_PER_SECOND},
    world::World,
};

/// On gentle ground, in metres per second.
pub const RUN_SPEED: f64 = 10.0;
/// In inspector mode, in metres per second.
pub const FLY_SPEED: f64 = 40.0;
/// From the feet to the eyes, in metres.
pub const EYE_HEIGHT: f64 = 1.45;
/// The body is an upright capsule of this radius, from the feet to over the eyes, in metres.
pub const BODY_RADIUS: f64 = 0.4;

const SWIM_SPEED: f64 = 5.5;
/// Straight up a cliff, measured along the ground.
const SCRAMBLE_SPEED: f64 = 3.0;
/// In metres per second squared, as are the next two. Full speed takes an eighth of a second.
const GROUND_ACCELERATION: f64 = 80.0;
const AIR_ACCELERATION: f64 = 28.0;
const GRAVITY: f64 = 24.0;
/// Clears about 1.4 m.
const JUMP_SPEED: f64 = 8.4;
const MAX_FALL_SPEED: f64 = 40.0;
/// A jump pressed this many steps before landing, or after leaving a ledge, still counts.
const JUMP_GRACE_STEPS: u8 = 7;
/// Feet stay on ground that drops away by less than this in a step, in metres.
const GROUND_GRIP: f64 = 0.16;
/// A swimmer's feet hang this far under the surface, in metres.
const FLOAT_DEPTH: f64 = 0.95;
/// How much of the way to floating depth a swimmer rises in a second.
const BUOYANCY: f64 = 6.0;
/// Down, or back up, in metres per second.
const DIVE_SPEED: f64 = 3.2;
/// The glider opens once a fall is this fast, and then holds it there, in metres per second.
const GLIDE_FALL_SPEED: f64 = 2.2;
/// How long it takes to shake a bush or lift a stone.
const WORK_STEPS: u8 = 2 * TICKS_PER_SECOND as u8;
/// Flight stops at this distance above or below the sea, in metres.
const CEILING: f64 = 1500.0;

/// All that movement remembers from one step to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// Of the feet.
    pub position: DVec3,
    /// In metres per second.
    pub velocity: DVec3,
    /// How the body is moving.
    pub stance: Stance,
    /// Steps left in which a jump is still possible.
    footing_steps: u8,
    /// Steps left in which a jump is still wanted.
    jump_wish_steps: u8,
    jump_held: bool,
    work_steps: u8,
}

/// The ways a body moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    /// On the ground or a rock.
    Standing,
    /// Jumping or falling.
    Airborne,
    /// Hanging from the leaf.
    Gliding,
    /// Afloat, or diving.
    Swimming,
    /// Shaking a bush or lifting a stone.
    Working,
    /// Inspector mode: through anything, and without gravity.
    Flying,
    /// Held in place for the countdown.
    Frozen,
}

impl Stance {
    /// All of them, in the order of their numbers.
    pub(crate) const ALL: [Self; 7] = [
        Self::Standing,
        Self::Airborne,
        Self::Gliding,
        Self::Swimming,
        Self::Working,
        Self::Flying,
        Self::Frozen,
    ];
}

impl Body {
    /// A body at rest.
    pub fn new(position: DVec3, stance: Stance) -> Self {
        Self {
            position,
            velocity: DVec3::ZERO,
            stance,
            footing_steps: 0,
            jump_wish_steps: 0,
            jump_held: false,
            work_steps: 0,
        }
    }

    /// Moves the body on by one tick.
    pub fn step(&mut self, input: Input, world: &World) {
        match self.stance {
            Stance::Frozen => {}
            Stance::Flying => self.fly(input),
            Stance::Standing | Stance::Working
                if input.act && world.interactable_near(self.position).is_some() =>
            {
                (self.stance, self.velocity) = (Stance::Working, DVec3::ZERO);
                self.work_steps = self.work_steps.saturating_add(1).min(WORK_STEPS);
            }
            Stance::Working => (self.stance, self.work_steps) = (Stance::Standing, 0),
            Stance::Standing | Stance::Airborne | Stance::Gliding | Stance::Swimming => {
                self.steer(input, world);
                self.jump(input);
                self.travel(input, world);
            }
        }
    }

    fn fly(&mut self, input: Input) {
        let view = view_rotation(input.look.yaw(), input.look.pitch());
        let climb = f64::from(input.jump) - f64::from(input.sink);
        let wish = view * DVec3::new(input.push().x, 0.0, -input.push().y) + DVec3::Y * climb;
        self.velocity = wish.clamp_length_max(1.0) * FLY_SPEED;
        let dolly = view * DVec3::NEG_Z * f64::from(input.dolly) / 10.0;
        self.position += self.velocity * TICK_SECONDS + dolly;
        self.position.y = self.position.y.clamp(-CEILING, CEILING);
    }

    fn steer(&mut self, input: Input, world: &World) {
        let travel = input.travel();
        let (speed, acceleration) = match self.stance {
            Stance::Swimming => (SWIM_SPEED, AIR_ACCELERATION),
            Stance::Airborne | Stance::Gliding => (RUN_SPEED, AIR_ACCELERATION),
            _ => {
                let rise = world
                    .gradient(self.position.xz())
                    .dot(travel.normalize_or_zero());
                (uphill_speed(rise), GROUND_ACCELERATION)
            }
        };
        let level = self
            .velocity
            .xz()
            .move_towards(travel * speed, acceleration * TICK_SECONDS);
        self.velocity = DVec3::new(level.x, self.velocity.y, level.y);
    }

    fn jump(&mut self, input: Input) {
        let count_down = |steps: u8, renew: bool| {
            if renew {
                JUMP_GRACE_STEPS
            } else {
                steps.saturating_sub(1)
            }
        };
        let is_afloat = self.stance == Stance::Swimming && self.position.y > -EYE_HEIGHT;
        self.footing_steps = count_down(
            self.footing_steps,
            self.stance == Stance::Standing || is_afloat,
        );
        self.jump_wish_steps = count_down(self.jump_wish_steps, input.jump && !self.jump_held);
        self.jump_held = input.jump;
        if self.footing_steps > 0 && self.jump_wish_steps > 0 {
            (self.footing_steps, self.jump_wish_steps) = (0, 0);
            self.velocity.y = JUMP_SPEED;
            self.stance = Stance::Airborne;
        }
    }

    fn travel(&mut self, input: Input, world: &World) {
        let was = std::mem::replace(&mut self.stance, Stance::Airborne);
        if was == Stance::Swimming {
            let floating = ((-FLOAT_DEPTH - self.position.y) * BUOYANCY).min(DIVE_SPEED);
            self.velocity.y = self
                .velocity
                .y
                .lerp(if input.sink { -DIVE_SPEED } else { floating }, 0.25);
        } else if input.jump && (was == Stance::Gliding || self.velocity.y < -GLIDE_FALL_SPEED) {
            self.velocity.y = self.velocity.y.lerp(-GLIDE_FALL_SPEED, 0.2);
            self.stance = Stance::Gliding;
        } else {
            self.velocity.y = (self.velocity.y - GRAVITY * TICK_SECONDS).max(-MAX_FALL_SPEED);
        }
        self.position += self.velocity * TICK_SECONDS;
        self.leave_props(world);

        let ground = world.height(self.position.xz());
        let grips = was == Stance::Standing && self.stance != Stance::Standing;
        if self.position.y <= ground + if grips { GROUND_GRIP } else { 0.0 } {
            self.position.y = ground;
            self.velocity.y = 0.0;
            self.stance = Stance::Standing;
        }
        let afloat = was == Stance::Swimming && self.stance == Stance::Airborne;
        if afloat || (self.position.y < -FLOAT_DEPTH && self.velocity.y <= 0.0) {
            self.stance = Stance::Swimming;
        }
    }

    /// From 0 to 1: how much of the shaking or lifting is done.
    pub fn interaction_progress(&self) -> f64 {
        f64::from(self.work_steps) / f64::from(WORK_STEPS)
    }

    /// Rejects a body whose numbers are not finite, or too large to grow terrain at.
    pub(crate) fn checked(self) -> Result<Self, MalformedMessage> {
        let is_sane = self.position.length() < MAX_DISTANCE_FROM_ORIGIN_METRES
            && self.velocity.length() < 1e3;
        is_sane.then_some(self).ok_or(MalformedMessage)
    }
}

/// Level speed on ground that rises by `rise` per metre. It never reaches zero, so no one is
/// trapped in a hollow.
fn uphill_speed(rise: f64) -> f64 {
    let scramble = SCRAMBLE_SPEED / DVec2::new(1.0, rise).length();
    RUN_SPEED.lerp(scramble, smoothstep(0.45, 1.1, rise))
}
