//! A state-variable filter, and the noise that is usually put through it.

use std::f32::consts::PI;

use korok_shared::math::Rng;

use super::SAMPLE_RATE;

/// Far too quiet to hear, but it keeps a filter that is fed silence from decaying into subnormal
/// numbers, which are many times slower to work with.
pub(super) const FLOOR: f32 = 1e-18;

/// Two integrators in a loop, stepped by the trapezoid rule. It stays stable while it is retuned.
#[derive(Clone, Copy, Default)]
pub struct StateVariableFilter {
    turn: f32,
    width: f32,
    scale: f32,
    band_state: f32,
    low_state: f32,
}

impl StateVariableFilter {
    /// The `width` at which a low pass is flattest.
    pub const FLAT: f32 = std::f32::consts::SQRT_2;

    /// Sets the corner or centre, and the width of the band as a share of that.
    pub fn tune(&mut self, hertz: f32, width: f32) {
        self.turn = (PI * (hertz / SAMPLE_RATE as f32).min(0.47)).tan();
        self.width = width;
        self.scale = 1.0 / (1.0 + self.turn * (self.turn + width));
    }

    /// Passes what is below the corner.
    #[inline]
    pub fn low_pass(&mut self, sample: f32) -> f32 {
        self.step(sample).1
    }

    /// Passes the band, at full strength in its middle.
    pub fn band_pass(&mut self, sample: f32) -> f32 {
        self.step(sample).0 * self.width
    }

    #[inline]
    fn step(&mut self, sample: f32) -> (f32, f32) {
        let band = (self.band_state + self.turn * (sample + FLOOR - self.low_state)) * self.scale;
        let low = self.low_state + self.turn * band;
        self.band_state = 2.0 * band - self.band_state + FLOOR;
        self.low_state = 2.0 * low - self.low_state;
        (band, low)
    }
}

/// A band of white noise.
pub(super) struct Noise {
    dice: Rng,
    filter: StateVariableFilter,
}

impl Noise {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            dice: Rng::new(&[seed]),
            filter: StateVariableFilter::default(),
        }
    }

    pub(super) fn tune(&mut self, hertz: f32, width: f32) {
        self.filter.tune(hertz, width);
    }

    pub(super) fn sample(&mut self) -> f32 {
        self.filter
            .band_pass(self.dice.next_u64() as i32 as f32 / i32::MAX as f32)
    }
}
