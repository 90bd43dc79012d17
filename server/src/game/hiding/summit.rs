//! A korok at a pinwheel on a hilltop, which comes out for a player who climbs to it.

use glam::{DVec2, DVec3};
use korok_shared::{
    math::{Rng, yaw_to_direction},
    protocol::{HidingKind, party::KorokSource},
    world::{TileCoord, World},
};

use super::{
    HidingPlace, PlacementRule, WorkResult,
    common::{can_stand, judge_approach},
};
use crate::game::avatar::PlayerStep;

pub(super) const PLACEMENT: PlacementRule = PlacementRule {
    order: 1,
    chance: 0.3,
    find,
};
/// The climb counts within this distance of the pinwheel.
const WORK_RANGE_METRES: f64 = 10.0;
/// The search for a hilltop goes uphill in strides of this length.
const STRIDE_METRES: f64 = 4.0;
/// A summit stands at least this far above the mean height of its surroundings.
const MIN_PROMINENCE_METRES: f64 = 0.9;
const SURROUNDINGS_RADIUS_METRES: f64 = 22.0;
/// The land round a position is sampled in this many directions, a sixth of a turn apart.
const SAMPLE_COUNT: u8 = 6;
const SAMPLE_STEP_RADIANS: f64 = 1.047;

struct Summit {
    position: DVec3,
}

/// Searches by hill climbing from `start`, and gives up if that leaves the tile.
fn find(start: DVec2, _rng: &mut Rng, world: &World) -> Option<Box<dyn HidingPlace>> {
    let height = |position: DVec2| world.terrain().height(position);
    let mut top = start;
    while let Some(higher) = ring(top, STRIDE_METRES).find(|&next| height(next) > height(top)) {
        if TileCoord::containing(higher) != TileCoord::containing(start) {
            return None;
        }
        top = higher;
    }

    let total_height: f64 = ring(top, SURROUNDINGS_RADIUS_METRES).map(height).sum();
    let prominence = height(top) - total_height / f64::from(SAMPLE_COUNT);
    if prominence <= MIN_PROMINENCE_METRES || !can_stand(top, world) {
        return None;
    }
    let position = world.ground_point(top);
    Some(Box::new(Summit { position }))
}

fn ring(centre: DVec2, radius: f64) -> impl Iterator<Item = DVec2> {
    (0..SAMPLE_COUNT).map(move |index| {
        centre + yaw_to_direction(f64::from(index) * SAMPLE_STEP_RADIANS) * radius
    })
}

impl HidingPlace for Summit {
    fn source(&self) -> KorokSource {
        KorokSource::Hidden(HidingKind::Summit)
    }

    fn cue_position(&self, _progress: usize) -> DVec3 {
        self.position
    }

    fn judge_work(&self, step: &PlayerStep, progress: usize, _world: &World) -> Option<WorkResult> {
        let body = &step.body;
        judge_approach(body, self.position, WORK_RANGE_METRES, progress)
    }
}
