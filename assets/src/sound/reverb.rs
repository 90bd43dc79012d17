//! A light reverb: two all-pass diffusers, then a feedback delay network (FDN) of four lines.

use glam::{Vec2, Vec4};

use super::{ANTI_DENORMAL, SAMPLE_RATE, StereoBlock};

/// The lengths of the network's delay lines. They are primes, so that their echoes never line up.
const DELAY_LINE_SAMPLES: [usize; 4] = [1637, 2063, 2591, 3169];
const DIFFUSER_SAMPLES: [usize; 2] = [241, 613];
const DIFFUSER_GAIN: f32 = 0.62;
/// How long the tail takes to fall by 60 dB.
const RT60_SECONDS: f32 = 1.9;
/// The coefficient of the one-pole low-pass in each line. Less makes the tail darker.
const DAMPING_COEFFICIENT: f32 = 0.45;

/// The one reverb that all of the game's sound is sent to.
pub struct Reverb {
    diffusers: [DelayLine; 2],
    delay_lines: [DelayLine; 4],
    /// The gain of one trip round each delay line.
    feedback_gains: Vec4,
    /// The state of each delay line's low-pass filter.
    damped: Vec4,
}

impl Default for Reverb {
    fn default() -> Self {
        let rt60_samples = RT60_SECONDS * SAMPLE_RATE as f32;
        let feedback_gain = |length: usize| 0.001_f32.powf(length as f32 / rt60_samples);
        Self {
            diffusers: DIFFUSER_SAMPLES.map(DelayLine::new),
            delay_lines: DELAY_LINE_SAMPLES.map(DelayLine::new),
            feedback_gains: DELAY_LINE_SAMPLES.map(feedback_gain).into(),
            damped: Vec4::ZERO,
        }
    }
}

impl Reverb {
    /// Feeds `send` to the reverb, and adds one block of the wet signal to `out`.
    pub fn process(&mut self, send: &StereoBlock, out: &mut StereoBlock) {
        for (send, out) in send.iter().zip(out) {
            let mono = send.element_sum() / 2.0 + ANTI_DENORMAL;
            let diffused = self.diffuse(mono);
            let echoes = self.step_network(diffused);
            *out += Vec2::new(echoes.x - echoes.z, echoes.y - echoes.w) / 2.0;
        }
    }

    /// Smears a sample in time with Schroeder all-pass filters.
    #[inline]
    fn diffuse(&mut self, mut sample: f32) -> f32 {
        for diffuser in &mut self.diffusers {
            let delayed = diffuser.oldest();
            let fed_back = sample + DIFFUSER_GAIN * delayed;
            diffuser.push(fed_back);
            sample = delayed - DIFFUSER_GAIN * fed_back;
        }
        sample
    }

    /// Advances the network by one sample, and returns the output of each delay line.
    #[inline]
    fn step_network(&mut self, input: f32) -> Vec4 {
        let echoes = Vec4::from(self.delay_lines.each_ref().map(DelayLine::oldest));
        let decayed = echoes * self.feedback_gains;
        self.damped = self.damped.lerp(decayed, DAMPING_COEFFICIENT);
        // A Householder reflection feeds every line into every other, and loses no energy.
        let feedback = self.damped - self.damped.element_sum() / 2.0 + input;
        for (line, sample) in self.delay_lines.iter_mut().zip(feedback.to_array()) {
            line.push(sample);
        }
        echoes
    }
}

/// A ring buffer that delays a signal by its length.
struct DelayLine {
    samples: Vec<f32>,
    cursor: usize,
}

impl DelayLine {
    fn new(length: usize) -> Self {
        Self {
            samples: vec![0.0; length],
            cursor: 0,
        }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.cursor]
    }

    /// Replaces the oldest sample.
    fn push(&mut self, sample: f32) {
        self.samples[self.cursor] = sample;
        self.cursor += 1;
        if self.cursor == self.samples.len() {
            self.cursor = 0;
        }
    }
}
