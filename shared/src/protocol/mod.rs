//! What client and server say to each other.
//!
//! A connection opens one reliable stream. On it go a [`Hello`] and a [`Welcome`] or [`Status`],
//! then [`Command`]s up and [`Event`]s down. [`InputPacket`]s and [`Snapshot`]s travel as
//! datagrams. A [`Farewell`] is the reason with which the server closes a connection.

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

pub use board::{Board, Player, PlayerId, Record, Role};
pub use chat::Chat;
pub use clues::{Cue, Hiding, Hint, Warmth};
pub use datagrams::{
    Epoch, Glance, InputPacket, KorokId, KorokState, Place, PlayerState, Snapshot, Step, Wrapped,
};
pub use farewell::{Farewell, Remedy};
pub use greeting::{Hello, Intent, Join, PlayerToken, Status, StatusPlayer, Welcome};
pub use invite::{Address, Fingerprint, Invite, InviteError};
pub use messages::{Command, Event};
pub use name::Name;
pub(crate) use name::is_invisible;
pub use name::{excerpt, printable};
pub use phase::{Outcome, Phase, Route};
pub use report::RaceReport;

/// Goes up whenever a message after the [`Hello`], or the step function, changes.
pub const PROTOCOL_VERSION: u32 = 1;
/// The release, as people know it.
pub const GAME_VERSION: &str = env!("CARGO_PKG_VERSION");
/// The UDP port that a server takes unless told otherwise.
pub const DEFAULT_PORT: u16 = 24620;
/// What a server announces itself as on a local network, by DNS service discovery.
pub const LAN_SERVICE: &str = "_korok._udp.local.";
/// The key of the announcement that holds the server's [`Fingerprint`].
pub const LAN_FINGERPRINT: &str = "fingerprint";
