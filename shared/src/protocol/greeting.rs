//! The first exchange on a connection: the client's hello, and the server's answer.
//!
//! The encodings of [`Hello`] and [`ServerStatus`] never change, so that any two releases can tell
//! each other in words why they cannot play.

use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    GAME_VERSION, PROTOCOL_VERSION,
    codec::{self, MalformedMessage},
    ids::{MovementEpoch, PlayerId},
    name::PlayerName,
    scoreboard::Scoreboard,
    validation::check_body,
};
use crate::{
    hash::sha256,
    movement::Body,
    rules::{ModeKind, RuleSet},
    time::Tick,
    world::{Seed, terrain_hash},
};

const PUBLIC_ID_BYTES: usize = 16;

/// A client's first message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    /// The client's [`PROTOCOL_VERSION`].
    pub protocol: u32,
    /// The client's [`GAME_VERSION`].
    pub version: String,
    /// What the client asks for.
    pub intent: HelloIntent,
}

impl Hello {
    /// Creates a hello that asks for the server's status.
    pub fn status() -> Self {
        Self::with_intent(HelloIntent::Status)
    }

    /// Creates a hello that asks to play.
    pub fn join(request: &JoinRequest) -> Self {
        Self::with_intent(HelloIntent::Join(codec::encode(request)))
    }

    fn with_intent(intent: HelloIntent) -> Self {
        Self {
            protocol: PROTOCOL_VERSION,
            version: GAME_VERSION.into(),
            intent,
        }
    }
}

/// What a client asks for in its [`Hello`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HelloIntent {
    /// Asks for a [`ServerStatus`], which a client of any version is given.
    Status,
    /// Asks to play. The bytes are a [`JoinRequest`], to be decoded only if the protocols match.
    Join(Vec<u8>),
}

/// A request to play.
#[derive(Clone, Serialize, Deserialize)]
pub struct JoinRequest {
    /// The player's identity on this server.
    pub token: PlayerToken,
    /// The name that the player would like. If it is empty, the server makes one up.
    pub name: PlayerName,
    /// The colour that the player would like, if they have a preference.
    pub colour: Option<u8>,
    /// The server's password, which is empty if the player has none.
    pub password: String,
    /// The client's [`terrain_hash`].
    pub terrain_hash: u64,
}

impl JoinRequest {
    /// Creates a request with this build's terrain hash and no preferred colour.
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

/// A player's identity on one server. It is a secret: whoever has it can take over their slot.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlayerToken(pub [u8; 32]);

impl PlayerToken {
    /// A hash of the token, which is safe to store: it tells players apart, but cannot be used to
    /// pose as them.
    pub fn public_id(&self) -> String {
        hex::encode(&sha256(&self.0)[..PUBLIC_ID_BYTES])
    }
}

/// Leaves the secret out, so that it cannot reach a log.
impl fmt::Debug for PlayerToken {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("PlayerToken(..)")
    }
}

/// The server's answer to a [`JoinRequest`] that it accepts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    /// The id of the player who has joined.
    pub you: PlayerId,
    /// The seed of the world.
    pub seed: Seed,
    /// The state of the race so far. Events keep it up to date from here on.
    pub board: Scoreboard,
    /// The server's current tick.
    pub tick: Tick,
    /// A new movement epoch, in which no step has been taken.
    pub epoch: MovementEpoch,
    /// The player's body at the start of that epoch.
    pub body: Body,
}

impl Welcome {
    /// Rejects a welcome with a position at which no terrain could be generated.
    pub fn validated(self) -> Result<Self, MalformedMessage> {
        check_body(&self.body)?;
        self.board.validate()?;
        Ok(self)
    }
}

/// What a server tells anyone who asks about itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerStatus {
    /// The server's name.
    pub name: String,
    /// The server's [`GAME_VERSION`].
    pub version: String,
    /// The seed of the world, in the form in which it can be typed.
    pub seed: String,
    /// The phase of the race: `lobby`, `countdown`, `hunt` or `results`.
    pub phase: String,
    /// The number of koroks needed to win.
    pub goal: u32,
    /// Every player on the server, with the leader first.
    pub players: Vec<StatusPlayer>,
}

/// What a server says after its [`ServerStatus`], which cannot grow. The first release says nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StatusDetails {
    /// The mode of the round that is under way, or else of the next.
    pub mode: String,
    /// The rules: `party` or `classic`.
    pub rules: String,
}

impl StatusDetails {
    /// How long a client waits for these, once it has the status that they were sent with.
    pub const TIMEOUT: Duration = Duration::from_millis(500);

    /// Describes a server that plays by these rules.
    #[doc(hidden)]
    pub fn new(mode: ModeKind, rules: RuleSet) -> Self {
        Self {
            mode: mode.to_string(),
            rules: rules.to_string(),
        }
    }
}

/// The first release plays only the classic race.
impl Default for StatusDetails {
    fn default() -> Self {
        Self::new(ModeKind::Race, RuleSet::Classic)
    }
}

/// One player's entry in a [`ServerStatus`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatusPlayer {
    /// The player's name.
    pub name: String,
    /// The number of koroks that the player has caught in this race.
    pub score: u32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hello_and_status_keep_their_bytes() {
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
