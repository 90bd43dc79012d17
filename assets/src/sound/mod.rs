//! Audio synthesis: music, sound effects and ambience, from the files in `data/` to samples.
//!
//! Nothing is rendered ahead of time, so sound adds nothing to the game's start-up. Music and
//! ambience are synthesised a block at a time as they play, and each effect when it is requested.
//!
//! | Sound | Data | Synthesis |
//! | --- | --- | --- |
//! | Music | `score`, `notation`, `instrument` | `sequencer`, `additive` |
//! | Effects | `effect`, `patch` | `one_shot` |
//! | Ambience | | `ambience` |

mod additive;
mod ambience;
mod effect;
mod fader;
mod filter;
mod instrument;
mod noise;
mod notation;
mod one_shot;
mod patch;
mod reverb;
mod score;
mod sequencer;

use std::{
    f32::consts::{FRAC_PI_4, PI},
    f64::consts::TAU,
};

use glam::{DVec2, Vec2};

pub use ambience::{AmbienceParams, AmbienceSynth, FallingWater};
pub use effect::{SoundEffect, Surface};
pub use fader::{Fader, Ramp};
pub use filter::StateVariableFilter;
pub use reverb::Reverb;
pub use score::{MusicLayer, MusicTrack};
pub use sequencer::Sequencer;

pub use crate::compat::sound::*;

/// The sample rate of all of the game's sound, in hertz.
pub const SAMPLE_RATE: u32 = 44_100;
/// The number of frames that are processed at a time. A frame is one sample for each channel.
///
/// Notes start, and parameters take new targets, only between blocks.
pub const BLOCK_FRAMES: usize = 128;
/// The duration of one block.
pub const BLOCK_SECONDS: f32 = BLOCK_FRAMES as f32 / SAMPLE_RATE as f32;

/// One block of stereo frames, in which `x` is the left channel and `y` is the right.
pub type StereoBlock = [Vec2; BLOCK_FRAMES];
/// A block of silence.
pub const SILENCE: StereoBlock = [Vec2::ZERO; BLOCK_FRAMES];

/// An inaudible offset that keeps a feedback loop, when it is fed silence, from decaying into
/// denormal (subnormal) numbers, which are many times slower to compute with.
const ANTI_DENORMAL: f32 = 1e-18;

/// Returns the left and right gains for constant-power panning. `pan` runs from -1 (left) to 1.
pub fn pan_gains(pan: f32) -> Vec2 {
    Vec2::from_angle((pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4)
}

fn seconds_to_samples(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

/// Measures the amplitude of one frequency, for tests: a single DFT bin under a Hann window.
#[doc(hidden)]
pub fn amplitude_at(hertz: f32, samples: &[f32]) -> f32 {
    let radians_per_sample = TAU * f64::from(hertz) / f64::from(SAMPLE_RATE);
    let mut sum = Vec2::ZERO;
    for (index, sample) in samples.iter().enumerate() {
        let window = (PI * index as f32 / samples.len() as f32).sin().powi(2);
        let phasor = DVec2::from_angle(radians_per_sample * index as f64).as_vec2();
        sum += phasor * sample * window;
    }
    sum.length() * 4.0 / samples.len() as f32
}
