//! When the server corrects a prediction, the body moves at once. Drawn as it is, the player and
//! the camera would jump.
//!
//! The remedy is **error smoothing**: the jump is kept as an offset that only the picture has, and
//! that decays exponentially. The simulation always carries on from the corrected position.

use glam::DVec3;

/// The share of the offset that is left one step later.
const OFFSET_KEPT_PER_STEP: f64 = 0.88;

/// Hides corrections by drawing the player away from their true position for a moment.
#[derive(Default)]
pub(super) struct ErrorSmoother {
    /// The position at which the player is drawn, minus their true position.
    offset: DVec3,
}

impl ErrorSmoother {
    /// Absorbs a correction, so that the drawn position stays where it was.
    pub(super) fn absorb(&mut self, predicted: DVec3, corrected: DVec3) {
        self.offset += predicted - corrected;
    }

    /// Shrinks the offset by one step's worth.
    pub(super) fn decay(&mut self) {
        self.offset *= OFFSET_KEPT_PER_STEP;
    }

    /// Where to draw a player whose true position is `position`.
    pub(super) fn smoothed(&self, position: DVec3) -> DVec3 {
        position + self.offset
    }
}
