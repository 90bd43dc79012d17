//! Keeps the mix from clipping, however much plays at once.
//!
//! The sound is held back by one block, so the level is already down when a peak arrives.

use korok_assets::sound::{BLOCK_SECONDS, Ramp, SILENCE, StereoBlock};

/// Leaves room for a device's resampling to overshoot.
pub(super) const CEILING: f32 = 0.89;
/// How much of full level is won back in a second.
const RECOVERY: f32 = 1.5;

pub(super) struct Limiter {
    held: StereoBlock,
    gain: f32,
}

impl Default for Limiter {
    fn default() -> Self {
        Self {
            held: SILENCE,
            gain: 1.0,
        }
    }
}

impl Limiter {
    /// Takes a block, and returns the one before it.
    pub(super) fn pass(&mut self, next: StereoBlock) -> StereoBlock {
        let both = self.held.iter().chain(&next);
        let peak = both.fold(CEILING, |peak, ears| peak.max(ears.abs().max_element()));
        let gain = Ramp(
            self.gain,
            (self.gain + RECOVERY * BLOCK_SECONDS).min(CEILING / peak),
        );
        self.gain = gain.1;
        let held = std::mem::replace(&mut self.held, next);
        std::array::from_fn(|index| held[index] * gain.at(index))
    }
}
