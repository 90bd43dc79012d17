//! A korok under one stone of a ring, which comes out when that stone is lifted.

use glam::{DVec2, DVec3, Vec3Swizzles};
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
    order: 2,
    chance: 0.4,
    find,
};
const STONE_COUNT: usize = 3;
/// The stones of one ring are nearer to each other than this.
const RING_WIDTH_METRES: f64 = 3.3;

struct StoneRing {
    /// The korok is under the first of these.
    stones: Vec<DVec3>,
}

fn find(near: DVec2, rng: &mut Rng, world: &World) -> Option<Box<dyn HidingPlace>> {
    let nearest = nearest_prop(PropKind::Stone, near, world)?;
    let props = world.props_near(nearest.xz()).into_iter();
    let mut stones: Vec<_> = props
        .filter(|prop| prop.kind == PropKind::Stone)
        .map(|prop| prop.position)
        .filter(|stone| stone.distance(nearest) < RING_WIDTH_METRES)
        .collect();
    let centre = centre_of(&stones);
    let chosen = rng.below(stones.len());
    stones.rotate_left(chosen);

    // A client finds the stones from the centre, and must find the same ones.
    if stones.len() != STONE_COUNT || world.stones_around(centre.xz()).len() != STONE_COUNT {
        return None;
    }
    Some(Box::new(StoneRing { stones }))
}

fn centre_of(stones: &[DVec3]) -> DVec3 {
    stones.iter().sum::<DVec3>() / stones.len() as f64
}

impl HidingPlace for StoneRing {
    fn source(&self) -> KorokSource {
        KorokSource::Hidden(HidingKind::Rock)
    }

    /// The cue is at the centre, so that it does not tell which stone is the right one.
    fn cue_position(&self, _progress: usize) -> DVec3 {
        centre_of(&self.stones)
    }

    fn reveal_position(&self, _progress: usize) -> DVec3 {
        self.stones[0]
    }

    fn judge_work(&self, step: &PlayerStep, progress: usize, world: &World) -> Option<WorkResult> {
        let body = &step.body;
        let lifted = held_prop(body, world)?;
        if lifted == self.stones[0] {
            Some(judge_effort(body, progress))
        } else {
            self.stones
                .contains(&lifted)
                .then_some(WorkResult::Unfinished)
        }
    }
}
