//! A korok under a beacon, which joins the player who stays beside it for long enough. That gives
//! the others time for a gust.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    protocol::party::{KorokSource, PuzzleKind},
    time::TICKS_PER_SECOND,
    world::World,
};

use crate::game::{
    avatar::PlayerStep,
    hiding::{HidingPlace, WorkResult},
};

/// The number of steps in each of the puzzle's stages.
pub(super) const STEPS_PER_STAGE: usize = 12;
const MAX_HEIGHT_GAP_METRES: f64 = 2.5;

struct HoldPlace {
    kind: PuzzleKind,
    position: DVec3,
}

pub(in crate::game) fn hold_place(kind: PuzzleKind, position: DVec3) -> Box<dyn HidingPlace> {
    Box::new(HoldPlace { kind, position })
}

impl HidingPlace for HoldPlace {
    fn source(&self) -> KorokSource {
        KorokSource::Puzzle(self.kind)
    }

    fn cue_position(&self, _progress: usize) -> DVec3 {
        self.position
    }

    fn total_work(&self) -> usize {
        usize::from(self.kind.stage_count()) * STEPS_PER_STAGE
    }

    fn lapse_ticks(&self) -> u64 {
        TICKS_PER_SECOND
    }

    fn puzzle_points(&self) -> &[DVec3] {
        std::slice::from_ref(&self.position)
    }

    fn judge_work(&self, step: &PlayerStep, progress: usize, _world: &World) -> Option<WorkResult> {
        is_beside(step.body.position, self.position)
            .then(|| judge_hold(progress, self.total_work()))
    }
}

pub(super) fn is_beside(feet: DVec3, point: DVec3) -> bool {
    let offset = feet - point;
    offset.xz().length() < PuzzleKind::RING_RADIUS_METRES && offset.y.abs() < MAX_HEIGHT_GAP_METRES
}

/// The result of one more step in place.
pub(super) fn judge_hold(progress: usize, total_work: usize) -> WorkResult {
    if progress + 1 >= total_work {
        WorkResult::Finished
    } else {
        WorkResult::Unfinished
    }
}
