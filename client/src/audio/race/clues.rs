//! The sounds that give a korok away.
//!
//! Each korok's timing comes from its id and the game's clock, so all players hear it together
//! without any message being sent.

use std::collections::BTreeMap;

use glam::DVec3;
use korok_assets::sound::SoundEffect;
use korok_shared::{
    math::Rng,
    protocol::{Cue, KorokId},
    session::View,
};

use super::time_span::TimeSpan;
use crate::{audio::Audio, hiding};

const MIN_GIGGLE_PERIOD_SECONDS: f64 = 5.0;
const MAX_GIGGLE_PERIOD_SECONDS: f64 = 8.0;
/// The time between two rattles of a korok that is out in the open.
const RATTLE_PERIOD_SECONDS: f64 = 2.2;

/// Plays the sounds of the koroks and cues in view.
#[derive(Default)]
pub(super) struct ClueSounds {
    /// Each cue's progress at the previous update.
    previous_progress: BTreeMap<KorokId, u8>,
}

impl ClueSounds {
    pub(super) fn update(&mut self, audio: &Audio, view: &View, span: TimeSpan) {
        for (korok, pose) in &view.koroks {
            giggle_if_due(audio, *korok, pose.position, span);
        }
        for cue in &view.cues {
            giggle_if_due(audio, cue.id, cue.place, span);
        }
        for (korok, pose) in &view.koroks {
            let phase = Rng::new(&[korok.0.into()]).next_f64();
            if span.has_beat(RATTLE_PERIOD_SECONDS, phase) {
                audio.play_at(SoundEffect::Rattle, pose.position);
            }
        }
        for cue in &view.cues {
            self.play_cue(audio, cue, span);
        }
        self.previous_progress = view.cues.iter().map(|cue| (cue.id, cue.progress)).collect();
    }

    fn play_cue(&self, audio: &Audio, cue: &Cue<DVec3>, span: TimeSpan) {
        let has_advanced = self
            .previous_progress
            .get(&cue.id)
            .is_some_and(|&previous| previous < cue.progress);
        let begins_to_shake = cue.shake_strength(span.start_seconds) == 0.0
            && cue.shake_strength(span.end_seconds) > 0.0;
        if has_advanced
            && let Some(effect) = hiding::for_kind(cue.kind).progress_sound(cue.progress)
        {
            audio.play_at(effect, cue.place);
        } else if begins_to_shake {
            for &effect in hiding::for_kind(cue.kind).shake_sounds() {
                audio.play_at(effect, cue.place);
            }
        }
    }
}

fn giggle_if_due(audio: &Audio, korok: KorokId, position: DVec3, span: TimeSpan) {
    let mut rng = Rng::new(&[korok.0.into(), 1]);
    let period_seconds = rng.range(MIN_GIGGLE_PERIOD_SECONDS, MAX_GIGGLE_PERIOD_SECONDS);
    let phase = rng.next_f64();
    if span.has_beat(period_seconds, phase) {
        audio.play_at(SoundEffect::Giggle(korok), position);
    }
}
