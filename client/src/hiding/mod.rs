//! What the client does for each kind of hiding place, with one file for each kind: how its cue
//! looks and sounds, and what the player is told to do there.
//!
//! To add a kind, implement [`CuePresenter`] in a new file and add an arm to [`for_kind`].
//!
//! No cue depends on the quality preset, and each reaches above the grass, so that cues are equally
//! easy to see on any machine.

mod bush;
mod markers;
pub(crate) mod puzzles;
mod rock;
mod summit;
mod trail;
mod wanderer;
mod water;

use glam::DVec3;
use korok_assets::sound::SoundEffect;
use korok_shared::{
    protocol::{Cue, HidingKind},
    world::PropKind,
};

use crate::{
    frame::{Frame, FrameTime},
    input::Action,
};
pub(crate) use markers::{GoldenLeaves, MarkerRing, distance_scale, draw_night_glow};

/// How one kind of hiding place is presented. A value holds the animation state of one cue.
pub(crate) trait CuePresenter: Send {
    /// Adds the cue to a frame. `shake_strength` pulses from 0 to 1 by game time, so that all
    /// players see a cue shake together.
    fn draw_cue(
        &mut self,
        cue: &Cue<DVec3>,
        shake_strength: f64,
        time: FrameTime,
        frame: &mut Frame,
    );

    /// The effects that play each time the cue begins to shake. An effect's caption and range are
    /// part of its patch, in `assets/data/sounds.toml`.
    fn shake_sounds(&self) -> &'static [SoundEffect];

    /// The effect, if any, that plays when the cue has advanced to the given progress.
    fn progress_sound(&self, _progress: u8) -> Option<SoundEffect> {
        None
    }

    /// What to tell a player who is near the cue. `prop_in_reach` is the cue's own prop, if they
    /// are close enough to shake or lift it.
    fn prompt(&self, prop_in_reach: Option<PropKind>) -> Option<CuePrompt>;

    /// Whether the progress ring shows the client's own prediction, and not the cue's progress.
    fn is_progress_predicted(&self) -> bool {
        false
    }
}

/// A few words on what to do at a cue, and the control that does it, if there is one.
pub(crate) struct CuePrompt {
    pub action: Option<Action>,
    pub text: &'static str,
}

impl CuePrompt {
    fn plain(text: &'static str) -> Self {
        Self { action: None, text }
    }

    fn with_action(action: Action, text: &'static str) -> Self {
        Self {
            action: Some(action),
            text,
        }
    }
}

/// The presentation of a kind of hiding place, with its animation at the start.
pub(crate) fn for_kind(kind: HidingKind) -> Box<dyn CuePresenter> {
    match kind {
        HidingKind::Wanderer => Box::new(wanderer::WandererCue),
        HidingKind::Bush => Box::new(bush::BushCue),
        HidingKind::Rock => Box::new(rock::RockCue),
        HidingKind::Water => Box::new(water::WaterCue),
        HidingKind::Trail => Box::new(trail::TrailCue::default()),
        HidingKind::Summit => Box::new(summit::SummitCue::default()),
    }
}
