//! Plays a score, a block at a time.
//!
//! All layers share one place in the score, so a change between them keeps the beat and the
//! harmony. Notes ring on over the end of the theme, which therefore has no seam.

use korok_shared::math::Rng;
use serde::Deserialize;

use super::{
    BLOCK_FRAMES, Ramp, StereoBlock,
    instrument::Tone,
    pan_gains, samples_in,
    score::{SCORES, Score},
};
use crate::Whim;

/// The pieces of music.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MusicTrack {
    /// It repeats for ever.
    Theme,
    /// It is played once.
    Fanfare,
}

/// The parts of a piece that are faded in and out together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MusicLayer {
    /// The theme in full.
    Day,
    /// The theme, thinned.
    Night,
    /// Drums over either, when someone is one short of winning.
    Chase,
    /// All of the fanfare.
    Fanfare,
}

/// A performance of a piece.
pub struct Sequencer {
    piece: MusicTrack,
    score: &'static Score,
    /// The place in the score, in samples, and the first note after it.
    place: usize,
    next_note: usize,
    sounding: Vec<(MusicLayer, Tone)>,
    touch: Rng,
}

impl Sequencer {
    /// Starts from the top.
    pub fn new(piece: MusicTrack) -> Self {
        let (score, sounding) = (&SCORES[piece as usize], Vec::with_capacity(64));
        Self {
            piece,
            score,
            place: 0,
            next_note: 0,
            sounding,
            touch: Rng::new(&[]),
        }
    }

    /// How long the piece is.
    pub fn duration_seconds(&self) -> f32 {
        self.score.seconds
    }

    /// Whether the last note has died away.
    pub fn is_finished(&self) -> bool {
        self.place >= samples_in(self.score.seconds) && self.sounding.is_empty()
    }

    /// Adds the next block to `out`. A layer whose level is zero costs nothing.
    pub fn mix_into(&mut self, out: &mut StereoBlock, level_of: impl Fn(MusicLayer) -> Ramp) {
        self.place += BLOCK_FRAMES;
        if self.piece == MusicTrack::Theme && self.place >= samples_in(self.score.seconds) {
            (self.place, self.next_note) = (self.place - samples_in(self.score.seconds), 0);
        }
        while let Some(note) = self.score.notes.get(self.next_note)
            && samples_in(note.start) <= self.place
        {
            self.next_note += 1;
            let level = note.accent * self.touch.within(0.9, 1.05);
            if !level_of(note.layer).is_silent() {
                let tone = Tone::new(note.instrument, note.hertz, note.length, level);
                self.sounding.push((note.layer, tone));
            }
        }
        self.sounding.retain_mut(|(layer, tone)| {
            let (level, ears) = (level_of(*layer), pan_gains(tone.instrument.pan));
            for (index, (out, sample)) in out.iter_mut().zip(tone.next_block()).enumerate() {
                *out += ears * (sample * level.at(index));
            }
            !tone.is_over()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::{SILENCE, amplitude_at, instrument::INSTRUMENTS};

    /// One layer of a whole piece, in mono.
    fn recording(piece: MusicTrack, layer: MusicLayer) -> Vec<f32> {
        let mut band = Sequencer::new(piece);
        let blocks = (0..=samples_in(band.duration_seconds()) / BLOCK_FRAMES).flat_map(|_| {
            let mut block = SILENCE;
            band.mix_into(&mut block, |it| {
                Ramp(f32::from(it == layer), f32::from(it == layer))
            });
            block
        });
        blocks.map(|ears| ears.element_sum()).collect()
    }

    #[test]
    fn every_note_of_the_melody_is_heard_in_the_mix_at_its_written_pitch() {
        for (piece, layer, lead) in [
            (MusicTrack::Theme, MusicLayer::Day, "flute"),
            (MusicTrack::Theme, MusicLayer::Night, "bell"),
            (MusicTrack::Fanfare, MusicLayer::Fanfare, "flute"),
        ] {
            let heard = recording(piece, layer);
            let notes = SCORES[piece as usize].notes.iter();
            let melody: Vec<_> = notes
                .filter(|it| it.layer == layer && std::ptr::eq(it.instrument, &INSTRUMENTS[lead]))
                .collect();
            assert!(melody.len() > 10);
            for note in melody {
                let during = &heard[samples_in(note.start)..][..samples_in(note.length.min(0.3))];
                let strength = |cents: i32| {
                    amplitude_at(note.hertz * (cents as f32 / 1200.0).exp2(), during).to_bits()
                };
                let error = (-100..=100)
                    .step_by(10)
                    .max_by_key(|&cents| strength(cents))
                    .unwrap();
                assert!(
                    error.abs() <= 10,
                    "{layer:?} at {} s is {error} cents out",
                    note.start
                );
            }
        }
    }

    #[test]
    fn the_theme_opens_on_the_g_below_the_bass_stave_and_the_fanfare_ends() {
        let opening = &recording(MusicTrack::Theme, MusicLayer::Day)[..samples_in(0.28)];
        assert!(amplitude_at(98.0, opening) > 5.0 * amplitude_at(110.0, opening));

        let mut fanfare = Sequencer::new(MusicTrack::Fanfare);
        for _ in 0..samples_in(fanfare.duration_seconds() + 3.0) / BLOCK_FRAMES {
            fanfare.mix_into(&mut SILENCE.clone(), |_| Ramp(1.0, 1.0));
        }
        assert!(fanfare.is_finished());
    }
}
