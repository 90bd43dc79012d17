//! Running, falling and swimming, integrated by the semi-implicit Euler method.
//!
//! Speeds are in metres per second, and accelerations in metres per second squared.

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};

use super::{Body, input::Input, stance::Stance};
use crate::{math::smoothstep, rules::Rules, time::TICK_SECONDS, world::World};

const SWIM_SPEED: f64 = 5.5;
/// The speed straight up a cliff, measured along its surface.
const SCRAMBLE_SPEED: f64 = 3.0;
/// Running starts to give way to scrambling where the ground rises this much per metre.
const SCRAMBLE_START_SLOPE: f64 = 0.45;
const SCRAMBLE_FULL_SLOPE: f64 = 1.1;
/// A run reaches full speed in an eighth of a second.
const GROUND_ACCELERATION: f64 = 80.0;
const AIR_ACCELERATION: f64 = 28.0;
const GRAVITY: f64 = 24.0;
const MAX_FALL_SPEED: f64 = 40.0;
/// The feet stay on ground that drops away by less than this in one step.
const GROUND_SNAP_METRES: f64 = 0.16;

/// A swimmer's feet hang this far under the surface.
const FLOAT_DEPTH_METRES: f64 = 0.95;
/// A swimmer rises at this speed for each metre below floating depth.
const BUOYANCY: f64 = 6.0;
/// The top speed of a dive, and of the rise back to the surface.
const DIVE_SPEED: f64 = 3.2;
/// The share of the gap to a swimmer's wanted vertical speed that one step closes.
const SWIM_EASING: f64 = 0.25;

impl Body {
    pub(super) fn accelerate_horizontally(&mut self, input: Input, rules: &Rules, world: &World) {
        if self.is_staggered() || (rules.is_party() && self.carry_momentum(input, rules, world)) {
            return;
        }
        let direction = input.move_direction();
        let speed = match self.stance {
            Stance::Swimming => SWIM_SPEED,
            Stance::Airborne | Stance::Gliding => rules.run_speed,
            _ => {
                let gradient = world.gradient(self.position.xz());
                speed_on_slope(rules.run_speed, gradient.dot(direction.normalize_or_zero()))
            }
        };
        let acceleration = match self.stance {
            Stance::Swimming | Stance::Airborne | Stance::Gliding => AIR_ACCELERATION,
            _ => GROUND_ACCELERATION,
        };
        let horizontal = self
            .velocity
            .xz()
            .move_towards(direction * speed, acceleration * TICK_SECONDS);
        self.velocity = DVec3::new(horizontal.x, self.velocity.y, horizontal.y);
    }

    /// Moves the body and works out its new stance. The body counts as airborne until the glider,
    /// an obstacle, the ground or the water is found to hold it up.
    pub(super) fn move_and_collide(&mut self, input: Input, rules: &Rules, world: &World) {
        let previous = std::mem::replace(&mut self.stance, Stance::Airborne);
        self.accelerate_vertically(input, previous, rules, world);
        self.position += self.velocity * TICK_SECONDS;
        self.collide_with_obstacles(world, previous);
        self.collide_with_ground(previous, rules, world);
        if rules.is_party() {
            self.bounce(world);
        }

        let is_still_swimming = previous == Stance::Swimming && self.stance == Stance::Airborne;
        let has_sunk = self.position.y < -FLOAT_DEPTH_METRES && self.velocity.y <= 0.0;
        if is_still_swimming || has_sunk {
            self.stance = Stance::Swimming;
        }
    }

    fn accelerate_vertically(
        &mut self,
        input: Input,
        previous: Stance,
        rules: &Rules,
        world: &World,
    ) {
        if previous == Stance::Swimming {
            let wanted_speed = if input.sink {
                -DIVE_SPEED
            } else {
                ((-FLOAT_DEPTH_METRES - self.position.y) * BUOYANCY).min(DIVE_SPEED)
            };
            self.velocity.y = self.velocity.y.lerp(wanted_speed, SWIM_EASING);
        } else if self.glide(input, previous, rules, world) {
            self.stance = Stance::Gliding;
        } else {
            self.velocity.y = (self.velocity.y - GRAVITY * TICK_SECONDS).max(-MAX_FALL_SPEED);
        }
    }

    fn collide_with_ground(&mut self, previous: Stance, rules: &Rules, world: &World) {
        let ground_height = world.height(self.position.xz());
        // Ground snapping keeps a run downhill from becoming a series of small falls.
        let should_snap = previous == Stance::Standing && self.stance != Stance::Standing;
        let mut snap_metres = if should_snap { GROUND_SNAP_METRES } else { 0.0 };
        if rules.is_party() {
            // A surfer covers more ground in a step, and keeps to the same slopes.
            snap_metres *= (self.velocity.xz().length() / rules.run_speed).max(1.0);
        }
        if self.position.y <= ground_height + snap_metres {
            self.position.y = ground_height;
            self.velocity.y = 0.0;
            self.stance = Stance::Standing;
        }
    }
}

/// The horizontal speed on ground that rises by `slope` per metre in the direction of travel.
///
/// The speed never reaches zero, so no one is trapped in a hollow.
fn speed_on_slope(run_speed: f64, slope: f64) -> f64 {
    let scramble_speed = SCRAMBLE_SPEED / DVec2::new(1.0, slope).length();
    let steepness = smoothstep(SCRAMBLE_START_SLOPE, SCRAMBLE_FULL_SLOPE, slope);
    run_speed.lerp(scramble_speed, steepness)
}
