//! What party rules add to the protocol: gusts, stealing, beacons, puzzles and awards.
//!
//! These types are hidden from the public API, so that they can be exhaustive and still grow. All
//! of it travels on the reliable stream, since the released snapshot has no room for more.

mod award;
mod catch;
mod puzzle;
mod state;

use serde::{Deserialize, Serialize};

pub use award::{Award, AwardKind};
pub use catch::{Catch, KorokSource};
pub use puzzle::{Puzzle, PuzzleKind};
pub use state::{Beacon, BeaconKind, LooseKorok, PartyState};

use super::{
    codec::MalformedMessage,
    ids::{KorokId, PlayerId},
    validation::{check_distance_from_origin, require},
};
use crate::movement::Gust;

/// Something that happens only under party rules. A variant is encoded as its index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PartyEvent {
    /// The whole state, which a newcomer is sent after their welcome.
    State(Box<PartyState>),
    /// A player caught a korok in a way that the released `Event::Caught` has no kind for.
    Caught(Catch),
    /// Another player made a gust. Only those who are near are told.
    Gusted(PlayerId, Gust),
    /// A gust hit a player.
    Shoved {
        /// The player who made the gust.
        by: PlayerId,
        /// The player who was hit.
        target: PlayerId,
    },
    /// A player jumped over a gust.
    Dodged {
        /// The player who made the gust.
        by: PlayerId,
        /// The player who jumped.
        target: PlayerId,
    },
    /// A gust knocked a korok loose. It counts for its owner until someone else takes it.
    KnockedLoose(KorokId, LooseKorok),
    /// A loose korok is back with its owner.
    Returned(KorokId),
    /// A beacon shows everyone where a korok is.
    BeaconLit(KorokId, Beacon),
    /// A beacon went out, though no one caught its korok.
    BeaconOut(KorokId),
    /// A puzzle came into one player's range, or changed there.
    PuzzleSeen(Puzzle),
    /// A puzzle is no longer in one player's range.
    PuzzleGone(KorokId),
    /// The awards of the race that has just ended.
    Awards(Vec<Award>),
}

impl PartyEvent {
    /// Rejects an event that could not be drawn.
    pub(super) fn validate(&self) -> Result<(), MalformedMessage> {
        let positions = match self {
            Self::State(state) => state.positions(),
            Self::Caught(catch) => vec![catch.position],
            Self::Gusted(_, gust) => {
                require(gust.yaw.is_finite())?;
                vec![gust.origin]
            }
            Self::KnockedLoose(_, loose) => vec![loose.from, loose.to],
            Self::BeaconLit(_, beacon) => vec![beacon.position],
            Self::PuzzleSeen(puzzle) => {
                require(puzzle.points.len() == puzzle.kind.point_count())?;
                puzzle.points.clone()
            }
            Self::Shoved { .. }
            | Self::Dodged { .. }
            | Self::Returned(_)
            | Self::BeaconOut(_)
            | Self::PuzzleGone(_)
            | Self::Awards(_) => Vec::new(),
        };
        for position in positions {
            check_distance_from_origin(position.length())?;
        }
        Ok(())
    }
}
