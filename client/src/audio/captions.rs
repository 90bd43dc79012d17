//! The clues that have just been heard, in words.

use glam::DVec3;
use korok_assets::sound::SoundEffect;

const SHOWN_SECONDS: f64 = 3.0;
const MAX_LINES: usize = 5;
/// The same sound from within this many metres renews a line, and does not add one.
const SAME_PLACE_METRES: f64 = 15.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Caption {
    pub text: &'static str,
    /// Where the sound came from, if it has a direction.
    pub position: Option<DVec3>,
    /// How far the sound carries.
    pub range_metres: f64,
    pub seconds_left: f64,
}

#[derive(Default)]
pub(super) struct Captions {
    lines: Vec<Caption>,
}

impl Captions {
    pub(super) fn write(&mut self, sound: SoundEffect, place: Option<DVec3>) {
        // What players do themselves is no clue to them.
        let is_clue = place.is_some() || matches!(sound, SoundEffect::Pulse(_));
        let Some(words) = sound.caption().filter(|_| is_clue) else {
            return;
        };
        let new = Caption {
            text: words,
            position: place,
            range_metres: sound.range_metres(),
            seconds_left: SHOWN_SECONDS,
        };
        let is_same = |line: &Caption| match (line.position, place) {
            (Some(old), Some(new)) => line.text == words && old.distance(new) < SAME_PLACE_METRES,
            (old, new) => old == new,
        };
        match self.lines.iter().position(is_same) {
            Some(line) => self.lines[line] = new,
            None => self.lines.push(new),
        }
        self.lines
            .drain(..self.lines.len().saturating_sub(MAX_LINES));
    }

    pub(super) fn current(&mut self, elapsed: f64) -> Vec<Caption> {
        let current = self.lines.clone();
        self.lines
            .iter_mut()
            .for_each(|line| line.seconds_left -= elapsed);
        self.lines.retain(|line| line.seconds_left > 0.0);
        current
    }
}
