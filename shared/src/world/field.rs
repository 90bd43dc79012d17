//! Multi-octave simplex noise.

use glam::DVec2;
use noise::{NoiseFn, Simplex};

use crate::math::{Rng, yaw_to_direction};

/// Not quite two, so that the octaves' lattices never line up.
const LACUNARITY: f64 = 2.07;

/// The shape of a [`Field`].
pub(super) struct Octaves {
    /// The largest value that the field can reach; for a height field, in metres.
    pub max_height: f64,
    /// Of the first octave, in cycles per metre.
    pub frequency: f64,
    pub octaves: u32,
    /// How strong each octave is beside the one before.
    pub persistence: f64,
}

/// Smooth noise over the plane.
pub(super) struct Field {
    octaves: Vec<Octave>,
}

/// Simplex noise repeats every 256 cells and is zero at its origin, so each octave is turned and
/// shifted by its own amount.
struct Octave {
    noise: Simplex,
    turn_and_scale: DVec2,
    offset: DVec2,
    amplitude: f64,
}

impl Field {
    pub(super) fn new(shape: &Octaves, dice: &mut Rng) -> Self {
        let mut octaves = Vec::new();
        let (mut frequency, mut amplitude) = (shape.frequency, 1.0);
        for _ in 0..shape.octaves {
            octaves.push(Octave {
                noise: Simplex::new(dice.next_u64() as u32),
                turn_and_scale: yaw_to_direction(dice.angle()) * frequency,
                offset: DVec2::new(dice.next_f64(), dice.next_f64()) * 256.0,
                amplitude,
            });
            frequency *= LACUNARITY;
            amplitude *= shape.persistence;
        }
        let total: f64 = octaves.iter().map(|octave| octave.amplitude).sum();
        for octave in &mut octaves {
            octave.amplitude *= shape.max_height / total;
        }
        Self { octaves }
    }

    /// Rolling noise, centred on zero.
    pub(super) fn at(&self, at: DVec2) -> f64 {
        self.octaves
            .iter()
            .map(|octave| octave.sample(at) * octave.amplitude)
            .sum()
    }

    /// Noise folded into crests, from zero upward.
    pub(super) fn ridged_at(&self, at: DVec2) -> f64 {
        /// Rounds each crest off, or it would be a blade finer than the height map.
        const BLUNTNESS: f64 = 0.004;
        let crest = |octave: &Octave| {
            let sample = octave.sample(at);
            let nearness = 1.0 - (sample * sample + BLUNTNESS).sqrt();
            nearness * nearness * octave.amplitude
        };
        self.octaves.iter().map(crest).sum()
    }
}

impl Octave {
    fn sample(&self, at: DVec2) -> f64 {
        self.noise
            .get((self.turn_and_scale.rotate(at) + self.offset).to_array())
    }
}
