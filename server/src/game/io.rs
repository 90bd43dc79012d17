//! Everything that can happen to a game, and everything that comes out of one.

use korok_shared::{
    protocol::{
        ChatMessage, Command, Event, InputPacket, PlayerId, PlayerName, PlayerRole, WinRecord,
    },
    world::Seed,
};

pub(crate) enum GameInput {
    /// One sixtieth of a second has passed.
    Tick,
    /// A player arrives, under an id that no one has had before.
    Join(PlayerId, NewPlayer),
    /// A player has lost their connection, or has a new one.
    ConnectionChanged {
        player: PlayerId,
        is_connected: bool,
    },
    /// A player has gone for good.
    Leave(PlayerId),
    /// A player's movement inputs have arrived. The measured round trip limits lag compensation.
    Movement {
        player: PlayerId,
        packet: InputPacket,
        round_trip_ticks: u64,
    },
    /// A player asks for something, which the game may refuse.
    Command(PlayerId, Command),
    /// The server removes a player or a bot.
    Kick(PlayerId),
    /// The server says something to everyone.
    Say(ChatMessage),
    /// The server starts the countdown, whoever is ready.
    StartRace,
    /// The server changes the world: now, or for the next race if one is under way.
    ChangeWorld(Seed),
    /// The all-time records have been read or have changed.
    SetRecords(Vec<WinRecord>),
    /// The result that is being held back may be told.
    AnnounceResult,
}

#[derive(Debug, PartialEq)]
pub(crate) enum GameOutput {
    /// An event for everyone.
    Event(Event),
    /// An event for these players alone. It changes nothing that is shared.
    EventFor(Vec<PlayerId>, Event),
    /// A message from the server to one player.
    Notice(PlayerId, ChatMessage),
}

/// A player as they ask to join. Their name and colour are changed if someone has them already.
pub(crate) struct NewPlayer {
    pub name: PlayerName,
    pub colour: Option<u8>,
    pub role: PlayerRole,
    /// The wins and handicap that they had when they last left.
    pub wins: u16,
    pub handicap: i8,
    /// The id that they had then, under which a cup may have their score.
    pub earlier_id: Option<PlayerId>,
}

impl NewPlayer {
    /// A player with no history, whose name and colour the game chooses.
    pub(crate) fn anonymous(role: PlayerRole) -> Self {
        Self {
            name: PlayerName::default(),
            colour: None,
            role,
            wins: 0,
            handicap: 0,
            earlier_id: None,
        }
    }
}
