//! The tests of sites and of steps that several puzzles share.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::{Rng, yaw_to_direction},
    world::World,
};

use crate::game::{avatar::PlayerStep, hiding::can_stand};

/// A player whose feet are this near to a part of a puzzle is touching it.
const TOUCH_METRES: f64 = 1.9;
const TOUCH_HEIGHT_METRES: f64 = 2.5;
/// Nothing solid stands this near to a part of a puzzle.
const CLEARANCE_METRES: f64 = 1.6;
const BOOSTER_CLEARANCE_METRES: f64 = 7.0;
/// A way is checked for obstacles at points this far apart.
const WAY_STEP_METRES: f64 = 3.0;

/// The point on the ground at a position, if there is room there for a part of a puzzle.
pub(super) fn open_ground(position: DVec2, world: &World) -> Option<DVec3> {
    let ground = world.ground_point(position);
    let above = ground + DVec3::Y * (CLEARANCE_METRES + 0.3);
    let is_by_booster = world
        .booster_on_tile(position)
        .is_some_and(|booster| booster.position.distance(ground) < BOOSTER_CLEARANCE_METRES);
    let is_open = can_stand(position, world)
        && !is_by_booster
        && !world.overlaps_sphere(above, CLEARANCE_METRES)
        && world.interactable_near(ground).is_none();
    is_open.then_some(ground)
}

/// Points of open ground that are evenly spaced round a circle.
pub(super) fn circle(
    centre: DVec2,
    radius_metres: f64,
    count: u8,
    rng: &mut Rng,
    world: &World,
) -> Option<Vec<DVec3>> {
    let first_yaw = rng.angle();
    let point = |index: u8| {
        let yaw = first_yaw + TAU * f64::from(index) / f64::from(count);
        open_ground(centre + yaw_to_direction(yaw) * radius_metres, world)
    };
    (0..count).map(point).collect()
}

/// Whether a player can run straight from one position to another.
pub(super) fn is_open_way(from: DVec2, to: DVec2, world: &World) -> bool {
    let steps = (from.distance(to) / WAY_STEP_METRES).ceil() as u32;
    (1..steps).all(|step| can_stand(from.lerp(to, f64::from(step) / f64::from(steps)), world))
}

/// Whether a step ends on a part of a puzzle.
pub(super) fn touches(step: &PlayerStep, point: DVec3) -> bool {
    is_on(step.body.position, point)
}

/// Whether a step comes onto a part of a puzzle from outside it.
pub(super) fn enters(step: &PlayerStep, point: DVec3) -> bool {
    touches(step, point) && !is_on(step.previous_position, point)
}

fn is_on(feet: DVec3, point: DVec3) -> bool {
    feet.xz().distance(point.xz()) < TOUCH_METRES && (feet.y - point.y).abs() < TOUCH_HEIGHT_METRES
}
