//! Synthesises the sounds in `data/sounds.toml`.

use std::{f32::consts::TAU, sync::LazyLock};

use glam::FloatExt;
use korok_shared::{
    math::Dice,
    protocol::{KorokId, PlayerId, Warmth},
};
use serde::Deserialize;

use crate::{Whim, smoothstep};

/// Of every sound, in samples per second.
pub const SAMPLE_RATE: u32 = 44_100;
/// How far either side of a formant it still rings, in hertz. A small throat's are wide.
const FORMANT_WIDTH: f32 = 260.0;
const HARMONICS: u32 = 7;

static SOUNDS: LazyLock<Sounds> =
    LazyLock::new(|| crate::parse(include_str!("../data/sounds.toml")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sounds {
    giggle: Voice,
    rattle: Struck,
    chime: Struck,
    pulse: Struck,
    shout: Voice,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Voice {
    syllables: Vec<Syllable>,
    level: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Syllable {
    start: f32,
    length: f32,
    pitch: [f32; 2],
    vowel: [f32; 3],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Struck {
    notes: Vec<[f32; 2]>,
    partials: Vec<[f32; 2]>,
    decay: f32,
    level: f32,
}

/// The sounds.
#[derive(Clone, Copy, Debug)]
pub enum Sound {
    /// The catch of this korok, which has a voice of its own.
    Catch(KorokId),
    /// The call of this player, who has too.
    Shout(PlayerId),
    /// One beat of the sensor.
    Pulse(Warmth),
}

impl Sound {
    /// In mono.
    pub fn samples(self) -> Vec<f32> {
        let mut samples = Vec::new();
        let voice = |id: u32| Dice::new(&[id.into()]).within(0.82, 1.18);
        match self {
            Self::Catch(korok) => {
                SOUNDS.giggle.sing(&mut samples, voice(korok.0));
                SOUNDS.rattle.strike(&mut samples, voice(!korok.0));
                SOUNDS.chime.strike(&mut samples, 1.0);
            }
            Self::Shout(player) => SOUNDS.shout.sing(&mut samples, voice(player.0)),
            // A fifth higher for each level.
            Self::Pulse(warmth) => SOUNDS.pulse.strike(&mut samples, 1.5_f32.powi(warmth as i32)),
        }
        samples
    }
}

/// Adds a sound, given as a function of the seconds since its start.
fn mix(samples: &mut Vec<f32>, start: f32, length: f32, mut sound: impl FnMut(f32) -> f32) {
    let [start, length] = [start, length].map(|seconds| (seconds * SAMPLE_RATE as f32) as usize);
    samples.resize(samples.len().max(start + length), 0.0);
    for (index, sample) in samples.iter_mut().skip(start).take(length).enumerate() {
        *sample += sound(index as f32 / SAMPLE_RATE as f32);
    }
}

impl Voice {
    /// Sums the harmonics of the pitch, each as loud as the vowel's formants make it.
    fn sing(&self, samples: &mut Vec<f32>, transpose: f32) {
        for syllable in &self.syllables {
            let mut cycles = 0.0;
            mix(samples, syllable.start, syllable.length, |seconds| {
                let progress = seconds / syllable.length;
                let quaver = 1.0 + 0.03 * progress * (seconds * 13.0 * TAU).sin();
                let pitch = syllable.pitch[0].lerp(syllable.pitch[1], progress.sqrt());
                let pitch = pitch * quaver * transpose;
                cycles = (cycles + pitch / SAMPLE_RATE as f32) % 1.0;
                let harmonic = |number: f32| {
                    let ring = |formant: f32| ((pitch * number - formant) / FORMANT_WIDTH).powi(2);
                    let gain: f32 = syllable.vowel.iter().map(|&it| 1.0 / (1.0 + ring(it))).sum();
                    (cycles * number * TAU).sin() * gain / number
                };
                let envelope = smoothstep(0.0, 0.015, seconds) * smoothstep(1.0, 0.45, progress);
                (1..=HARMONICS).map(|it| harmonic(it as f32)).sum::<f32>() * envelope * self.level
            });
        }
    }
}

impl Struck {
    fn strike(&self, samples: &mut Vec<f32>, transpose: f32) {
        let length = 6.0 * self.decay;
        for &[start, pitch] in &self.notes {
            mix(samples, start, length, |seconds| {
                let partial = |&[ratio, level]: &[f32; 2]| {
                    (seconds * pitch * transpose * ratio * TAU).sin() * level
                };
                let fade =
                    (-seconds / self.decay).exp() * smoothstep(length, length / 2.0, seconds);
                let envelope = smoothstep(0.0, 0.002, seconds) * fade * self.level;
                self.partials.iter().map(partial).sum::<f32>() * envelope
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_audible_and_unlike_the_others_and_neither_clips_nor_clicks() {
        let voices = (0..4).flat_map(|id| [Sound::Catch(KorokId(id)), Sound::Shout(PlayerId(id))]);
        let mut heard = Vec::new();
        for sound in voices.chain([Warmth::Cold, Warmth::Warm, Warmth::Hot].map(Sound::Pulse)) {
            let samples = sound.samples();
            let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.1..0.95).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples[0].abs() < 1e-3 && samples[samples.len() - 1].abs() < 1e-3);
            assert!(!heard.contains(&samples));
            heard.push(samples);
        }
    }
}
