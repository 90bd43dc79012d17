//! The puzzles in which a player runs from one point to another: the stray stone, and the dash.

use glam::{DVec2, DVec3};
use korok_shared::{
    math::{Rng, yaw_to_direction},
    protocol::party::PuzzleKind,
    time::TICKS_PER_SECOND,
    world::World,
};

use super::{
    PuzzleRule,
    site::{circle, is_open_way, open_ground, touches},
};
use crate::game::{avatar::PlayerStep, hiding::WorkResult};

pub(super) const STONE_GAP: PuzzleRule = PuzzleRule {
    lay_out: lay_out_stone_gap,
    judge,
    lapse_ticks: 9 * TICKS_PER_SECOND,
};
pub(super) const DASH: PuzzleRule = PuzzleRule {
    lay_out: lay_out_dash,
    judge,
    lapse_ticks: PuzzleKind::DASH_TICKS,
};
const RING_RADIUS_METRES: f64 = 3.4;
const STRAY_STONE_METRES: f64 = 22.0;
/// A straight run takes about four fifths of the time that is allowed.
const DASH_METRES: f64 = 46.0;

fn lay_out_stone_gap(centre: DVec2, rng: &mut Rng, world: &World) -> Option<Vec<DVec3>> {
    let gap = circle(centre, RING_RADIUS_METRES, 4, rng, world)?[0];
    let stone = centre + yaw_to_direction(rng.angle()) * STRAY_STONE_METRES;
    let points = vec![open_ground(stone, world)?, gap, world.ground_point(centre)];
    is_open_way(stone, centre, world).then_some(points)
}

fn lay_out_dash(stump: DVec2, rng: &mut Rng, world: &World) -> Option<Vec<DVec3>> {
    let hoop = stump + yaw_to_direction(rng.angle()) * DASH_METRES;
    let points = vec![open_ground(stump, world)?, open_ground(hoop, world)?];
    let eye_level = DVec3::Y * 1.5;
    let is_in_sight = world.has_line_of_sight(points[0] + eye_level, points[1] + eye_level);
    (is_in_sight && is_open_way(stump, hoop, world)).then_some(points)
}

fn judge(step: &PlayerStep, points: &[DVec3], stage: usize) -> Option<WorkResult> {
    touches(step, points[stage]).then_some(WorkResult::Unfinished)
}
