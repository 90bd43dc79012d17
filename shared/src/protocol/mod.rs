//! The messages between client and server, and their encodings.
//!
//! A connection opens one reliable stream. The client sends a [`Hello`] on it, and the server
//! answers with a [`Welcome`] or a [`ServerStatus`]. After that, the client sends [`Command`]s and
//! the server sends [`Event`]s. [`InputPacket`]s and [`Snapshot`]s travel as unreliable datagrams.
//! The server ends a connection with a [`DisconnectReason`].

mod chat;
mod clues;
pub mod codec;
mod contest;
mod datagrams;
mod disconnect;
mod greeting;
mod ids;
mod invite;
pub mod limits;
mod match_events;
#[doc(hidden)]
pub mod matches;
mod messages;
mod name;
mod net_route;
mod outfit;
#[doc(hidden)]
pub mod party;
mod party_events;
mod phase;
mod player;
mod quantization;
mod report;
mod scoreboard;
mod validation;

pub use chat::ChatMessage;
pub use clues::{Cue, HidingKind, Hint, SensorLevel};
#[doc(hidden)]
pub use contest::Contest;
pub use datagrams::{InputPacket, InputStep, KorokState, PlayerState, Snapshot};
pub use disconnect::{CloseCode, DisconnectReason};
pub use greeting::{
    Hello, HelloIntent, JoinRequest, PlayerToken, ServerStatus, StatusDetails, StatusPlayer,
    Welcome,
};
pub use ids::{KorokId, MovementEpoch, PlayerId};
pub use invite::{
    BrowserKey, Fingerprint, Invite, InviteError, RelayAddress, RelayChoice, RelayRoute,
    ServerAddress, parse_page_url,
};
pub use messages::{Command, Event};
pub use name::PlayerName;
pub use net_route::{NetRoute, NetRouteReport};
pub use outfit::{Cloak, GliderLeaf, Hat, Outfit};
pub use phase::{PlayerRoute, RaceOutcome, RacePhase};
pub use player::{Player, PlayerRole, WinRecord};
pub use quantization::{QuantizedLook, QuantizedPosition, WrappedCounter};
pub use report::RaceReport;
pub use scoreboard::Scoreboard;

pub use crate::compat::protocol::*;
pub use crate::text::{excerpt, sanitize_line};

/// The protocol's version, which rises when movement or any message after the [`Hello`] changes.
pub const PROTOCOL_VERSION: u32 = 2;
/// The release number that players see.
pub const GAME_VERSION: &str = env!("CARGO_PKG_VERSION");
/// The UDP port that a server listens on unless it is told otherwise.
pub const DEFAULT_PORT: u16 = 24620;
/// The DNS-SD service type under which a server announces itself on a local network.
pub const LAN_SERVICE_TYPE: &str = "_korok._udp.local.";
/// The key in that announcement's TXT record that holds the server's [`Fingerprint`].
pub const LAN_FINGERPRINT_KEY: &str = "fingerprint";
