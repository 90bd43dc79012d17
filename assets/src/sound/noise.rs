//! Band-passed white noise, the source of breath, wind, surf and rustling.

use korok_shared::math::Rng;

use super::StateVariableFilter;

pub(super) struct BandNoise {
    rng: Rng,
    filter: StateVariableFilter,
}

impl BandNoise {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            rng: Rng::new(&[seed]),
            filter: StateVariableFilter::default(),
        }
    }

    /// Sets the centre of the band, and its width as a fraction of that.
    pub(super) fn tune(&mut self, hertz: f32, bandwidth: f32) {
        self.filter.tune(hertz, bandwidth);
    }

    pub(super) fn next_sample(&mut self) -> f32 {
        let white = self.rng.next_u64() as i32 as f32 / i32::MAX as f32;
        self.filter.band_pass(white)
    }
}
