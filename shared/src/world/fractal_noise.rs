//! Fractal noise: octaves of simplex noise, summed as fractional Brownian motion (fBm) or ridged.

use glam::DVec2;
use noise::{NoiseFn, Simplex};

use crate::math::{Rng, yaw_to_direction};

/// The ratio between the frequencies of successive octaves. It is not quite two, so that their
/// lattices never line up.
const LACUNARITY: f64 = 2.07;
/// Simplex noise repeats after this many cells of its lattice.
const SIMPLEX_PERIOD_CELLS: f64 = 256.0;
/// Rounds off the crests of ridged noise, which would otherwise be finer than the height map.
const RIDGE_BLUNTNESS: f64 = 0.004;

/// Smooth noise over the plane, with detail at several scales.
pub(super) struct FractalNoise {
    octaves: Vec<Octave>,
}

/// The parameters of a [`FractalNoise`].
pub(super) struct NoiseParams {
    /// The largest value that the noise can reach. For a height, this is in metres.
    pub amplitude: f64,
    /// The wavelength of the first, coarsest octave.
    pub wavelength_metres: f64,
    pub octaves: u32,
    /// The ratio between the amplitudes of successive octaves.
    pub persistence: f64,
}

/// One layer of simplex noise.
///
/// Simplex noise repeats, and is zero at its origin, so each octave has its own rotation and
/// offset.
struct Octave {
    simplex: Simplex,
    /// A complex number, whose angle is the rotation and whose length is the frequency.
    rotation_and_scale: DVec2,
    offset: DVec2,
    amplitude: f64,
}

impl FractalNoise {
    pub(super) fn new(params: &NoiseParams, rng: &mut Rng) -> Self {
        let mut octaves = Vec::new();
        let mut frequency = 1.0 / params.wavelength_metres;
        let mut amplitude = 1.0;
        for _ in 0..params.octaves {
            octaves.push(Octave {
                simplex: Simplex::new(rng.next_u64() as u32),
                rotation_and_scale: yaw_to_direction(rng.angle()) * frequency,
                offset: DVec2::new(rng.next_f64(), rng.next_f64()) * SIMPLEX_PERIOD_CELLS,
                amplitude,
            });
            frequency *= LACUNARITY;
            amplitude *= params.persistence;
        }
        let total_amplitude: f64 = octaves.iter().map(|octave| octave.amplitude).sum();
        for octave in &mut octaves {
            octave.amplitude *= params.amplitude / total_amplitude;
        }
        Self { octaves }
    }

    /// Samples rolling noise (fBm), which is centred on zero.
    pub(super) fn sample(&self, position: DVec2) -> f64 {
        self.octaves
            .iter()
            .map(|octave| octave.sample(position) * octave.amplitude)
            .sum()
    }

    /// Samples ridged noise, which is folded into crests and runs from zero upward.
    pub(super) fn sample_ridged(&self, position: DVec2) -> f64 {
        let ridge = |octave: &Octave| {
            let sample = octave.sample(position);
            let crest = 1.0 - (sample * sample + RIDGE_BLUNTNESS).sqrt();
            crest * crest * octave.amplitude
        };
        self.octaves.iter().map(ridge).sum()
    }
}

impl Octave {
    fn sample(&self, position: DVec2) -> f64 {
        let point = self.rotation_and_scale.rotate(position) + self.offset;
        self.simplex.get(point.to_array())
    }
}
