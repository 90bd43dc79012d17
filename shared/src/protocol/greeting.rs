//! How a connection begins.
//!
//! [`Hello`] and [`ServerStatus`] never change shape, so that any two versions can tell each other in
//! words why they cannot play.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    GAME_VERSION, MovementEpoch, PROTOCOL_VERSION, PlayerId, PlayerName, Scoreboard, codec,
};
use crate::{
    movement::Body,
    time::Tick,
    world::{Seed, terrain_hash},
};

/// A client's first message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    /// The client's [`PROTOCOL_VERSION`].
    pub protocol: u32,
    /// The client's [`GAME_VERSION`].
    pub version: String,
    /// What it wants.
    pub intent: HelloIntent,
}

/// Why a client has come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HelloIntent {
    /// To get a [`ServerStatus`], whatever its version.
    Status,
    /// To play. The bytes are a [`JoinRequest`], to be decoded only once the protocols match.
    Join(Vec<u8>),
}

impl Hello {
    /// Asks for the server's status.
    pub fn status() -> Self {
        Self {
            protocol: PROTOCOL_VERSION,
            version: GAME_VERSION.into(),
            intent: HelloIntent::Status,
        }
    }

    /// Asks to play.
    pub fn join(join: &JoinRequest) -> Self {
        Self {
            intent: HelloIntent::Join(codec::encode(join)),
            ..Self::status()
        }
    }
}

/// Who a player is to one server. It is a secret: whoever has it can take their place.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlayerToken(pub [u8; 32]);

impl PlayerToken {
    /// What may be stored of it: it tells players apart, and lets no one pose as them.
    pub fn public_id(&self) -> String {
        hex::encode(&ring::digest::digest(&ring::digest::SHA256, &self.0).as_ref()[..16])
    }
}

impl fmt::Debug for PlayerToken {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("PlayerToken(..)")
    }
}

/// A request to play.
#[derive(Clone, Serialize, Deserialize)]
pub struct JoinRequest {
    /// Who is asking.
    pub token: PlayerToken,
    /// The name they would like. An empty one is made up for them.
    pub name: PlayerName,
    /// The colour they would like, if they mind.
    pub colour: Option<u8>,
    /// Empty if they have none.
    pub password: String,
    /// The client's [`terrain_hash`].
    pub terrain_hash: u64,
}

impl JoinRequest {
    /// A request from this build of the game.
    pub fn new(token: PlayerToken, name: PlayerName, password: String) -> Self {
        Self {
            token,
            name,
            colour: None,
            password,
            terrain_hash: terrain_hash(),
        }
    }
}

/// The answer to a [`JoinRequest`] that is let in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    /// The new player.
    pub you: PlayerId,
    /// The world.
    pub seed: Seed,
    /// The race so far. Events keep it current.
    pub board: Scoreboard,
    /// The time.
    pub tick: Tick,
    /// A new one, of which no step has been taken.
    pub epoch: MovementEpoch,
    /// Where the new player is.
    pub body: Body,
}

impl Welcome {
    /// Rejects a welcome to a place where no terrain could be grown.
    pub fn validated(self) -> Result<Self, codec::MalformedMessage> {
        self.body.checked().and(self.board.checked()).map(|()| self)
    }
}

/// What a server says of itself to anyone who asks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerStatus {
    /// The server's name.
    pub name: String,
    /// Its release.
    pub version: String,
    /// Its seed, as it can be typed.
    pub seed: String,
    /// `lobby`, `countdown`, `hunt` or `results`.
    pub phase: String,
    /// Koroks needed to win.
    pub goal: u32,
    /// Everyone there, leader first.
    pub players: Vec<StatusPlayer>,
}

/// One line of a [`ServerStatus`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatusPlayer {
    /// Their name.
    pub name: String,
    /// Their catches in this race.
    pub score: u32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_exchange_never_changes_shape() {
        let hello = Hello {
            protocol: 7,
            version: "9".into(),
            intent: HelloIntent::Join(vec![5]),
        };
        assert_eq!(codec::encode(&hello), b"\x07\x019\x01\x01\x05");
        assert_eq!(codec::encode(&HelloIntent::Status), b"\x00");

        let status = ServerStatus {
            name: "n".into(),
            version: "v".into(),
            seed: "s".into(),
            phase: "p".into(),
            goal: 5,
            players: vec![StatusPlayer {
                name: "x".into(),
                score: 3,
            }],
        };
        assert_eq!(
            codec::encode(&status),
            b"\x01n\x01v\x01s\x01p\x05\x01\x01x\x03"
        );
    }
}
