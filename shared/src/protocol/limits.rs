//! The limits that client and server hold each other to.
//!
//! `docs/protocol.md` lists these together with the limits that only the server applies.

use std::time::Duration;

pub use crate::compat::limits::*;
use crate::time::TICKS_PER_SECOND;

/// The largest datagram. It fits any path that QUIC runs on, with room for QUIC's headers.
pub const MAX_DATAGRAM_BYTES: usize = 1100;
/// The largest message that a client may send on the stream.
pub const MAX_CLIENT_MESSAGE_BYTES: usize = 1024;
/// The largest message that a server may send on the stream. A full scoreboard of long names fits.
pub const MAX_SERVER_MESSAGE_BYTES: usize = 512 * 1024;
/// The most inputs in a packet: a second and a half, which is longer than any playable round trip.
pub const MAX_INPUTS_PER_PACKET: usize = 3 * TICKS_PER_SECOND as usize / 2;
/// The most players in one race, not counting the server's own bots.
pub const MAX_PLAYERS: u16 = 1000;
/// The longest password. It leaves room in a client's message for the name and the hello.
pub const MAX_PASSWORD_BYTES: usize = 256;
/// The time allowed from the first packet until the answer to the hello.
pub const GREETING_TIMEOUT: Duration = Duration::from_secs(7);
/// How long a player whose connection is lost keeps their slot and score.
pub const RECONNECT_GRACE_PERIOD: Duration = Duration::from_secs(130);
/// The farthest in the past that a client draws koroks, on top of the snapshots' travel time.
pub const MAX_INTERPOLATION_DELAY_TICKS: u64 = TICKS_PER_SECOND / 4;
/// The farthest that lag compensation rewinds to judge a catch.
pub const MAX_REWIND_TICKS: u64 = TICKS_PER_SECOND;
/// The farthest that lag compensation rewinds to judge whom a gust hits.
pub const MAX_GUST_REWIND_TICKS: u64 = TICKS_PER_SECOND / 2;
