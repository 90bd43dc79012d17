//! The puzzles in which a player touches things in the right order: the odd tree, and the lanterns.

use glam::{DVec2, DVec3};
use korok_shared::{math::Rng, protocol::party::PuzzleKind, time::TICKS_PER_SECOND, world::World};

use super::{
    PuzzleRule,
    site::{circle, enters, touches},
};
use crate::game::{avatar::PlayerStep, hiding::WorkResult};

pub(super) const ODD_TREE: PuzzleRule = PuzzleRule {
    lay_out: |centre, rng, world| shuffled_circle(centre, 5.5, 3, rng, world),
    judge: judge_odd_tree,
    lapse_ticks: LAPSE_TICKS,
};
pub(super) const LANTERNS: PuzzleRule = PuzzleRule {
    lay_out: |centre, rng, world| shuffled_circle(centre, 6.5, 4, rng, world),
    judge: judge_lanterns,
    lapse_ticks: LAPSE_TICKS,
};
const LAPSE_TICKS: u64 = 6 * TICKS_PER_SECOND;

fn shuffled_circle(
    centre: DVec2,
    radius_metres: f64,
    count: u8,
    rng: &mut Rng,
    world: &World,
) -> Option<Vec<DVec3>> {
    let mut points = circle(centre, radius_metres, count, rng, world)?;
    points.sort_by_cached_key(|_| rng.next_u64());
    Some(points)
}

fn judge_odd_tree(step: &PlayerStep, trees: &[DVec3], stage: usize) -> Option<WorkResult> {
    let odd_tree = |stage: usize| trees[PuzzleKind::OddTree.target_index(stage as u8)];
    if touches(step, odd_tree(stage)) {
        return Some(WorkResult::Unfinished);
    }
    // Brushing the last tree again, while turning away from it, is no mistake.
    let last_tree = odd_tree(stage.checked_sub(1)?);
    let is_wrong = |&tree: &DVec3| tree != last_tree && enters(step, tree);
    trees.iter().any(is_wrong).then_some(WorkResult::Failed)
}

fn judge_lanterns(step: &PlayerStep, lanterns: &[DVec3], stage: usize) -> Option<WorkResult> {
    if touches(step, lanterns[stage]) {
        return Some(WorkResult::Unfinished);
    }
    let mut unlit = lanterns[stage..].iter();
    (stage > 0 && unlit.any(|&lantern| enters(step, lantern))).then_some(WorkResult::Failed)
}
