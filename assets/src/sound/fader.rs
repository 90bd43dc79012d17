//! Parameter smoothing. A gain that jumped from one sample to the next would be heard as a click.

use super::{BLOCK_FRAMES, BLOCK_SECONDS};

/// A fader that is this near its target snaps to it, so that a fade out ends in true silence.
const SNAP_DISTANCE: f32 = 1e-4;

/// A value that follows its target exponentially, one block at a time: a one-pole smoother.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fader(pub f32);

impl Fader {
    /// Advances by one block, and returns the values to use across that block.
    ///
    /// The fader covers about two thirds of the way to `target` in `time_constant_seconds`.
    pub fn ease_towards(&mut self, target: f32, time_constant_seconds: f32) -> Ramp {
        let start = self.0;
        let gap = target - start;
        let fraction = if gap.abs() < SNAP_DISTANCE {
            1.0
        } else {
            (BLOCK_SECONDS / time_constant_seconds).min(1.0)
        };
        self.0 += gap * fraction;
        Ramp(start, self.0)
    }
}

/// A value that moves linearly across one block, from the first field to the second.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ramp(pub f32, pub f32);

impl Ramp {
    /// Returns the value at the start of the block.
    pub fn start(self) -> f32 {
        self.0
    }

    /// Returns the value at the end of the block.
    pub fn end(self) -> f32 {
        self.1
    }

    /// Returns the value at one frame of the block.
    #[inline]
    pub fn at(self, frame: usize) -> f32 {
        self.0 + (self.1 - self.0) * (frame as i32 + 1) as f32 / BLOCK_FRAMES as f32
    }

    /// Returns whether the value is zero throughout the block.
    pub fn is_silent(self) -> bool {
        self.0 == 0.0 && self.1 == 0.0
    }
}
