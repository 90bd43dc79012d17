//! The states of the character controller's state machine.

use serde::{Deserialize, Serialize};

/// The ways in which a body moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    /// The body is on the ground or a rock, whether still or running.
    Standing,
    /// The body is jumping or falling.
    Airborne,
    /// The body hangs from the leaf glider.
    Gliding,
    /// The body is afloat, or diving.
    Swimming,
    /// The body is shaking a bush or lifting a stone.
    Working,
    /// The body is in inspector mode, and flies through anything without gravity.
    Flying,
    /// The body is held still for the countdown.
    Frozen,
}

impl Stance {
    /// Every stance, in the order of the numbers that snapshots give them.
    pub(crate) const ALL: [Self; 7] = [
        Self::Standing,
        Self::Airborne,
        Self::Gliding,
        Self::Swimming,
        Self::Working,
        Self::Flying,
        Self::Frozen,
    ];
}
