//! Additive synthesis of one note: a sum of sine partials and breath noise, under an envelope.
//!
//! Each partial is a phasor, a point that circles the origin. A sample then costs one complex
//! multiplication and no trigonometry, and the partial decays by spiralling inwards.

use std::f32::consts::TAU;

use super::{
    BLOCK_FRAMES, BLOCK_SECONDS, Ramp, SAMPLE_RATE, instrument::Instrument, noise::BandNoise,
};
use crate::smoothstep;

/// Eight partials are computed side by side, in SIMD registers.
const MAX_PARTIALS: usize = 8;
/// Higher partials are left out, because they would alias.
const MAX_PARTIAL_HERTZ: f32 = 0.45 * SAMPLE_RATE as f32;
/// A partial that has decayed below this is set to zero, before it becomes denormal.
const INAUDIBLE_AMPLITUDE: f32 = 1e-5;
/// The age of a held note at which its vibrato begins.
const VIBRATO_DELAY_SECONDS: f32 = 0.1;
/// The age of a held note at which its vibrato reaches its full depth.
const VIBRATO_FULL_SECONDS: f32 = 0.55;
/// The time constant with which a bent note falls to its pitch.
const PITCH_BEND_SECONDS: f32 = 0.025;
const BREATH_BANDWIDTH: f32 = 0.3;

/// One note that is sounding on an instrument.
pub(super) struct AdditiveVoice {
    pub instrument: &'static Instrument,
    hertz: f32,
    /// How long the note is held before its release begins.
    held_seconds: f32,
    velocity: f32,
    age_seconds: f32,
    phasors: ComplexLanes,
    breath: BandNoise,
}

/// One complex number for each partial, as a struct of arrays so that loops over it vectorise.
#[derive(Clone, Copy, Default)]
struct ComplexLanes {
    real: [f32; MAX_PARTIALS],
    imaginary: [f32; MAX_PARTIALS],
}

impl AdditiveVoice {
    /// Starts a note. `velocity` is how hard it is played, and multiplies the instrument's level.
    pub(super) fn new(
        instrument: &'static Instrument,
        hertz: f32,
        held_seconds: f32,
        velocity: f32,
    ) -> Self {
        let mut phasors = ComplexLanes::default();
        for (amplitude, partial) in phasors.real.iter_mut().zip(&instrument.partials) {
            if hertz * partial.ratio < MAX_PARTIAL_HERTZ {
                *amplitude = partial.level;
            }
        }
        let mut breath = BandNoise::new(u64::from(hertz.to_bits() ^ velocity.to_bits()));
        breath.tune(2.0 * hertz, BREATH_BANDWIDTH);
        Self {
            instrument,
            hertz,
            held_seconds,
            velocity,
            age_seconds: 0.0,
            phasors,
            breath,
        }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.age_seconds > self.held_seconds + self.instrument.release_seconds
    }

    /// Synthesises the next block, in mono.
    pub(super) fn next_block(&mut self) -> [f32; BLOCK_FRAMES] {
        let rotations = self.rotations_per_sample();
        let start = self.age_seconds;
        let end = start + BLOCK_SECONDS;
        let envelope = Ramp(self.envelope(start), self.envelope(end));
        let breath_level = Ramp(self.breath_level(start), self.breath_level(end));
        self.age_seconds = end;

        // A local copy can stay in registers for the whole loop.
        let mut phasors = self.phasors;
        let mut block = [0.0; BLOCK_FRAMES];
        for (frame, sample) in block.iter_mut().enumerate() {
            phasors.multiply(&rotations);
            let breath = if breath_level.is_silent() {
                0.0
            } else {
                self.breath.next_sample() * breath_level.at(frame)
            };
            *sample = (phasors.imaginary.iter().sum::<f32>() + breath) * envelope.at(frame);
        }
        phasors.zero_inaudible();
        self.phasors = phasors;
        block
    }

    /// Returns the factors that turn and decay each phasor by one sample.
    fn rotations_per_sample(&self) -> ComplexLanes {
        let hertz = self.modulated_hertz();
        let mut rotations = ComplexLanes::default();
        let partials = self.instrument.partials.iter().take(MAX_PARTIALS);
        for (lane, partial) in partials.enumerate() {
            let decay_per_second = self.instrument.decay_per_second(partial.ratio);
            let decay = (-decay_per_second / SAMPLE_RATE as f32).exp();
            let (sin, cos) = (hertz * partial.ratio * TAU / SAMPLE_RATE as f32).sin_cos();
            rotations.real[lane] = cos * decay;
            rotations.imaginary[lane] = sin * decay;
        }
        rotations
    }

    /// Returns the note's present frequency, with vibrato and pitch bend.
    fn modulated_hertz(&self) -> f32 {
        let instrument = self.instrument;
        let age = self.age_seconds;
        let onset = smoothstep(VIBRATO_DELAY_SECONDS, VIBRATO_FULL_SECONDS, age);
        let oscillation = (age * instrument.vibrato.hertz * TAU).sin();
        let vibrato = instrument.vibrato.depth * onset * oscillation;
        let bend = instrument.pitch_bend * (-age / PITCH_BEND_SECONDS).exp();
        self.hertz * (1.0 + vibrato + bend)
    }

    /// Returns the gain of the attack and release envelope. The phasors carry the decay.
    fn envelope(&self, age_seconds: f32) -> f32 {
        let instrument = self.instrument;
        let end_seconds = self.held_seconds + instrument.release_seconds;
        let attack = smoothstep(0.0, instrument.attack_seconds, age_seconds);
        let release = smoothstep(end_seconds, self.held_seconds, age_seconds);
        attack * release * instrument.level * self.velocity
    }

    /// The breath noise decays at the same rate as the fundamental.
    fn breath_level(&self, age_seconds: f32) -> f32 {
        self.instrument.breath * (-self.instrument.decay_per_second(1.0) * age_seconds).exp()
    }
}

impl ComplexLanes {
    #[inline]
    fn multiply(&mut self, other: &Self) {
        for lane in 0..MAX_PARTIALS {
            let real = self.real[lane];
            let imaginary = self.imaginary[lane];
            self.real[lane] = real * other.real[lane] - imaginary * other.imaginary[lane];
            self.imaginary[lane] = real * other.imaginary[lane] + imaginary * other.real[lane];
        }
    }

    #[inline]
    fn zero_inaudible(&mut self) {
        for (real, imaginary) in self.real.iter_mut().zip(&mut self.imaginary) {
            if real.abs() + imaginary.abs() < INAUDIBLE_AMPLITUDE {
                *real = 0.0;
                *imaginary = 0.0;
            }
        }
    }
}
