//! The puzzles that take two players at once: the twin stumps, and the boulder.

use glam::DVec3;
use korok_shared::{
    protocol::party::{KorokSource, PuzzleKind},
    time::{TICKS_PER_SECOND, Tick},
    world::World,
};

use super::hold::{STEPS_PER_STAGE, is_beside, judge_hold};
use crate::game::{
    avatar::PlayerStep,
    hiding::{HidingPlace, WorkResult},
};

struct PairPlace {
    kind: PuzzleKind,
    points: Vec<DVec3>,
    /// Whether two players were in place as of the last tick.
    is_manned: bool,
}

/// `points` are the two stumps, or the one boulder.
pub(in crate::game) fn pair_place(kind: PuzzleKind, points: Vec<DVec3>) -> Box<dyn HidingPlace> {
    Box::new(PairPlace {
        kind,
        points,
        is_manned: false,
    })
}

impl HidingPlace for PairPlace {
    fn source(&self) -> KorokSource {
        KorokSource::Puzzle(self.kind)
    }

    fn cue_position(&self, _progress: usize) -> DVec3 {
        self.points.iter().sum::<DVec3>() / self.points.len() as f64
    }

    fn total_work(&self) -> usize {
        usize::from(self.kind.stage_count()) * STEPS_PER_STAGE
    }

    fn lapse_ticks(&self) -> u64 {
        TICKS_PER_SECOND
    }

    fn puzzle_points(&self) -> &[DVec3] {
        &self.points
    }

    fn tick(&mut self, _now: Tick, hunters: &[DVec3], _world: &World) {
        let needed_at_each = 2 / self.points.len();
        let count_at = |point: DVec3| {
            hunters
                .iter()
                .filter(|feet| is_beside(**feet, point))
                .count()
        };
        self.is_manned = self
            .points
            .iter()
            .all(|point| count_at(*point) >= needed_at_each);
    }

    fn judge_work(&self, step: &PlayerStep, progress: usize, _world: &World) -> Option<WorkResult> {
        let is_in_place = self
            .points
            .iter()
            .any(|point| is_beside(step.body.position, *point));
        (self.is_manned && is_in_place).then(|| judge_hold(progress, self.total_work()))
    }
}
