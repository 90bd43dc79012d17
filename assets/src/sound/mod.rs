//! Synthesis: the score, the effects and the weather, from `data/` to samples.
//!
//! Nothing is rendered ahead of time. Music and weather are made a block at a time as they are
//! heard, and each effect when it is wanted, so sound costs the game's start nothing.

mod band;
mod effect;
mod fader;
mod filter;
mod instrument;
mod recipe;
mod reverb;
mod score;
mod weather;

use std::f32::consts::FRAC_PI_4;

use glam::Vec2;

pub use band::{MusicLayer, MusicTrack, Sequencer};
pub use effect::{SoundEffect, Surface};
pub use fader::{Fader, Ramp};
pub use filter::StateVariableFilter;
pub use reverb::Reverb;
pub use weather::{AmbienceParams, AmbienceSynth};

/// Of every sound, in samples per second.
pub const SAMPLE_RATE: u32 = 44_100;
/// Samples that are made at a time. Notes start, and levels turn, only between blocks.
pub const BLOCK_FRAMES: usize = 128;
/// How long a block lasts.
pub const BLOCK_SECONDS: f32 = BLOCK_FRAMES as f32 / SAMPLE_RATE as f32;

/// A block of stereo sound: x is the left ear, and y the right.
pub type StereoBlock = [Vec2; BLOCK_FRAMES];
/// A block with nothing in it.
pub const SILENCE: StereoBlock = [Vec2::ZERO; BLOCK_FRAMES];

/// What each ear gets of a sound at `pan`, from -1 on the left to 1. The power is the same for all.
pub fn pan_gains(pan: f32) -> Vec2 {
    Vec2::from_angle((pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4)
}

fn samples_in(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

/// The amplitude of one frequency in some samples, for tests that listen.
#[doc(hidden)]
pub fn amplitude_at(hertz: f32, samples: &[f32]) -> f32 {
    let turn = std::f64::consts::TAU * f64::from(hertz) / f64::from(SAMPLE_RATE);
    let wound = samples.iter().enumerate().map(|(index, sample)| {
        let window = (std::f32::consts::PI * index as f32 / samples.len() as f32)
            .sin()
            .powi(2);
        glam::DVec2::from_angle(turn * index as f64).as_vec2() * sample * window
    });
    wound.sum::<Vec2>().length() * 4.0 / samples.len() as f32
}
