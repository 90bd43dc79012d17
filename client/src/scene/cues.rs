//! Keeps an animation for each cue in view. `hiding` knows what each kind of cue looks like.

use std::collections::BTreeMap;

use glam::DVec3;
use korok_shared::protocol::{HidingKind, KorokId};

use super::contents::SceneContents;
use crate::{
    frame::{Frame, FrameTime},
    hiding::{self, CuePresenter, draw_night_glow},
};

/// How far above the ground, or above the water, a cue's night glow is.
const GLOW_HEIGHT_METRES: f64 = 1.2;
const GLOW_RADIUS_METRES: f32 = 2.8;

#[derive(Default)]
pub(super) struct CueAnimations {
    by_korok: BTreeMap<KorokId, CueAnimation>,
}

struct CueAnimation {
    kind: HidingKind,
    presenter: Box<dyn CuePresenter>,
}

impl CueAnimations {
    pub(super) fn draw(&mut self, contents: &SceneContents, time: FrameTime, frame: &mut Frame) {
        let cues = &contents.cues;
        self.by_korok.retain(|&id, animation| {
            cues.iter()
                .any(|cue| cue.id == id && cue.kind == animation.kind)
        });
        for cue in cues {
            let animation = self.by_korok.entry(cue.id).or_insert_with(|| CueAnimation {
                kind: cue.kind,
                presenter: hiding::for_kind(cue.kind),
            });
            let shake_strength = cue.shake_strength(contents.game_time_seconds);
            animation
                .presenter
                .draw_cue(cue, shake_strength, time, frame);

            let surface = cue.place.with_y(cue.place.y.max(0.0));
            let glow_position = surface + DVec3::Y * GLOW_HEIGHT_METRES;
            draw_night_glow(glow_position, GLOW_RADIUS_METRES, frame);
        }
    }
}
