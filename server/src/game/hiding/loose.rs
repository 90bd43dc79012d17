//! A korok that a gust has knocked loose. It stands where it lands, and is caught by touch.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    protocol::party::{KorokSource, LooseKorok},
    time::SubTick,
    world::World,
};

use super::{HidingPlace, KorokTouch, WorkResult};
use crate::game::avatar::PlayerStep;

const TOUCH_METRES: f64 = 1.4;
const TOUCH_HEIGHT_METRES: f64 = 2.0;

struct LoosePlace(LooseKorok);

pub(in crate::game) fn loose_place(loose: LooseKorok) -> Box<dyn HidingPlace> {
    Box::new(LoosePlace(loose))
}

impl HidingPlace for LoosePlace {
    fn source(&self) -> KorokSource {
        KorokSource::Loose(self.0.owner)
    }

    fn cue_position(&self, _progress: usize) -> DVec3 {
        self.0.to
    }

    fn judge_work(
        &self,
        _step: &PlayerStep,
        _progress: usize,
        _world: &World,
    ) -> Option<WorkResult> {
        None
    }

    /// The korok can be taken for as long as it stands there on the player's own screen.
    fn touch(&self, step: &PlayerStep) -> Option<KorokTouch> {
        let loose = &self.0;
        let stay = SubTick::from(loose.lands_at())..SubTick::from(loose.returns_at());
        let offset = step.body.position - loose.to;
        let is_touching =
            offset.xz().length() < TOUCH_METRES && offset.y.abs() < TOUCH_HEIGHT_METRES;
        (is_touching && stay.contains(&step.view_time)).then_some(KorokTouch {
            position: loose.to,
            time: step.view_time,
        })
    }
}
