//! A korok inside a bush. The bush shivers, and a hunter shakes it to find the korok.

use glam::DVec3;
use korok_shared::protocol::Cue;

use super::{HidingPlace, markers::GoldenLeaves};
use crate::frame::{Frame, FrameTime, PropOffset};

const LEAVES_HEIGHT_METRES: f64 = 1.5;

pub(super) struct Bush;

impl HidingPlace for Bush {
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
}
