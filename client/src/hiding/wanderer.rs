//! A korok that wanders in the open, and bolts when a hunter comes near.

use glam::DVec3;
use korok_shared::protocol::Cue;

use super::HidingPlace;
use crate::frame::{Frame, FrameTime};

pub(super) struct Wanderer;

impl HidingPlace for Wanderer {
    /// Draws nothing, because the korok itself is in plain sight.
    fn draw_cue(&mut self, _: &Cue<DVec3>, _: f64, _: FrameTime, _: &mut Frame) {}
}
