//! What the client does for each kind of hiding place, with one file for each kind.
//!
//! To add a kind, implement [`HidingPlace`] in a new file and add an arm to [`for_kind`].
//!
//! No cue depends on the quality preset, and each reaches above the grass, so that cues are equally
//! easy to see on any machine.

mod bush;
mod markers;
mod rock;
mod summit;
mod trail;
mod wanderer;
mod water;

use glam::DVec3;
use korok_shared::protocol::{Cue, HidingKind};

use crate::frame::{Frame, FrameTime};
pub(crate) use markers::{GoldenLeaves, draw_night_glow};

/// How one kind of hiding place is presented. A value holds the animation state of one cue.
pub(crate) trait HidingPlace: Send {
    /// Adds the cue to a frame. `shake_strength` pulses from 0 to 1 by game time, so that all
    /// players see a cue shake together.
    fn draw_cue(
        &mut self,
        cue: &Cue<DVec3>,
        shake_strength: f64,
        time: FrameTime,
        frame: &mut Frame,
    );
}

/// The presentation of a kind of hiding place, with its animation at the start.
pub(crate) fn for_kind(kind: HidingKind) -> Box<dyn HidingPlace> {
    match kind {
        HidingKind::Wanderer => Box::new(wanderer::Wanderer),
        HidingKind::Bush => Box::new(bush::Bush),
        HidingKind::Rock => Box::new(rock::Rock),
        HidingKind::Water => Box::new(water::Water),
        HidingKind::Trail => Box::new(trail::Trail::default()),
        HidingKind::Summit => Box::new(summit::Summit::default()),
    }
}
