//! A look-ahead limiter, which keeps the mix from clipping however much plays at once.
//!
//! The sound is delayed by one block, so the gain is already down when a peak arrives.

use korok_assets::sound::{BLOCK_SECONDS, Ramp, SILENCE, StereoBlock};

/// The highest output, -1 dBFS. It leaves headroom for a device's resampling to overshoot.
pub(in crate::audio) const CEILING: f32 = 0.89;
/// How fast the gain returns to one after a peak.
const RELEASE_GAIN_PER_SECOND: f32 = 1.5;

pub(super) struct PeakLimiter {
    delayed: StereoBlock,
    gain: f32,
}

impl Default for PeakLimiter {
    fn default() -> Self {
        Self {
            delayed: SILENCE,
            gain: 1.0,
        }
    }
}

impl PeakLimiter {
    /// Takes a block, and returns the block before it with the gain applied.
    pub(super) fn process(&mut self, next: StereoBlock) -> StereoBlock {
        let frames = self.delayed.iter().chain(&next);
        let peak = frames
            .map(|frame| frame.abs().max_element())
            .fold(CEILING, f32::max);
        let released = self.gain + RELEASE_GAIN_PER_SECOND * BLOCK_SECONDS;
        let gain = Ramp(self.gain, released.min(CEILING / peak));
        self.gain = gain.end();

        let block = std::mem::replace(&mut self.delayed, next);
        std::array::from_fn(|frame| block[frame] * gain.at(frame))
    }
}
