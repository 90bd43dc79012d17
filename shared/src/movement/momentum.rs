//! The ways to move faster than a run under party rules: surfing, diving and swooping.
//!
//! None has a state of its own. A body that is faster than a run keeps its momentum, and steers in
//! a curve, for as long as it is in the air or its player holds the dive button.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Body, input::Input, stance::Stance};
use crate::{
    math::{angle_difference, direction_to_yaw, yaw_to_direction},
    rules::Rules,
    time::TICK_SECONDS,
    world::World,
};

const MAX_SPEED: f64 = 26.0;
/// Surfing and diving start from a run that is within this of its full speed.
const RUN_UP_MARGIN: f64 = 0.5;
const TURN_RADIANS_PER_SECOND: f64 = 2.6;
/// A stick that points farther than this from the way of travel brakes.
const BRAKING_RADIANS: f64 = 2.0;
/// The pull of a slope on a surfer. It is more than gravity, so that gentle meadows are enough.
const SLOPE_ACCELERATION: f64 = 46.0;
const SURF_FRICTION: f64 = 0.6;
/// The deceleration of a surfer, for each unit of the square of their speed.
const SURF_DRAG: f64 = 0.011;
/// Feet that are farther than this above the ground stand on something else, which counts as level.
const ON_TERRAIN_METRES: f64 = 0.1;
const DIVE_ACCELERATION: f64 = 11.0;
/// A dive needs this much air under it, so that hopping along the ground gains nothing.
const MIN_DIVE_HEIGHT_METRES: f64 = 2.5;
/// A glider that is faster than a run loses speed at this rate, and trades it for height.
const SWOOP_DECELERATION: f64 = 5.0;

impl Body {
    /// Whether the body dives with its glider in this step.
    pub(super) fn is_diving(&self, input: Input, world: &World) -> bool {
        let floor = world.height(self.position.xz()).max(0.0);
        input.sink && self.position.y - floor > MIN_DIVE_HEIGHT_METRES
    }

    /// Steers and speeds a body that has momentum, and returns whether it has.
    pub(super) fn carry_momentum(&mut self, input: Input, rules: &Rules, world: &World) -> bool {
        let (heading, speed) = self.velocity.xz().normalize_and_length();
        let wanted = input.move_direction();
        if speed < rules.run_speed - RUN_UP_MARGIN || wanted == DVec2::ZERO {
            return false;
        }
        let acceleration = match self.stance {
            Stance::Standing if input.sink => self.surf_acceleration(heading, speed, world),
            Stance::Gliding if self.is_diving(input, world) => DIVE_ACCELERATION,
            Stance::Gliding => -SWOOP_DECELERATION,
            Stance::Airborne => 0.0,
            _ => return false,
        };
        let yaw = direction_to_yaw(heading);
        let turn = angle_difference(yaw, direction_to_yaw(wanted));
        let new_speed = (speed + acceleration * TICK_SECONDS).min(MAX_SPEED);
        if new_speed < rules.run_speed + 0.01 || turn.abs() > BRAKING_RADIANS {
            return false;
        }
        let max_turn = TURN_RADIANS_PER_SECOND * TICK_SECONDS;
        let horizontal = yaw_to_direction(yaw + turn.clamp(-max_turn, max_turn)) * new_speed;
        self.velocity = DVec3::new(horizontal.x, self.velocity.y, horizontal.y);
        true
    }

    fn surf_acceleration(&self, heading: DVec2, speed: f64, world: &World) -> f64 {
        let position = self.position.xz();
        let is_on_terrain = self.position.y < world.height(position) + ON_TERRAIN_METRES;
        let rise = if is_on_terrain {
            world.gradient(position).dot(heading)
        } else {
            0.0
        };
        let pull = -SLOPE_ACCELERATION * rise / (1.0 + rise * rise);
        pull - SURF_FRICTION - SURF_DRAG * speed * speed
    }
}
