//! Renders a patch into a one-shot: a mono buffer that is played once, from start to end.
//!
//! Each kind of layer has its own technique: formant synthesis for syllables, additive synthesis
//! for struck notes, filtered noise for bursts, and a swept sine wave for chirps.

use std::f32::consts::{PI, TAU};

use glam::FloatExt;
use korok_shared::math::Rng;

use super::{
    SAMPLE_RATE,
    additive::AdditiveVoice,
    instrument::INSTRUMENTS,
    noise::BandNoise,
    patch::{Chirp, FrequencySweep, NoiseBurst, StruckNotes, Syllable, SynthPatch},
    seconds_to_samples,
};
use crate::{random::RngExt, smoothstep};

/// Formant gains and noise bands are updated only once in this many samples, to save time.
const CONTROL_INTERVAL_SAMPLES: usize = 16;

const SYLLABLE_HARMONICS: usize = 7;
const SYLLABLE_ATTACK_SECONDS: f32 = 0.03;
const SYLLABLE_VIBRATO_HERTZ: f32 = 13.0;
/// The depth that a syllable's vibrato reaches at its end, as a fraction of the pitch.
const SYLLABLE_VIBRATO_DEPTH: f32 = 0.03;
/// How far to either side of a formant its gain falls to half. A small throat has wide formants.
const FORMANT_HALF_WIDTH_HERTZ: f32 = 260.0;
/// Half the length of the breath that starts each syllable, and makes it "ha" rather than "a".
const ASPIRATION_HALF_LENGTH_SECONDS: f32 = 0.03;
/// The level of that breath, as a fraction of the syllable's.
const ASPIRATION_LEVEL: f32 = 0.3;
/// Partly makes up for the energy that a narrow or low band removes from noise.
const NOISE_MAKEUP_GAIN: f32 = 2.0;

/// Renders `patch`, with every pitch multiplied by `pitch_ratio`.
///
/// `rng` decides the variation, so the same generator gives the same samples.
pub(super) fn render(patch: &SynthPatch, mut rng: Rng, pitch_ratio: f32) -> Vec<f32> {
    let pitch_variation = 1.0 + rng.range_f32(-patch.variation, patch.variation);
    let time_scale = 1.0 + rng.range_f32(-patch.variation, patch.variation);
    let mut one_shot = OneShot {
        samples: Vec::new(),
        pitch_ratio: pitch_variation * pitch_ratio,
        time_scale,
        rng,
    };
    for syllable in &patch.syllables {
        one_shot.add_vowel(syllable);
        one_shot.add_noise_burst(&aspiration(syllable));
    }
    for struck in &patch.struck {
        one_shot.add_struck_notes(struck);
    }
    for burst in &patch.noise {
        one_shot.add_noise_burst(burst);
    }
    for chirp in &patch.whistle.notes {
        one_shot.add_chirp(chirp, patch.whistle.level);
    }
    one_shot.samples
}

/// A buffer that layers are being summed into.
struct OneShot {
    samples: Vec<f32>,
    /// What the patch's frequencies are multiplied by.
    pitch_ratio: f32,
    /// What the patch's times are multiplied by.
    time_scale: f32,
    rng: Rng,
}

impl OneShot {
    /// Sums the harmonics of the pitch, each as loud as the vowel's formants make it.
    fn add_vowel(&mut self, syllable: &Syllable) {
        let pitch_ratio = self.pitch_ratio * self.rng.range_f32(0.97, 1.03);
        let mut phase_cycles = 0.0;
        let mut gains = [0.0; SYLLABLE_HARMONICS];
        self.add_layer(syllable.start, syllable.length, |index, progress| {
            let seconds = progress * syllable.length;
            let oscillation = (seconds * SYLLABLE_VIBRATO_HERTZ * TAU).sin();
            let vibrato = 1.0 + SYLLABLE_VIBRATO_DEPTH * progress * oscillation;
            let hertz = sweep_hertz(&syllable.pitch, progress.sqrt()) * vibrato * pitch_ratio;
            if index.is_multiple_of(CONTROL_INTERVAL_SAMPLES) {
                gains = harmonic_gains(hertz, syllable.formants);
            }
            phase_cycles = (phase_cycles + hertz / SAMPLE_RATE as f32) % 1.0;
            let harmonics = (1..)
                .zip(gains)
                .map(|(number, gain)| (phase_cycles * number as f32 * TAU).sin() * gain);
            let attack = smoothstep(0.0, SYLLABLE_ATTACK_SECONDS, seconds);
            let envelope = attack * smoothstep(1.0, 0.45, progress);
            harmonics.sum::<f32>() * envelope * syllable.level
        });
    }

    fn add_struck_notes(&mut self, struck: &StruckNotes) {
        let instrument = &INSTRUMENTS[&struck.instrument];
        let pitch_ratio = if struck.in_tune {
            1.0
        } else {
            self.pitch_ratio
        };
        for note in &struck.notes {
            let hertz = note.hertz * pitch_ratio;
            let mut voice = AdditiveVoice::new(instrument, hertz, 0.0, struck.level);
            let mut rendered = Vec::new();
            while !voice.is_finished() {
                rendered.extend(voice.next_block());
            }
            let region = self.region(note.start, rendered.len());
            for (sum, sample) in region.iter_mut().zip(rendered) {
                *sum += sample;
            }
        }
    }

