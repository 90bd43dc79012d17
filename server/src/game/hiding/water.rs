//! A korok under water, which comes out for a player who dives to its bubbles.

use std::ops::Range;

use glam::{DVec2, DVec3};
use korok_shared::{
    math::Rng,
    movement::EYE_HEIGHT,
    protocol::{HidingKind, party::KorokSource},
    world::World,
};

use super::{HidingPlace, PlacementRule, WorkResult, common::judge_approach};
use crate::game::avatar::PlayerStep;

pub(super) const PLACEMENT: PlacementRule = PlacementRule {
    order: 0,
    chance: 1.0,
    find,
};
/// These depths are enough to need a dive, and shallow enough to be near a shore.
const DEPTH_METRES: Range<f64> = 1.9..3.4;
/// Time under water counts within this distance of the korok.
const WORK_RANGE_METRES: f64 = 5.0;

struct SeaBed {
    position: DVec3,
}

fn find(near: DVec2, _rng: &mut Rng, world: &World) -> Option<Box<dyn HidingPlace>> {
    if !DEPTH_METRES.contains(&-world.height(near)) {
        return None;
    }
    let position = world.ground_point(near);
    Some(Box::new(SeaBed { position }))
}

impl HidingPlace for SeaBed {
    fn source(&self) -> KorokSource {
        KorokSource::Hidden(HidingKind::Water)
    }

    fn cue_position(&self, _progress: usize) -> DVec3 {
        self.position
    }

    fn judge_work(&self, step: &PlayerStep, progress: usize, _world: &World) -> Option<WorkResult> {
        let body = &step.body;
        let is_submerged = body.position.y < -EYE_HEIGHT;
        if !is_submerged {
            return None;
        }
        judge_approach(body, self.position, WORK_RANGE_METRES, progress)
    }
}
