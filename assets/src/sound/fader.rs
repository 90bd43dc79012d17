//! Levels that move smoothly. A level that jumped would be heard as a click.

use super::{BLOCK_FRAMES, BLOCK_SECONDS};

/// A level that eases towards whatever is wanted of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fader(pub f32);

/// A level at the start and end of one block.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ramp(pub f32, pub f32);

impl Fader {
    /// Moves on by one block, at a pace that covers two thirds of the way in `seconds`.
    pub fn ease_towards(&mut self, wanted: f32, seconds: f32) -> Ramp {
        const NEAR_ENOUGH: f32 = 1e-4;
        let (from, gap) = (self.0, wanted - self.0);
        let share = if gap.abs() < NEAR_ENOUGH {
            1.0
        } else {
            (BLOCK_SECONDS / seconds).min(1.0)
        };
        self.0 += gap * share;
        Ramp(from, self.0)
    }
}

impl Ramp {
    /// The level at a sample of the block.
    #[inline]
    pub fn at(self, index: usize) -> f32 {
        self.0 + (self.1 - self.0) * (index as i32 + 1) as f32 / BLOCK_FRAMES as f32
    }

    /// Whether nothing would be heard.
    pub fn is_silent(self) -> bool {
        self.0 == 0.0 && self.1 == 0.0
    }
}