    fn add_noise_burst(&mut self, burst: &NoiseBurst) {
        let mut noise = BandNoise::new(self.rng.next_u64());
        let mut crackle = Crackle::new(self.rng.next_u64());
        let pitch_ratio = self.pitch_ratio;
        let peak_progress = burst.attack / burst.length;
        let grain_chance = burst.grains.map(|grains| grains / SAMPLE_RATE as f32);
        self.add_layer(burst.start, burst.length, |index, progress| {
            if index.is_multiple_of(CONTROL_INTERVAL_SAMPLES) {
                let hertz = sweep_hertz(&burst.band, progress) * pitch_ratio;
                noise.tune(hertz, burst.width);
            }
            if let Some(chance) = grain_chance {
                crackle.advance(chance);
            }
            let attack = smoothstep(0.0, peak_progress, progress);
            let decay = ((1.0 - progress) / (1.0 - peak_progress)).min(1.0).powi(2);
            NOISE_MAKEUP_GAIN * noise.next_sample() * crackle.gain * attack * decay * burst.level
        });
    }

    fn add_chirp(&mut self, chirp: &Chirp, level: f32) {
        let pitch_ratio = self.pitch_ratio;
        let mut phase_cycles = 0.0;
        self.add_layer(chirp.start, chirp.length, |_, progress| {
            let hertz = chirp.from_hertz.lerp(chirp.to_hertz, progress) * pitch_ratio;
            phase_cycles = (phase_cycles + hertz / SAMPLE_RATE as f32) % 1.0;
            let envelope = (progress.sqrt() * PI).sin().powi(2);
            (phase_cycles * TAU).sin() * envelope * level
        });
    }

    /// Adds a layer, given as a function of each sample's index and its progress from 0 to 1.
    fn add_layer(
        &mut self,
        start_seconds: f32,
        length_seconds: f32,
        mut sample_at: impl FnMut(usize, f32) -> f32,
    ) {
        let count = seconds_to_samples(length_seconds * self.time_scale);
        for (index, sum) in self.region(start_seconds, count).iter_mut().enumerate() {
            *sum += sample_at(index, index as f32 / count as f32);
        }
    }

    /// Returns `count` samples from a time in the patch, and grows the buffer if it is too short.
    fn region(&mut self, start_seconds: f32, count: usize) -> &mut [f32] {
        let start = seconds_to_samples(start_seconds * self.time_scale);
        let end = start + count;
        if self.samples.len() < end {
            self.samples.resize(end, 0.0);
        }
        &mut self.samples[start..end]
    }
}

fn sweep_hertz(sweep: &FrequencySweep, progress: f32) -> f32 {
    sweep.from_hertz.lerp(sweep.to_hertz, progress)
}

/// Returns the spectrum of a sawtooth wave at `hertz`, shaped by one resonance for each formant.
fn harmonic_gains(hertz: f32, formants: [f32; 3]) -> [f32; SYLLABLE_HARMONICS] {
    std::array::from_fn(|index| {
        let number = (index + 1) as f32;
        let resonances = formants.iter().map(|formant| {
            let detuning = (hertz * number - formant) / FORMANT_HALF_WIDTH_HERTZ;
            1.0 / (1.0 + detuning.powi(2))
        });
        resonances.sum::<f32>() / number
    })
}

/// Returns the breath at the start of a syllable, which is noise round its second formant.
fn aspiration(syllable: &Syllable) -> NoiseBurst {
    NoiseBurst {
        start: syllable.start,
        length: 2.0 * ASPIRATION_HALF_LENGTH_SECONDS,
        attack: ASPIRATION_HALF_LENGTH_SECONDS / 3.0,
        band: FrequencySweep {
            from_hertz: syllable.formants[1],
            to_hertz: syllable.formants[1],
        },
        width: 0.4,
        grains: None,
        level: syllable.level * ASPIRATION_LEVEL,
    }
}

/// A gain that jumps at random moments and then decays, which turns smooth noise into a crackle.
struct Crackle {
    rng: Rng,
    /// What is left of the latest grain.
    grain_level: f32,
    gain: f32,
}

impl Crackle {
    fn new(seed: u64) -> Self {
        Self {
            rng: Rng::new(&[seed]),
            grain_level: 0.0,
            gain: 1.0,
        }
    }

    /// Advances by one sample, in which a new grain starts with probability `grain_chance`.
    fn advance(&mut self, grain_chance: f32) {
        if self.rng.chance(grain_chance.into()) {
            self.grain_level = self.rng.range_f32(0.6, 2.4);
        } else {
            self.grain_level *= 1.0 - 1.5 * grain_chance;
        }
        self.gain = self.gain.lerp(0.3 + self.grain_level, 0.1);
    }
}
