//! The puzzles of party rules. Each kind has a [`PuzzleRule`], which lays it out and judges a step.

mod airborne;
mod gusted;
mod hold;
mod pair;
mod runs;
mod sequences;
mod site;

use glam::{DVec2, DVec3};
use korok_shared::{
    math::Rng,
    protocol::party::{KorokSource, PuzzleKind},
    world::World,
};

use super::{HidingPlace, WorkResult};
use crate::game::avatar::PlayerStep;
pub(in crate::game) use hold::hold_place;
pub(in crate::game) use pair::pair_place;

/// The chance that each kind is tried on a tile, in order. Those with the fewest sites go first.
pub(super) const CHANCES: [(PuzzleKind, f64); 8] = [
    (PuzzleKind::Lilies, 1.0),
    (PuzzleKind::Rings, 0.3),
    (PuzzleKind::Dash, 0.07),
    (PuzzleKind::StoneGap, 0.07),
    (PuzzleKind::OddTree, 0.07),
    (PuzzleKind::Lanterns, 0.07),
    (PuzzleKind::Pods, 0.07),
    (PuzzleKind::LeafHeap, 0.07),
];

struct PuzzleRule {
    /// Chooses the puzzle's points, at or near a position.
    lay_out: fn(DVec2, &mut Rng, &World) -> Option<Vec<DVec3>>,
    /// What a step does, given the points and the stage that its player has reached.
    judge: fn(&PlayerStep, &[DVec3], usize) -> Option<WorkResult>,
    /// How long a player has for each stage.
    lapse_ticks: u64,
}

struct PuzzlePlace {
    kind: PuzzleKind,
    rule: PuzzleRule,
    points: Vec<DVec3>,
}

/// Lays a puzzle out at or near a position. A puzzle under a beacon is placed, and not found.
pub(in crate::game) fn find_puzzle_near(
    kind: PuzzleKind,
    position: DVec2,
    rng: &mut Rng,
    world: &World,
) -> Option<Box<dyn HidingPlace>> {
    let rule = match kind {
        PuzzleKind::StoneGap => runs::STONE_GAP,
        PuzzleKind::Dash => runs::DASH,
        PuzzleKind::OddTree => sequences::ODD_TREE,
        PuzzleKind::Lanterns => sequences::LANTERNS,
        PuzzleKind::Rings => airborne::RINGS,
        PuzzleKind::Lilies => airborne::LILIES,
        PuzzleKind::Pods => gusted::PODS,
        PuzzleKind::LeafHeap => gusted::LEAF_HEAP,
        PuzzleKind::Lookout | PuzzleKind::Golden | PuzzleKind::TwinStumps | PuzzleKind::Boulder => {
            return None;
        }
    };
    let points = (rule.lay_out)(position, rng, world)?;
    Some(Box::new(PuzzlePlace { kind, rule, points }))
}

impl HidingPlace for PuzzlePlace {
    fn source(&self) -> KorokSource {
        KorokSource::Puzzle(self.kind)
    }

    fn cue_position(&self, progress: usize) -> DVec3 {
        self.points[self.kind.target_index(progress as u8)]
    }

    fn total_work(&self) -> usize {
        self.kind.stage_count().into()
    }

    fn lapse_ticks(&self) -> u64 {
        self.rule.lapse_ticks
    }

    fn puzzle_points(&self) -> &[DVec3] {
        &self.points
    }

    fn judge_work(&self, step: &PlayerStep, progress: usize, _world: &World) -> Option<WorkResult> {
        match (self.rule.judge)(step, &self.points, progress)? {
            WorkResult::Unfinished if progress + 1 == self.total_work() => {
                Some(WorkResult::Finished)
            }
            result => Some(result),
        }
    }
}
