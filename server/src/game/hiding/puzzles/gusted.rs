//! The puzzles that need a gust: the seed pods, and the heap of leaves.

use glam::{DVec2, DVec3};
use korok_shared::{
    math::{Rng, yaw_to_direction},
    time::TICKS_PER_SECOND,
    world::World,
};

use super::{
    PuzzleRule,
    site::{open_ground, touches},
};
use crate::game::{avatar::PlayerStep, hiding::WorkResult};

pub(super) const PODS: PuzzleRule = PuzzleRule {
    lay_out: lay_out_pods,
    judge: judge_pods,
    // This is longer than the wait for the next gust.
    lapse_ticks: 10 * TICKS_PER_SECOND,
};
pub(super) const LEAF_HEAP: PuzzleRule = PuzzleRule {
    lay_out: |position, _rng, world| Some(vec![open_ground(position, world)?]),
    judge: judge_leaf_heap,
    lapse_ticks: 7 * TICKS_PER_SECOND,
};
/// One gust takes all three pods, if it is made from the right place.
const POD_SPACING_METRES: f64 = 4.3;
const ALL_PODS: usize = 0b111;

fn lay_out_pods(middle: DVec2, rng: &mut Rng, world: &World) -> Option<Vec<DVec3>> {
    let step = yaw_to_direction(rng.angle()) * POD_SPACING_METRES;
    let feet = [middle - step, middle, middle + step].into_iter();
    feet.map(|foot| open_ground(foot, world)).collect()
}

fn judge_pods(step: &PlayerStep, pods: &[DVec3], fallen: usize) -> Option<WorkResult> {
    if fallen == ALL_PODS {
        return touches(step, pods[1]).then_some(WorkResult::Finished);
    }
    let gust = step.gust?;
    let hit = (0..pods.len()).filter(|&index| gust.reaches(pods[index]));
    let now_fallen = hit.fold(fallen, |bits, index| bits | (1 << index));
    (now_fallen != fallen).then_some(WorkResult::Reached(now_fallen))
}

fn judge_leaf_heap(step: &PlayerStep, points: &[DVec3], stage: usize) -> Option<WorkResult> {
    let is_work = match stage {
        0 => step.gust?.reaches(points[0]),
        _ => touches(step, points[0]),
    };
    is_work.then_some(WorkResult::Unfinished)
}
