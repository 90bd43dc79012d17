//! The puzzles that start with a bounce on a giant mushroom: the rings, and the circle of lilies.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::{Rng, yaw_to_direction},
    movement::Stance,
    protocol::party::PuzzleKind,
    time::TICKS_PER_SECOND,
    world::{Booster, BoosterKind, World},
};

use super::PuzzleRule;
use crate::game::{avatar::PlayerStep, hiding::WorkResult};

pub(super) const RINGS: PuzzleRule = PuzzleRule {
    lay_out: lay_out_rings,
    judge: judge_rings,
    lapse_ticks: 7 * TICKS_PER_SECOND / 2,
};
pub(super) const LILIES: PuzzleRule = PuzzleRule {
    lay_out: lay_out_lilies,
    judge: judge_lilies,
    lapse_ticks: 7 * TICKS_PER_SECOND,
};
/// The heights of the rings above the mushroom's foot, which follow a glide from its bounce.
const RING_HEIGHTS_METRES: [f64; 3] = [11.3, 8.4, 5.6];
const FIRST_RING_METRES: f64 = 15.0;
const RING_SPACING_METRES: f64 = 13.0;
const MAX_BEND_RADIANS: f64 = 0.3;
/// Crowns reach about this far from their trunks, and would hide a ring.
const TREE_CLEARANCE_METRES: f64 = 5.0;
const LILY_METRES: Range<f64> = 14.0..38.0;
const MIN_LILY_DEPTH_METRES: f64 = 1.1;
/// A dive is faster than this, which a glider that drifts down is not.
const MIN_DIVE_SPEED: f64 = 5.0;

fn mushroom_on_tile(position: DVec2, world: &World) -> Option<DVec3> {
    let booster = world.booster_on_tile(position)?;
    (booster.kind == BoosterKind::Mushroom).then_some(booster.position)
}

fn lay_out_rings(near: DVec2, rng: &mut Rng, world: &World) -> Option<Vec<DVec3>> {
    let mushroom = mushroom_on_tile(near, world)?;
    let mut points = vec![mushroom];
    let mut yaw = rng.angle();
    let mut position = mushroom.xz() + yaw_to_direction(yaw) * FIRST_RING_METRES;
    for height in RING_HEIGHTS_METRES {
        let ring = DVec3::new(position.x, mushroom.y + height, position.y);
        let mut props = world.props_near(position).into_iter();
        let is_by_prop = props.any(|prop| {
            let is_tall = world.overlaps_sphere(prop.position + DVec3::Y * 2.5, 0.5);
            is_tall && prop.position.xz().distance(position) < TREE_CLEARANCE_METRES
        });
        if is_by_prop || world.overlaps_sphere(ring, PuzzleKind::RING_RADIUS_METRES + 1.0) {
            return None;
        }
        points.push(ring);
        yaw += rng.range(-MAX_BEND_RADIANS, MAX_BEND_RADIANS);
        position += yaw_to_direction(yaw) * RING_SPACING_METRES;
    }
    Some(points)
}

fn lay_out_lilies(near: DVec2, rng: &mut Rng, world: &World) -> Option<Vec<DVec3>> {
    let mushroom = mushroom_on_tile(near, world)?;
    let offset = yaw_to_direction(rng.angle()) * rng.range(LILY_METRES.start, LILY_METRES.end);
    let circle = world.ground_point(mushroom.xz() + offset);
    let points = vec![mushroom, circle.with_y(0.0)];
    let is_in_sight = world.has_line_of_sight(mushroom + DVec3::Y * 1.5, points[1] + DVec3::Y);
    (circle.y < -MIN_LILY_DEPTH_METRES && is_in_sight).then_some(points)
}

/// A bounce starts the puzzle afresh, whatever its player had done before.
fn judge_bounce(step: &PlayerStep, position: DVec3) -> Option<WorkResult> {
    let mushroom = Booster {
        kind: BoosterKind::Mushroom,
        position,
    };
    let is_bouncing = step.body.stance == Stance::Airborne && mushroom.holds(step.body.position);
    is_bouncing.then_some(WorkResult::Reached(1))
}

fn judge_rings(step: &PlayerStep, points: &[DVec3], stage: usize) -> Option<WorkResult> {
    let chest = step.body.position + DVec3::Y;
    let is_in_ring = chest.distance(points[stage]) < PuzzleKind::RING_RADIUS_METRES;
    judge_bounce(step, points[0]).or((stage > 0 && is_in_ring).then_some(WorkResult::Unfinished))
}

fn judge_lilies(step: &PlayerStep, points: &[DVec3], stage: usize) -> Option<WorkResult> {
    let feet = step.body.position;
    let is_dive = step.previous_position.y >= 0.0
        && feet.y < 0.0
        && step.body.velocity.y < -MIN_DIVE_SPEED
        && feet.xz().distance(points[1].xz()) < PuzzleKind::RING_RADIUS_METRES + 0.5;
    judge_bounce(step, points[0]).or((stage > 0 && is_dive).then_some(WorkResult::Finished))
}
