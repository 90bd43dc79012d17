//! A korok under one of a ring of stones. The stones rattle, and a hunter lifts the right one.

use glam::{DVec3, Vec3Swizzles};
use korok_assets::sound::SoundEffect;
use korok_shared::{protocol::Cue, world::PropKind};

use super::{CuePresenter, CuePrompt, markers::GoldenLeaves};
use crate::{
    frame::{Frame, FrameTime, PropOffset},
    input::Action,
};

const HOP_HEIGHT_METRES: f32 = 0.3;
const HOP_RADIANS_PER_SECOND: f64 = 9.0;
/// The phase between one stone's hop and the next one's, so that they do not hop together.
const HOP_STAGGER_RADIANS: f64 = 2.1;
/// How hard a stone shakes, as a fraction of the cue's shake strength.
const SHAKE_FRACTION: f64 = 0.4;
const LEAVES_HEIGHT_METRES: f64 = 0.6;

pub(super) struct RockCue;

impl CuePresenter for RockCue {
    fn draw_cue(
        &mut self,
        cue: &Cue<DVec3>,
        shake_strength: f64,
        time: FrameTime,
        frame: &mut Frame,
    ) {
        let stones = frame.world.stones_around(cue.place.xz());
        for (index, stone) in stones.iter().enumerate() {
            let phase =
                time.now_seconds * HOP_RADIANS_PER_SECOND + index as f64 * HOP_STAGGER_RADIANS;
            let hop = phase.sin().max(0.0) * shake_strength;
            let strength = SHAKE_FRACTION * shake_strength;
            frame.prop_offsets.push(PropOffset {
                lift_metres: HOP_HEIGHT_METRES * hop as f32,
                ..PropOffset::shake(stone.position, strength, time.now_seconds)
            });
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
        &[SoundEffect::Rattle]
    }

    fn prompt(&self, prop_in_reach: Option<PropKind>) -> Option<CuePrompt> {
        if prop_in_reach == Some(PropKind::Stone) {
            Some(CuePrompt::with_action(Action::Interact, "Hold to lift"))
        } else {
            Some(CuePrompt::plain("Something is under one of these stones"))
        }
    }

    fn is_progress_predicted(&self) -> bool {
        true
    }
}
