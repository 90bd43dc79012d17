//! A korok inside a bush. The bush shivers, and a hunter shakes it to find the korok.

use glam::DVec3;
use korok_assets::sound::SoundEffect;
use korok_shared::{protocol::Cue, world::PropKind};

use super::{CuePresenter, CuePrompt, markers::GoldenLeaves};
use crate::{
    frame::{Frame, FrameTime, PropOffset},
    input::Action,
};

const LEAVES_HEIGHT_METRES: f64 = 1.5;

pub(super) struct BushCue;

impl CuePresenter for BushCue {
    fn draw_cue(
        &mut self,
        cue: &Cue<DVec3>,
        shake_strength: f64,
        time: FrameTime,
        frame: &mut Frame,
    ) {
        if let Some(bush) = frame.world.interactable_near(cue.place) {
            let offset = PropOffset::shake(bush.position, shake_strength, time.now_seconds);
            frame.prop_offsets.push(offset);
        }
        let leaves = GoldenLeaves {
            korok: cue.id,
            position: cue.place,
            height_metres: LEAVES_HEIGHT_METRES,
            strength: shake_strength,
        };
        leaves.draw(time.now_seconds, frame);
    }

    fn shake_sounds(&self) -> &'static [SoundEffect] {
        &[SoundEffect::Rattle, SoundEffect::Bush]
    }

    fn prompt(&self, prop_in_reach: Option<PropKind>) -> Option<CuePrompt> {
        if prop_in_reach == Some(PropKind::Bush) {
            Some(CuePrompt::with_action(Action::Interact, "Hold to shake"))
        } else {
            Some(CuePrompt::plain("Something is in that bush"))
        }
    }

    fn is_progress_predicted(&self) -> bool {
        true
    }
}
