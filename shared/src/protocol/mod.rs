//! What client and server say to each other.
//!
//! A connection opens one reliable stream. On it go a [`Hello`] and a [`Welcome`] or [`ServerStatus`],
//! then [`Command`]s up and [`Event`]s down. [`InputPacket`]s and [`Snapshot`]s travel as
//! datagrams. A [`DisconnectReason`] is the reason with which the server closes a connection.

mod board;
mod chat;
mod clues;
pub mod codec;
mod datagrams;
mod farewell;
mod greeting;
mod invite;
pub mod limits;
mod messages;
mod name;
mod phase;
mod report;

pub use crate::compat::protocol::*;
pub use board::{Player, PlayerId, PlayerRole, Scoreboard, WinRecord};
pub use chat::ChatMessage;
pub use clues::{Cue, HidingKind, Hint, SensorLevel};
pub use datagrams::{
    InputPacket, InputStep, KorokId, KorokState, MovementEpoch, PlayerState, QuantizedLook,
    QuantizedPosition, Snapshot, WrappedCounter,
};
pub use farewell::{CloseCode, DisconnectReason};
pub use greeting::{
    Hello, HelloIntent, JoinRequest, PlayerToken, ServerStatus, StatusPlayer, Welcome,
};
pub use invite::{Fingerprint, Invite, InviteError, ServerAddress};
pub use messages::{Command, Event};
pub use name::PlayerName;
pub(crate) use name::is_invisible;
pub use name::{excerpt, sanitize_line};
pub use phase::{PlayerRoute, RaceOutcome, RacePhase};
pub use report::RaceReport;

/// Goes up whenever a message after the [`Hello`], or the step function, changes.
pub const PROTOCOL_VERSION: u32 = 1;
/// The release, as people know it.
pub const GAME_VERSION: &str = env!("CARGO_PKG_VERSION");
/// The UDP port that a server takes unless told otherwise.
pub const DEFAULT_PORT: u16 = 24620;
/// What a server announces itself as on a local network, by DNS service discovery.
pub const LAN_SERVICE_TYPE: &str = "_korok._udp.local.";
/// The key of the announcement that holds the server's [`Fingerprint`].
pub const LAN_FINGERPRINT_KEY: &str = "fingerprint";
