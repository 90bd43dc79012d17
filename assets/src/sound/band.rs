//! Plays a score, a block at a time.
//!
//! All layers share one place in the score, so a change between them keeps the beat and the
//! harmony. Notes ring on over the end of the theme, which therefore has no seam.

use korok_shared::math::Dice;
use serde::Deserialize;

use super::{
    BLOCK, Block, Ramp,
    instrument::Tone,
    panned, samples_in,
    score::{SCORES, Score},
};
use crate::Whim;

/// The pieces of music.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    /// It repeats for ever.
    Theme,
    /// It is played once.
    Fanfare,
}

/// The parts of a piece that are faded in and out together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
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
pub struct Band {
    piece: Piece,
    score: &'static Score,
    /// The place in the score, in samples, and the first note after it.
    place: usize,
    next_note: usize,
    sounding: Vec<(Layer, Tone)>,
    touch: Dice,
}

impl Band {
    /// Starts from the top.
    pub fn new(piece: Piece) -> Self {
        let (score, sounding) = (&SCORES[piece as usize], Vec::with_capacity(64));
        Self {
            piece,
            score,
            place: 0,
            next_note: 0,
            sounding,
            touch: Dice::new(&[]),
        }
    }

    /// How long the piece is.
    pub fn seconds(&self) -> f32 {
        self.score.seconds
    }

    /// Whether the last note has died away.
    pub fn is_over(&self) -> bool {
        self.place >= samples_in(self.score.seconds) && self.sounding.is_empty()
    }

    /// Adds the next block to `out`. A layer whose level is zero costs nothing.
    pub fn play(&mut self, out: &mut Block, level_of: impl Fn(Layer) -> Ramp) {
        self.place += BLOCK;
        if self.piece == Piece::Theme && self.place >= samples_in(self.score.seconds) {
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
            let (level, ears) = (level_of(*layer), panned(tone.instrument.pan));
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
    use crate::sound::{SILENCE, instrument::INSTRUMENTS, strength_of};

    /// One layer of a whole piece, in mono.
    fn recording(piece: Piece, layer: Layer) -> Vec<f32> {
        let mut band = Band::new(piece);
        let blocks = (0..=samples_in(band.seconds()) / BLOCK).flat_map(|_| {
            let mut block = SILENCE;
            band.play(&mut block, |it| {
                Ramp(f32::from(it == layer), f32::from(it == layer))
            });
            block
        });
        blocks.map(|ears| ears.element_sum()).collect()
    }

    #[test]
    fn every_note_of_the_melody_is_heard_in_the_mix_at_its_written_pitch() {
        for (piece, layer, lead) in [
            (Piece::Theme, Layer::Day, "flute"),
            (Piece::Theme, Layer::Night, "bell"),
            (Piece::Fanfare, Layer::Fanfare, "flute"),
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
                    strength_of(note.hertz * (cents as f32 / 1200.0).exp2(), during).to_bits()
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
        let opening = &recording(Piece::Theme, Layer::Day)[..samples_in(0.28)];
        assert!(strength_of(98.0, opening) > 5.0 * strength_of(110.0, opening));

        let mut fanfare = Band::new(Piece::Fanfare);
        for _ in 0..samples_in(fanfare.seconds() + 3.0) / BLOCK {
            fanfare.play(&mut SILENCE.clone(), |_| Ramp(1.0, 1.0));
        }
        assert!(fanfare.is_over());
    }
}
