//! The music sequencer, which plays a score one block at a time.
//!
//! The music adapts to the game by vertical layering. All layers share one playhead, so a
//! crossfade between them keeps the beat and the harmony. Notes ring on past the end of the theme,
//! which makes its loop seamless.

use korok_shared::{math::Rng, rules::ModeKind};

use super::{
    BLOCK_FRAMES, Ramp, StereoBlock,
    additive::AdditiveVoice,
    pan_gains,
    score::{MusicLayer, MusicScore, MusicTrack},
    seconds_to_samples,
};
use crate::random::RngExt;

/// Room for this many notes is reserved at the start, to avoid allocating on the audio thread.
const RESERVED_NOTES: usize = 64;

/// Plays one [`MusicTrack`].
pub struct Sequencer {
    track: MusicTrack,
    score: &'static MusicScore,
    playhead_frames: usize,
    /// The index of the score's first note after the playhead.
    next_note: usize,
    active_notes: Vec<ActiveNote>,
    /// Humanises the performance, by varying each note's velocity a little.
    rng: Rng,
}

struct ActiveNote {
    layer: MusicLayer,
    voice: AdditiveVoice,
}

impl Sequencer {
    /// Starts a track from its beginning.
    pub fn new(track: MusicTrack) -> Self {
        Self {
            track,
            score: MusicScore::of(track),
            playhead_frames: 0,
            next_note: 0,
            active_notes: Vec::with_capacity(RESERVED_NOTES),
            rng: Rng::new(&[]),
        }
    }

    /// Starts a mode's theme from its beginning.
    #[doc(hidden)]
    pub fn theme_of(mode: ModeKind) -> Self {
        Self {
            score: MusicScore::theme_of(mode),
            ..Self::new(MusicTrack::Theme)
        }
    }

    /// Returns the written length of the track.
    pub fn duration_seconds(&self) -> f32 {
        self.score.duration_seconds
    }

    /// Returns whether the track has ended, and its last note has died away.
    pub fn is_finished(&self) -> bool {
        self.playhead_frames >= self.duration_frames() && self.active_notes.is_empty()
    }

    /// Adds the next block to `out`. A layer whose gain is zero starts no notes, so costs nothing.
    pub fn mix_into(&mut self, out: &mut StereoBlock, layer_gain: impl Fn(MusicLayer) -> Ramp) {
        self.advance_playhead();
        self.start_due_notes(&layer_gain);
        for note in &mut self.active_notes {
            let gain = layer_gain(note.layer);
            let pan = pan_gains(note.voice.instrument.pan);
            for (frame, sample) in note.voice.next_block().into_iter().enumerate() {
                out[frame] += pan * (sample * gain.at(frame));
            }
        }
        self.active_notes.retain(|note| !note.voice.is_finished());
    }

    fn duration_frames(&self) -> usize {
        seconds_to_samples(self.score.duration_seconds)
    }

    fn advance_playhead(&mut self) {
        self.playhead_frames += BLOCK_FRAMES;
        let is_looping = self.track == MusicTrack::Theme;
        if is_looping && self.playhead_frames >= self.duration_frames() {
            self.playhead_frames -= self.duration_frames();
            self.next_note = 0;
        }
    }

    fn start_due_notes(&mut self, layer_gain: impl Fn(MusicLayer) -> Ramp) {
        while let Some(note) = self.score.notes.get(self.next_note)
            && seconds_to_samples(note.start_seconds) <= self.playhead_frames
        {
            self.next_note += 1;
            // Silent notes draw a number too, so muting one layer does not change the others.
            let velocity = note.accent * self.rng.range_f32(0.9, 1.05);
            if !layer_gain(note.layer).is_silent() {
                let voice =
                    AdditiveVoice::new(note.instrument, note.hertz, note.length_seconds, velocity);
                self.active_notes.push(ActiveNote {
                    layer: note.layer,
                    voice,
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::{SILENCE, amplitude_at, instrument::INSTRUMENTS, score::Note};

    /// Renders one layer of a whole track, in mono.
    fn render_layer(track: MusicTrack, solo: MusicLayer) -> Vec<f32> {
        let mut sequencer = Sequencer::new(track);
        let mut samples = Vec::new();
        for _ in 0..=sequencer.duration_frames() / BLOCK_FRAMES {
            let mut block = SILENCE;
            sequencer.mix_into(&mut block, |layer| {
                let gain = f32::from(layer == solo);
                Ramp(gain, gain)
            });
            samples.extend(block.map(|frame| frame.element_sum()));
        }
        samples
    }

    /// Returns how far the strongest frequency near a note is from that note's written pitch.
    fn pitch_error_cents(note: &Note, samples: &[f32]) -> i32 {
        let start = seconds_to_samples(note.start_seconds);
        let length = seconds_to_samples(note.length_seconds.min(0.3));
        let amplitude = |cents: i32| {
            let hertz = note.hertz * (cents as f32 / 1200.0).exp2();
            amplitude_at(hertz, &samples[start..start + length])
        };
        // The bits of positive floats sort in the same order as their values.
        (-100..=100)
            .step_by(10)
            .max_by_key(|&cents| amplitude(cents).to_bits())
            .unwrap()
    }

    #[test]
    fn every_note_of_the_melody_is_heard_in_the_mix_at_its_written_pitch() {
        for (track, layer, lead) in [
            (MusicTrack::Theme, MusicLayer::Day, "flute"),
            (MusicTrack::Theme, MusicLayer::Night, "bell"),
            (MusicTrack::Fanfare, MusicLayer::Fanfare, "flute"),
        ] {
            let samples = render_layer(track, layer);
            let is_melody = |note: &&Note| {
                note.layer == layer && std::ptr::eq(note.instrument, &INSTRUMENTS[lead])
            };
            let melody: Vec<_> = MusicScore::of(track)
                .notes
                .iter()
                .filter(is_melody)
                .collect();
            assert!(melody.len() > 10);
            for note in melody {
                let error = pitch_error_cents(note, &samples);
                assert!(
                    error.abs() <= 10,
                    "{layer:?} at {} s is {error} cents out",
                    note.start_seconds
                );
            }
        }
    }

    #[test]
    fn the_theme_opens_on_a_low_g() {
        let samples = render_layer(MusicTrack::Theme, MusicLayer::Day);
        let opening = &samples[..seconds_to_samples(0.28)];
        assert!(amplitude_at(98.0, opening) > 5.0 * amplitude_at(110.0, opening));
    }

    #[test]
    fn each_mode_has_a_theme_of_its_own_by_day_and_by_night() {
        let mut openings = Vec::new();
        for mode in ModeKind::ALL {
            for layer in [MusicLayer::Day, MusicLayer::Night, MusicLayer::Chase] {
                let notes = MusicScore::theme_of(mode)
                    .notes
                    .iter()
                    .filter(|note| note.layer == layer);
                let opening: Vec<_> = notes.take(24).map(|note| note.hertz).collect();
                assert!(
                    opening.len() == 24 && !openings.contains(&opening),
                    "{mode}, {layer:?}"
                );
                openings.push(opening);
            }
        }
    }

    #[test]
    fn the_fanfare_ends() {
        let mut fanfare = Sequencer::new(MusicTrack::Fanfare);
        for _ in 0..seconds_to_samples(fanfare.duration_seconds() + 3.0) / BLOCK_FRAMES {
            let mut block = SILENCE;
            fanfare.mix_into(&mut block, |_| Ramp(1.0, 1.0));
        }
        assert!(fanfare.is_finished());
    }
}
