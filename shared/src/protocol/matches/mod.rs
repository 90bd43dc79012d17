//! What a match adds to a single race: its settings, teams, hide-and-seek, cups and emotes.
//!
//! A match is the series of rounds that a group plays on one server. Like those of party rules,
//! these types are hidden from the public API, so that they can be exhaustive and still grow.

mod cup;
mod emote;
mod hide;
mod settings;
mod sides;

use std::collections::BTreeMap;

use glam::DVec3;
use serde::{Deserialize, Serialize};

pub use cup::{Cup, CupScore, Twist};
pub use emote::Emote;
pub use hide::{Disguise, DisguiseId, HEAD_START_TICKS, HideEvent, HiderStatus, arena_metres};
pub use settings::{MatchSettings, Setting};
pub use sides::{Sides, Team};

use super::{
    codec::MalformedMessage,
    ids::PlayerId,
    validation::{check_distance_from_origin, require},
};
use crate::{rules::ModeKind, time::Tick};

/// The state of a match that everyone sees, beside the scoreboard. It changes only by events.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MatchState {
    /// What the next round will be played by.
    pub settings: MatchSettings,
    /// The change of settings that each guest wants, on a server with no host.
    pub proposals: BTreeMap<PlayerId, Setting>,
    /// Who plays with whom.
    pub sides: Sides,
    /// The cup, from the start of its first round until the start of another.
    pub cup: Option<Cup>,
    /// The twist that each player wants for the cup's next round, as an index into its ballot.
    pub twist_votes: BTreeMap<PlayerId, u8>,
    /// How the last round ended, until the next begins.
    pub result: Option<RoundResult>,
}

/// Who won a round, in any mode.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoundResult {
    /// The teams and their counts as the round ended, with its mode.
    pub sides: Sides,
    /// The players who won, best first.
    pub winners: Vec<PlayerId>,
    /// Their team, in a mode that has teams.
    pub winning_team: Option<Team>,
}

/// What a player can ask of a match. A variant is encoded as its index.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MatchCommand {
    /// Changes a setting between rounds or, where there is no host, proposes to.
    Choose(Setting),
    /// Joins a team between rounds.
    PickTeam(Team),
    /// Votes for one of the twists on the cup's ballot.
    VoteForTwist(u8),
    /// Says one of a few fixed things to everyone.
    Emote(Emote),
}

/// Something that happens to a match. A variant is encoded as its index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MatchEvent {
    /// The whole state, which a newcomer is sent after their welcome.
    State(Box<MatchState>),
    /// A setting changed.
    Chosen(Setting),
    /// A guest wants a setting changed.
    Proposed(PlayerId, Setting),
    /// The teams or their goal changed.
    Sides(Sides),
    /// Rounds now start at this hour of the day.
    StartHour(f64),
    /// A hider was caught, and is now a seeker.
    HiderCaught {
        /// The player who scores. There is none if the hider left the arena.
        seeker: Option<PlayerId>,
        /// The player who was hiding.
        hider: PlayerId,
        /// Where they were.
        position: DVec3,
        /// When they were caught.
        tick: Tick,
    },
    /// Something that only some players of hide-and-seek are told.
    Hide(HideEvent),
    /// A gust gave a teammate a boost.
    Boosted {
        /// The player who made the gust.
        by: PlayerId,
        /// The player who was sped on.
        target: PlayerId,
    },
    /// The round is decided. Its results follow.
    Decided(RoundResult),
    /// These players now have so many wins. Results credit only the first in their standings.
    WinCounts(Vec<(PlayerId, u16)>),
    /// The cup changed, or there is none any more.
    Cup(Option<Cup>),
    /// A player voted for one of the twists on the cup's ballot.
    TwistVote(PlayerId, u8),
    /// A player used an emote.
    Emoted(PlayerId, Emote),
}

impl MatchState {
    /// Whether a spectator may enter the round that is under way. Only a single race allows that.
    pub fn is_open_to_latecomers(&self) -> bool {
        self.sides.mode == ModeKind::Race && self.cup.is_none()
    }
}

impl MatchEvent {
    /// Rejects an event that could not be drawn.
    pub(super) fn validate(&self) -> Result<(), MalformedMessage> {
        match self {
            Self::StartHour(hour) => require(hour.is_finite()),
            Self::HiderCaught { position, .. } => check_distance_from_origin(position.length()),
            Self::Hide(event) => event.validate(),
            _ => Ok(()),
        }
    }
}
