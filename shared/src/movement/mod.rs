//! The one step function, which the server and prediction both call.
//!
//! A step depends on the body, the input and the seed, and on nothing else: players do not collide
//! with each other. A client can therefore predict its own movement to the bit.

mod input;
#[cfg(test)]
mod tests;

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use serde::{Deserialize, Serialize};

pub use input::{Input, Look, orientation};

use crate::{math::smoothstep, time::TICK_SECONDS, world::World};

/// On gentle ground, in metres per second.
pub const RUN_SPEED: f64 = 10.0;
/// In inspector mode, in metres per second.
pub const FLY_SPEED: f64 = 40.0;
/// From the feet to the eyes, in metres.
pub const EYE_HEIGHT: f64 = 1.45;
/// The body is a ball of this radius that rests on the feet, in metres.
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
/// A rock face whose normal points up by more than this can be stood on.
const STANDABLE: f64 = 0.6;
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
}

/// The ways a body moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    /// On the ground or a rock.
    Standing,
    /// Jumping or falling.
    Airborne,
    /// Afloat.
    Swimming,
    /// Inspector mode: through anything, and without gravity.
    Flying,
    /// Held in place for the countdown.
    Frozen,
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
        }
    }

    /// Moves the body on by one tick.
    pub fn step(&mut self, input: Input, world: &World) {
        match self.stance {
            Stance::Frozen => {}
            Stance::Flying => self.fly(input),
            Stance::Standing | Stance::Airborne | Stance::Swimming => {
                self.steer(input, world);
                self.jump(input);
                self.travel(world);
            }
        }
    }

    fn fly(&mut self, input: Input) {
        let view = orientation(input.look.yaw(), input.look.pitch());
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
            Stance::Airborne => (RUN_SPEED, AIR_ACCELERATION),
            _ => {
                let rise = world.gradient(self.position.xz()).dot(travel.normalize_or_zero());
                (uphill_speed(rise), GROUND_ACCELERATION)
            }
        };
        let level = self.velocity.xz().move_towards(travel * speed, acceleration * TICK_SECONDS);
        self.velocity = DVec3::new(level.x, self.velocity.y, level.y);
    }

    fn jump(&mut self, input: Input) {
        let count_down = |steps: u8, renew: bool| {
            if renew { JUMP_GRACE_STEPS } else { steps.saturating_sub(1) }
        };
        self.footing_steps = count_down(self.footing_steps, self.stance != Stance::Airborne);
        self.jump_wish_steps = count_down(self.jump_wish_steps, input.jump && !self.jump_held);
        self.jump_held = input.jump;
        if self.footing_steps > 0 && self.jump_wish_steps > 0 {
            (self.footing_steps, self.jump_wish_steps) = (0, 0);
            self.velocity.y = JUMP_SPEED;
            self.stance = Stance::Airborne;
        }
    }

    fn travel(&mut self, world: &World) {
        let was = std::mem::replace(&mut self.stance, Stance::Airborne);
        self.velocity.y = if was == Stance::Swimming {
            self.velocity.y.lerp((-FLOAT_DEPTH - self.position.y) * BUOYANCY, 0.25)
        } else {
            (self.velocity.y - GRAVITY * TICK_SECONDS).max(-MAX_FALL_SPEED)
        };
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

    /// Pushes the body out of trunks and rocks, and lets it slide along them.
    fn leave_props(&mut self, world: &World) {
        for prop in world.tile_at(self.position.xz()).props() {
            let Some(contact) = prop.contact(self.position + DVec3::Y * BODY_RADIUS, BODY_RADIUS)
            else {
                continue;
            };
            if contact.normal.y > STANDABLE {
                // Straight up, not along the normal, or a body at rest would creep downhill.
                self.position.y += contact.depth / contact.normal.y;
                if self.velocity.y <= 0.0 {
                    self.velocity.y = 0.0;
                    self.stance = Stance::Standing;
                }
            } else {
                // Level, so that an overhang cannot press the body into the ground.
                let (away, lean) = contact.normal.with_y(0.0).normalize_and_length();
                self.position += away * contact.depth / lean.max(STANDABLE);
                self.velocity -= away * self.velocity.dot(away).min(0.0);
            }
        }
    }

    /// Whether every number in the body is finite.
    pub(crate) fn is_finite(&self) -> bool {
        self.position.is_finite() && self.velocity.is_finite()
    }
}

/// Level speed on ground that rises by `rise` per metre. It never reaches zero, so no one is
/// trapped in a hollow.
fn uphill_speed(rise: f64) -> f64 {
    let scramble = SCRAMBLE_SPEED / DVec2::new(1.0, rise).length();
    RUN_SPEED.lerp(scramble, smoothstep(0.45, 1.1, rise))
}
