//! A catch of any kind, whichever of the two events carries it.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::puzzle::PuzzleKind;
use crate::{
    protocol::{
        clues::HidingKind,
        ids::{KorokId, PlayerId},
    },
    time::Tick,
};

/// A player has caught a korok.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catch {
    /// The player who scores.
    pub player: PlayerId,
    /// The korok that was caught.
    pub korok: KorokId,
    /// A second korok, which comes with the golden one if its player trails, and in a puzzle for two.
    pub companion: Option<KorokId>,
    /// Where the korok came from.
    pub source: KorokSource,
    /// Whether a hint had been pointing the way.
    pub hinted: bool,
    /// The position at which the korok stood.
    pub position: DVec3,
    /// The tick of the catch.
    pub tick: Tick,
}

/// Where a korok comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KorokSource {
    /// One of the classic hiding places.
    Hidden(HidingKind),
    /// A puzzle, a landmark or the golden beam.
    Puzzle(PuzzleKind),
    /// It was knocked loose from this player, who loses it.
    Loose(PlayerId),
}

impl KorokSource {
    /// The key under `catches_by_kind` in JSON output.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Hidden(kind) => kind.as_str(),
            Self::Puzzle(kind) => kind.as_str(),
            Self::Loose(_) => "stolen",
        }
    }
}

impl Catch {
    /// The koroks that the player gains.
    pub fn koroks(&self) -> impl Iterator<Item = KorokId> + use<> {
        self.companion.into_iter().chain([self.korok])
    }

    /// The player who loses the korok, if it was stolen.
    pub fn victim(&self) -> Option<PlayerId> {
        match self.source {
            KorokSource::Loose(owner) => Some(owner),
            KorokSource::Hidden(_) | KorokSource::Puzzle(_) => None,
        }
    }
}
