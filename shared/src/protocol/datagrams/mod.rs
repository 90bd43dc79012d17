//! The unreliable messages, which may be lost, repeated or late: input packets and snapshots.
//!
//! Every player sends and receives thirty a second, so they are quantized and bit-packed. Delta
//! compression is used only within a datagram, never against an earlier one, so a lost datagram
//! does not affect those that follow.

mod bit_packing;
mod input_packet;
mod snapshot;
mod snapshot_codec;
#[cfg(test)]
mod tests;

pub use input_packet::{InputPacket, InputStep};
pub use snapshot::{KorokState, PlayerState, Snapshot};

/// The width of a movement epoch in a datagram.
const EPOCH_BITS: u32 = u8::BITS;
