//! Cooks one effect of `data/sounds.toml`, whose head explains the layers, into samples.

use std::f32::consts::{PI, TAU};

use glam::FloatExt;
use korok_shared::math::Rng;
use serde::Deserialize;

use super::{
    SAMPLE_RATE,
    filter::Noise,
    instrument::{INSTRUMENTS, Tone},
    samples_in,
};
use crate::{Whim, smoothstep};

/// How far either side of a formant it still rings, in hertz. A small throat's are wide.
const FORMANT_WIDTH: f32 = 260.0;
const HARMONICS: usize = 7;
/// Samples between two retunings of a voice's formants, or of a band of noise.
const RETUNE_SAMPLES: usize = 16;
/// The breath before each syllable, which makes it a "ha" and not an "a".
const ASPIRATION: (f32, f32) = (0.03, 0.3);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Recipe {
    pub metres: f64,
    pub caption: Option<String>,
    vary: f32,
    voice: Vec<Syllable>,
    struck: Vec<Struck>,
    noise: Vec<Hiss>,
    whistle: Whistle,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Syllable {
    start: f32,
    length: f32,
    pitch: [f32; 2],
    vowel: [f32; 3],
    level: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Struck {
    on: String,
    notes: Vec<[f32; 2]>,
    level: f32,
    #[serde(default)]
    in_tune: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Hiss {
    start: f32,
    length: f32,
    attack: f32,
    band: [f32; 2],
    width: f32,
    grains: Option<f32>,
    level: f32,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Whistle {
    notes: Vec<[f32; 4]>,
    level: f32,
}

/// One rendering of a recipe.
struct Take {
    samples: Vec<f32>,
    /// What its pitches and its times are multiplied by.
    pitch: f32,
    pace: f32,
    dice: Rng,
}

impl Recipe {
    /// The same dice give the same take. `transpose` multiplies every pitch.
    pub(super) fn cook(&self, mut dice: Rng, transpose: f32) -> Vec<f32> {
        let [pitch, pace] = [(); 2].map(|()| 1.0 + dice.within(-self.vary, self.vary));
        let mut take = Take {
            samples: Vec::new(),
            pitch: pitch * transpose,
            pace,
            dice,
        };
        self.voice.iter().for_each(|syllable| take.sing(syllable));
        self.struck.iter().for_each(|struck| take.strike(struck));
        self.noise.iter().for_each(|hiss| take.hiss(hiss));
        self.whistle
            .notes
            .iter()
            .for_each(|note| take.whistle(*note, self.whistle.level));
        take.samples
    }
}

impl Take {
    /// The stretch of samples that a layer is to be added to.
    fn room(&mut self, start: f32, count: usize) -> &mut [f32] {
        let start = samples_in(start * self.pace);
        self.samples
            .resize(self.samples.len().max(start + count), 0.0);
        &mut self.samples[start..start + count]
    }

    /// Adds a layer, given as a function of the sample's index and its progress from 0 to 1.
    fn add(&mut self, start: f32, length: f32, mut layer: impl FnMut(usize, f32) -> f32) {
        let count = samples_in(length * self.pace);
        for (index, sample) in self.room(start, count).iter_mut().enumerate() {
            *sample += layer(index, index as f32 / count as f32);
        }
    }

    /// Sums the harmonics of the pitch, each as loud as the vowel's formants make it.
    fn sing(&mut self, syllable: &Syllable) {
        let &Syllable {
            start,
            length,
            pitch: [from, to],
            vowel,
            level,
        } = syllable;
        let transpose = self.pitch * self.dice.within(0.97, 1.03);
        let (mut cycles, mut gains) = (0.0, [0.0; HARMONICS]);
        self.add(start, length, |index, progress| {
            let quaver = 1.0 + 0.03 * progress * (progress * length * 13.0 * TAU).sin();
            let pitch = from.lerp(to, progress.sqrt()) * quaver * transpose;
            if index.is_multiple_of(RETUNE_SAMPLES) {
                gains = std::array::from_fn(|harmonic| {
                    let number = (harmonic + 1) as f32;
                    let ring = |formant: f32| ((pitch * number - formant) / FORMANT_WIDTH).powi(2);
                    vowel.iter().map(|&it| 1.0 / (1.0 + ring(it))).sum::<f32>() / number
                });
            }
            cycles = (cycles + pitch / SAMPLE_RATE as f32) % 1.0;
            let waves = (1..)
                .zip(gains)
                .map(|(it, gain)| (cycles * it as f32 * TAU).sin() * gain);
            let envelope =
                smoothstep(0.0, 0.03, progress * length) * smoothstep(1.0, 0.45, progress);
            waves.sum::<f32>() * envelope * level
        });
        let ((attack, share), band) = (ASPIRATION, [vowel[1]; 2]);
        let (length, level) = (2.0 * attack, level * share);
        self.hiss(&Hiss {
            start,
            length,
            attack: attack / 3.0,
            band,
            width: 0.4,
            grains: None,
            level,
        });
    }

    fn strike(&mut self, struck: &Struck) {
        let pitch = if struck.in_tune { 1.0 } else { self.pitch };
        for &[start, hertz] in &struck.notes {
            let mut tone = Tone::new(&INSTRUMENTS[&struck.on], hertz * pitch, 0.0, struck.level);
            let blocks = std::iter::from_fn(|| (!tone.is_over()).then(|| tone.next_block()));
            let rung: Vec<_> = blocks.flatten().collect();
            self.room(start, rung.len())
                .iter_mut()
                .zip(rung)
                .for_each(|(sum, it)| *sum += it);
        }
    }

    fn hiss(&mut self, hiss: &Hiss) {
        let &Hiss {
            start,
            length,
            attack,
            band: [from, to],
            width,
            grains,
            level,
        } = hiss;
        let (mut noise, mut dice) = (
            Noise::new(self.dice.next_u64()),
            Rng::new(&[self.dice.next_u64()]),
        );
        let (pitch, peak, mut grain) = (self.pitch, attack / length, 0.0_f32);
        let grains_per_sample = grains.map(|grains| grains / SAMPLE_RATE as f32);
        let mut crackle = 1.0;
        self.add(start, length, |index, progress| {
            if index.is_multiple_of(RETUNE_SAMPLES) {
                noise.tune(from.lerp(to, progress) * pitch, width);
            }
            if let Some(chance) = grains_per_sample {
                let is_struck = dice.chance(chance.into());
                grain = if is_struck {
                    dice.within(0.6, 2.4)
                } else {
                    grain * (1.0 - 1.5 * chance)
                };
                crackle = crackle.lerp(0.3 + grain, 0.1);
            }
            let fall = ((1.0 - progress) / (1.0 - peak)).min(1.0).powi(2);
            // A narrow or low band has less of the noise in it, which the 2 makes up for in part.
            2.0 * noise.sample() * crackle * smoothstep(0.0, peak, progress) * fall * level
        });
    }

    fn whistle(&mut self, [start, length, from, to]: [f32; 4], level: f32) {
        let (pitch, mut cycles) = (self.pitch, 0.0);
        self.add(start, length, |_, progress| {
            cycles = (cycles + from.lerp(to, progress) * pitch / SAMPLE_RATE as f32) % 1.0;
            (cycles * TAU).sin() * (progress.sqrt() * PI).sin().powi(2) * level
        });
    }
}
