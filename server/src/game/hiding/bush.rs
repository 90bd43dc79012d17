//! A korok in a bush, which comes out when the bush is shaken.

use glam::{DVec2, DVec3};
use korok_shared::{
    math::Rng,
    protocol::{HidingKind, party::KorokSource},
    world::{PropKind, World},
};

use super::{
    HidingPlace, PlacementRule, WorkResult,
    common::{held_prop, judge_effort, nearest_prop},
};
use crate::game::avatar::PlayerStep;

pub(super) const PLACEMENT: PlacementRule = PlacementRule {
    order: 3,
    chance: 0.2,
    find,
};

struct Bush {
    position: DVec3,
}

fn find(near: DVec2, _rng: &mut Rng, world: &World) -> Option<Box<dyn HidingPlace>> {
    let position = nearest_prop(PropKind::Bush, near, world)?;
    // A player who stands in the bush must take hold of it, and not of a stone beside it.
    if world.interactable_near(position)?.position != position {
        return None;
    }
    Some(Box::new(Bush { position }))
}

impl HidingPlace for Bush {
    fn source(&self) -> KorokSource {
        KorokSource::Hidden(HidingKind::Bush)
    }

    fn cue_position(&self, _progress: usize) -> DVec3 {
        self.position
    }

    fn judge_work(&self, step: &PlayerStep, progress: usize, world: &World) -> Option<WorkResult> {
        let body = &step.body;
        let is_shaken = held_prop(body, world)? == self.position;
        is_shaken.then(|| judge_effort(body, progress))
    }
}
