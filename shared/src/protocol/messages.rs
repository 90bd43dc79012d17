//! The messages that follow the greeting on the reliable stream: commands and events.
//!
//! A variant is encoded as its index, so new variants go at the end.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{
    chat::ChatMessage,
    clues::HidingKind,
    codec::MalformedMessage,
    ids::{KorokId, PlayerId},
    matches::{MatchCommand, MatchEvent},
    name::PlayerName,
    net_route::NetRouteReport,
    outfit::Outfit,
    party::PartyEvent,
    phase::RacePhase,
    player::{Player, WinRecord},
    validation::{check_distance_from_origin, require},
};
use crate::{climate::Season, rules::Rules, time::Tick, world::Seed};

/// What a player can ask for, besides moving.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Starts the race, or votes to. From a spectator, it asks to enter the hunt.
    Ready,
    /// Takes back a vote.
    Unready,
    /// Enters or leaves inspector mode.
    Fly(bool),
    /// Asks for snapshots of what is around another player. A player who is racing may not.
    Follow(Option<PlayerId>),
    /// Makes the player's hunter call out.
    Shout,
    /// Sends a chat message to everyone.
    Say(ChatMessage),
    /// Marks a position for everyone to see.
    Mark(DVec3),
    /// Removes a player or a bot. Only the host may send it.
    Kick(PlayerId),
    /// Sets how many extra koroks a player needs. Only the host may send it, between races.
    Handicap(PlayerId, i8),
    /// Moves the next race to another world. Only the host may send it, between races.
    Travel(Seed),
    /// Asks for another name. A player who is racing may not.
    Rename(PlayerName),
    /// Asks for an outfit and a colour. The colour stays in a race, or if another person has it.
    Dress(Outfit, u8),
    /// Asks for something that concerns the match.
    #[doc(hidden)]
    Match(MatchCommand),
}

/// Something that has happened in the game. Most events change the
/// [`Scoreboard`](super::Scoreboard).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A player joined.
    Joined(PlayerId, Player),
    /// A player left.
    Left(PlayerId),
    /// A player lost their connection (`true`), or is back (`false`).
    Away(PlayerId, bool),
    /// A player is being removed. [`Self::Left`] follows.
    Kicked(PlayerId),
    /// A player chose this colour, or a bot took it because a player wanted its old one.
    Recoloured(PlayerId, u8),
    /// A player's handicap was set.
    Handicapped(PlayerId, i8),
    /// A player sent a chat message, or the server did if there is no id.
    Said(Option<PlayerId>, ChatMessage),
    /// A player marked a position.
    Marked(PlayerId, DVec3),
    /// The world is now that of this seed. Everyone is held still while they change over.
    Travelled(Seed),
    /// A player wants the next race to start (`true`), or no longer does (`false`).
    Ready(PlayerId, bool),
    /// A spectator entered the hunt.
    Entered(PlayerId),
    /// A player called out.
    Shouted(PlayerId),
    /// The scoreboard's deadline changed.
    Deadline(Option<Tick>),
    /// The scoreboard's records changed.
    Records(Vec<WinRecord>),
    /// The next race starts at this clearing, and scores return to zero.
    Gathered(DVec2),
    /// The phase changed.
    Phase(RacePhase),
    /// A korok has come out, and the server is waiting to hear if an opponent touched it sooner.
    Found {
        /// The player whose touch is the earliest so far.
        player: PlayerId,
        /// The korok that came out.
        korok: KorokId,
        /// The position at which the korok stood.
        position: DVec3,
    },
    /// A player caught a korok in one of the classic hiding places.
    Caught {
        /// The player who scores.
        player: PlayerId,
        /// The korok that was caught.
        korok: KorokId,
        /// The kind of hiding place that the korok had.
        kind: HidingKind,
        /// Whether a hint had been pointing the way.
        hinted: bool,
        /// The position at which the korok stood.
        position: DVec3,
        /// The tick of the catch.
        tick: Tick,
    },
    /// The game is now played by these rules.
    Rules(Rules),
    /// A player has a new name.
    Renamed(PlayerId, PlayerName),
    /// These players' routes or round trips have changed.
    NetRoutes(Vec<(PlayerId, NetRouteReport)>),
    /// Every world now has this season, in place of its seed's.
    SeasonChosen(Season),
    /// These players wear these outfits, in place of those of their colours.
    Dressed(Vec<(PlayerId, Outfit)>),
    /// Something happened that only party rules have.
    #[doc(hidden)]
    Party(PartyEvent),
    /// Something happened to the match.
    #[doc(hidden)]
    Match(MatchEvent),
}

impl Event {
    /// Rejects an event with unusable rules, or a position at which no terrain could be generated.
    pub fn validated(self) -> Result<Self, MalformedMessage> {
        match &self {
            Self::Gathered(clearing) => check_distance_from_origin(clearing.length())?,
            Self::Marked(_, position)
            | Self::Found { position, .. }
            | Self::Caught { position, .. } => check_distance_from_origin(position.length())?,
            Self::Rules(rules) => require(rules.validate().is_ok())?,
            Self::Party(event) => event.validate()?,
            Self::Match(event) => event.validate()?,
            _ => {}
        }
        Ok(self)
    }
}
