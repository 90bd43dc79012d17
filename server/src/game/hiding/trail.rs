//! A korok at the end of a trail of flowers, each of which appears when the last is touched.

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::{Rng, yaw_to_direction},
    protocol::{HidingKind, party::KorokSource},
    world::World,
};

use super::{HidingPlace, PlacementRule, WorkResult, common::can_stand};
use crate::game::avatar::PlayerStep;

pub(super) const PLACEMENT: PlacementRule = PlacementRule {
    order: 4,
    chance: 0.11,
    find,
};
const FLOWER_COUNT: usize = 5;
const FLOWER_GAP_METRES: f64 = 7.5;
/// The most that the trail bends at a flower.
const MAX_BEND_RADIANS: f64 = 0.65;
/// A player within this distance of a flower has touched it.
const TOUCH_METRES: f64 = 2.0;

struct Trail {
    /// The flowers are in order, and each is one unit of work.
    flowers: Vec<DVec3>,
}

fn find(start: DVec2, rng: &mut Rng, world: &World) -> Option<Box<dyn HidingPlace>> {
    let mut flowers = Vec::new();
    let mut position = start;
    let mut yaw = rng.angle();
    for _ in 0..FLOWER_COUNT {
        yaw += rng.range(-MAX_BEND_RADIANS, MAX_BEND_RADIANS);
        if !can_stand(position, world) {
            return None;
        }
        flowers.push(world.ground_point(position));
        position += yaw_to_direction(yaw) * FLOWER_GAP_METRES;
    }
    Some(Box::new(Trail { flowers }))
}

impl HidingPlace for Trail {
    fn source(&self) -> KorokSource {
        KorokSource::Hidden(HidingKind::Trail)
    }

    fn cue_position(&self, progress: usize) -> DVec3 {
        self.flowers[progress.min(FLOWER_COUNT - 1)]
    }

    fn total_work(&self) -> usize {
        FLOWER_COUNT
    }

    fn judge_work(&self, step: &PlayerStep, progress: usize, _world: &World) -> Option<WorkResult> {
        let body = &step.body;
        let flower = self.cue_position(progress);
        if body.position.xz().distance(flower.xz()) >= TOUCH_METRES {
            None
        } else if progress + 1 == FLOWER_COUNT {
            Some(WorkResult::Finished)
        } else {
            Some(WorkResult::Unfinished)
        }
    }
}
