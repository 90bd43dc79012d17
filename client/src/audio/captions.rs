//! Closed captions: the clues that have just been heard, as text.

use glam::DVec3;
use korok_assets::sound::SoundEffect;

const SHOWN_SECONDS: f64 = 3.0;
const MAX_CAPTIONS: usize = 5;
/// The same sound from within this distance renews a caption, instead of adding another.
const SAME_SOURCE_METRES: f64 = 15.0;

/// One line of text that stands for a sound.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Caption {
    pub text: &'static str,
    /// Where the sound came from, unless it is non-positional.
    pub position: Option<DVec3>,
    /// The greatest distance at which the sound can be heard.
    pub range_metres: f64,
    pub seconds_left: f64,
}

impl Caption {
    /// All non-positional captions count as one source, because only the sensor makes them.
    fn has_same_source(&self, other: &Self) -> bool {
        match (self.position, other.position) {
            (Some(position), Some(other_position)) => {
                self.text == other.text && position.distance(other_position) < SAME_SOURCE_METRES
            }
            (None, None) => true,
            (Some(_), None) | (None, Some(_)) => false,
        }
    }
}

/// The captions that are on screen, oldest first.
#[derive(Default)]
pub(super) struct CaptionList {
    captions: Vec<Caption>,
}

impl CaptionList {
    /// Adds or renews the caption of an effect, if that effect is a clue.
    pub(super) fn add(&mut self, effect: SoundEffect, position: Option<DVec3>) {
        // A player's own actions, which are non-positional, are no clue to that player.
        if position.is_none() && !matches!(effect, SoundEffect::Pulse(_)) {
            return;
        }
        let Some(text) = effect.caption() else {
            return;
        };
        let new = Caption {
            text,
            position,
            range_metres: effect.range_metres(),
            seconds_left: SHOWN_SECONDS,
        };
        match self
            .captions
            .iter()
            .position(|old| old.has_same_source(&new))
        {
            Some(index) => self.captions[index] = new,
            None => self.captions.push(new),
        }
        if self.captions.len() > MAX_CAPTIONS {
            self.captions.remove(0);
        }
    }

    pub(super) fn shown(&self) -> &[Caption] {
        &self.captions
    }

    /// Lets time pass, and removes the captions that have expired.
    pub(super) fn age(&mut self, delta_seconds: f64) {
        for caption in &mut self.captions {
            caption.seconds_left -= delta_seconds;
        }
        self.captions.retain(|caption| caption.seconds_left > 0.0);
    }
}
