//! The game's QUIC settings.
//!
//! The libraries' defaults suit bulk transfer. A game wants short queues, few streams and small
//! packets.

use std::time::Duration;

use crate::protocol::limits::{MAX_CLIENT_MESSAGE_BYTES, MAX_DATAGRAM_BYTES};

/// QUIC's own time-out is only a backstop: both ends give up on a silent game sooner.
pub(crate) const IDLE_TIMEOUT_MS: u32 = 10_000;
/// The round trip that is assumed until one has been measured. With quinn's 333 ms, a lost
/// handshake packet would be sent again only after a second.
pub(crate) const INITIAL_ROUND_TRIP: Duration = Duration::from_millis(100);
/// This is longer than the gap between datagrams, so that an acknowledgement can ride on the next.
pub(crate) const MAX_ACK_DELAY: Duration = Duration::from_millis(60);
pub(crate) const PACKETS_PER_ACK: u32 = 8;

/// The most stream data that is held for a peer who has not acknowledged it.
pub(crate) const SEND_WINDOW_BYTES: usize = 64 * 1024;
pub(crate) const SERVER_RECEIVE_WINDOW_BYTES: usize = 8 * MAX_CLIENT_MESSAGE_BYTES;
pub(crate) const CLIENT_RECEIVE_WINDOW_BYTES: usize = SEND_WINDOW_BYTES;
pub(crate) const DATAGRAM_RECEIVE_BUFFER_BYTES: usize = 16 * MAX_DATAGRAM_BYTES;
/// A datagram that waits in a queue is stale, so the queue is short and drops its oldest.
pub(crate) const DATAGRAM_SEND_BUFFER_BYTES: usize = 2 * MAX_DATAGRAM_BYTES;

/// The smallest congestion window, which holds one second of snapshots in the fullest race.
pub(crate) const MIN_WINDOW_BYTES: u64 = 20_000;

/// The most that a client reads from the stream that carries the reason.
pub(crate) const MAX_REASON_BYTES: usize = 1024;
/// The code with which a client closes when its player chooses to leave. A connection that is
/// merely dropped closes with zero.
pub(crate) const PLAYER_LEFT_CODE: u32 = 1;
/// Puts the reason ahead of any events that are waiting on the main stream, whose priority is zero.
pub(crate) const REASON_STREAM_PRIORITY: i32 = 1;
