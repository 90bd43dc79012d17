//! The bounds that both ends hold each other to. `docs/protocol.md` lists these and the rest.

use std::{ops::RangeInclusive, time::Duration};

use crate::time::TICKS_PER_SECOND;

/// Fits any path that QUIC runs on, with room for its headers.
pub const MAX_DATAGRAM_BYTES: usize = 1100;
/// Of a message from a client on the stream.
pub const MAX_CLIENT_MESSAGE_BYTES: usize = 1024;
/// Of a message from the server on the stream: enough for a full board of the longest names.
pub const MAX_SERVER_MESSAGE_BYTES: usize = 256 * 1024;
/// A second and a half of steps, which is longer than any playable round trip.
pub const MAX_INPUTS_PER_PACKET: usize = 3 * TICKS_PER_SECOND as usize / 2;
/// People in one race, besides the server's own bots.
pub const MAX_PLAYERS: u16 = 512;
/// Leaves the rest of a request for the name and the hello.
pub const MAX_PASSWORD_BYTES: usize = 256;
/// From the first packet to the answer to a hello.
pub const GREETING_TIMEOUT: Duration = Duration::from_secs(7);
/// How long a player whose connection is lost keeps their place and score.
pub const RECONNECT_GRACE_PERIOD: Duration = Duration::from_secs(130);
/// The farthest into the past that a client draws koroks, beyond the time that they took to arrive.
pub const MAX_INTERPOLATION_DELAY_TICKS: u64 = TICKS_PER_SECOND / 4;
/// No catch is judged further in the past than this.
pub const MAX_REWIND_TICKS: u64 = TICKS_PER_SECOND;
/// The extra koroks that a host can give a player to catch, or spare them.
pub const HANDICAP_RANGE: RangeInclusive<i8> = -4..=5;
/// Ten million kilometres. Terrain could not be grown much farther from the origin.
pub(crate) const MAX_DISTANCE_FROM_ORIGIN_METRES: f64 = 1e10;
