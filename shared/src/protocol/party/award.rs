//! Awards, which those who lost a race are given for what they did in it.

use serde::{Deserialize, Serialize};

use crate::protocol::ids::PlayerId;

/// One player's award.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Award {
    /// The player who is given it.
    pub player: PlayerId,
    /// What it is for.
    pub kind: AwardKind,
    /// How much of that they did, in the kind's own unit.
    pub amount: u32,
}

/// What an [`Award`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AwardKind {
    /// The number of koroks that the player stole.
    Thefts,
    /// The player's longest glide, in metres.
    LongestGlide,
    /// The player's shortest time from one catch, or the start, to the next, in seconds.
    QuickestFind,
    /// The number of gusts that hit the player.
    MostGusted,
    /// The player's top speed, in metres per second.
    TopSpeed,
    /// The number of gusts that the player jumped over.
    Dodges,
    /// The distance that the player covered, in metres.
    Distance,
}

impl AwardKind {
    /// Every kind, in the order in which they are given out.
    pub const ALL: [Self; 7] = [
        Self::Thefts,
        Self::LongestGlide,
        Self::QuickestFind,
        Self::MostGusted,
        Self::TopSpeed,
        Self::Dodges,
        Self::Distance,
    ];
}
