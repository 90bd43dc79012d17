//! A korok that wanders in the open, and bolts when a hunter comes near.

use glam::DVec3;
use korok_assets::sound::SoundEffect;
use korok_shared::{protocol::Cue, world::PropKind};

use super::{CuePresenter, CuePrompt};
use crate::frame::{Frame, FrameTime};

pub(super) struct WandererCue;

impl CuePresenter for WandererCue {
    /// Draws nothing, because the korok itself is in plain sight.
    fn draw_cue(&mut self, _: &Cue<DVec3>, _: f64, _: FrameTime, _: &mut Frame) {}

    fn shake_sounds(&self) -> &'static [SoundEffect] {
        &[SoundEffect::Rattle]
    }

    fn prompt(&self, _prop_in_reach: Option<PropKind>) -> Option<CuePrompt> {
        None
    }
}
