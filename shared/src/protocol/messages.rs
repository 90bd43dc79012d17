//! What goes on the stream after the greeting: commands up, events down.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{
    ChatMessage, HidingKind, KorokId, Player, PlayerId, RacePhase, WinRecord,
    codec::MalformedMessage, limits::MAX_DISTANCE_FROM_ORIGIN_METRES,
};
use crate::{time::Tick, world::Seed};

/// What a player can ask for, besides moving.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Start the race or vote to; for someone watching, enter it.
    Ready,
    /// Take back a vote.
    Unready,
    /// Enter or leave inspector mode.
    Fly(bool),
    /// Be told what is around this player instead of oneself. Not for someone who is racing.
    Follow(Option<PlayerId>),
    /// Call out.
    Shout,
    /// Say something to everyone.
    Say(ChatMessage),
    /// Point everyone to a place.
    Mark(DVec3),
    /// For the host: send a player or a bot away.
    Kick(PlayerId),
    /// For the host, between races: set how many extra koroks a player needs.
    Handicap(PlayerId, i8),
    /// For the host, between races: start the next in another world.
    Travel(Seed),
}

/// A change to the [`Scoreboard`](super::Scoreboard).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// Someone arrived.
    Joined(PlayerId, Player),
    /// Someone went.
    Left(PlayerId),
    /// Someone lost their connection, or is back.
    Away(PlayerId, bool),
    /// Someone is being sent away. [`Self::Left`] follows.
    Kicked(PlayerId),
    /// A bot gave up its colour to someone who wanted it.
    Recoloured(PlayerId, u8),
    /// Someone's handicap was set.
    Handicapped(PlayerId, i8),
    /// Someone, or else the server, said something.
    Said(Option<PlayerId>, ChatMessage),
    /// Someone pointed to a place.
    Marked(PlayerId, DVec3),
    /// The world is now that of this seed. Everyone is held still while they change over.
    Travelled(Seed),
    /// Someone wants the next race, or no longer does.
    Ready(PlayerId, bool),
    /// Someone who was watching entered the hunt.
    Entered(PlayerId),
    /// Someone called out.
    Shouted(PlayerId),
    /// The board's deadline changed.
    Deadline(Option<Tick>),
    /// The board's records changed.
    Records(Vec<WinRecord>),
    /// The next race starts here, and scores return to zero.
    Gathered(DVec2),
    /// The phase changed.
    Phase(RacePhase),
    /// A korok has come out, and the server is waiting to hear whether a rival touched it sooner.
    Found {
        /// Who is first so far.
        player: PlayerId,
        /// Which.
        korok: KorokId,
        /// Where it stood.
        position: DVec3,
    },
    /// Someone caught a korok.
    Caught {
        /// Who.
        player: PlayerId,
        /// Which.
        korok: KorokId,
        /// How it was hiding.
        kind: HidingKind,
        /// Whether the wind had been pointing the way.
        hinted: bool,
        /// Where it stood.
        position: DVec3,
        /// When.
        tick: Tick,
    },
}

impl Event {
    /// Rejects an event at a place where no terrain could be grown.
    pub fn validated(self) -> Result<Self, MalformedMessage> {
        let metres = match self {
            Self::Gathered(at) => at.length(),
            Self::Marked(_, at)
            | Self::Found { position: at, .. }
            | Self::Caught { position: at, .. } => at.length(),
            _ => 0.0,
        };
        (metres < MAX_DISTANCE_FROM_ORIGIN_METRES)
            .then_some(self)
            .ok_or(MalformedMessage)
    }
}
