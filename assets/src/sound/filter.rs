//! A two-pole state-variable filter, with low-pass and band-pass outputs.

use std::f32::consts::{PI, SQRT_2};

use super::{ANTI_DENORMAL, SAMPLE_RATE};

/// The highest cutoff, as a fraction of the sample rate. The gain is infinite at one half.
const MAX_CUTOFF_FRACTION: f32 = 0.47;

/// A state-variable filter: two integrators in a feedback loop.
///
/// It integrates by the trapezoidal rule (a topology-preserving transform), so it stays stable
/// while its cutoff changes.
#[derive(Clone, Copy, Default)]
pub struct StateVariableFilter {
    /// The gain of each integrator, which is the prewarped cutoff.
    integrator_gain: f32,
    bandwidth: f32,
    /// The factor that solves the feedback loop without a sample of delay.
    feedback_scale: f32,
    band_state: f32,
    low_state: f32,
}

struct FilterOutputs {
    band: f32,
    low: f32,
}

impl StateVariableFilter {
    /// The bandwidth at which the low-pass response is flattest: a Butterworth filter.
    pub const FLAT: f32 = SQRT_2;

    /// Sets the cutoff or centre frequency, and the bandwidth as a fraction of it (1 / Q).
    pub fn tune(&mut self, hertz: f32, bandwidth: f32) {
        let gain = (PI * (hertz / SAMPLE_RATE as f32).min(MAX_CUTOFF_FRACTION)).tan();
        self.integrator_gain = gain;
        self.bandwidth = bandwidth;
        self.feedback_scale = 1.0 / (1.0 + gain * (gain + bandwidth));
    }

    /// Filters one sample, and returns what is below the cutoff.
    #[inline]
    pub fn low_pass(&mut self, sample: f32) -> f32 {
        self.step(sample).low
    }

    /// Filters one sample, and returns the band, with unity gain at its centre.
    pub fn band_pass(&mut self, sample: f32) -> f32 {
        self.step(sample).band * self.bandwidth
    }

    #[inline]
    fn step(&mut self, sample: f32) -> FilterOutputs {
        let input = sample + ANTI_DENORMAL - self.low_state;
        let band = (self.band_state + self.integrator_gain * input) * self.feedback_scale;
        let low = self.low_state + self.integrator_gain * band;
        self.band_state = 2.0 * band - self.band_state + ANTI_DENORMAL;
        self.low_state = 2.0 * low - self.low_state;
        FilterOutputs { band, low }
    }
}
