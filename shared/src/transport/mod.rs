//! The game's QUIC transport: endpoints, identities, framing, dialling and disconnecting.

mod congestion;
mod connection;
mod dial;
mod disconnect;
mod endpoint;
mod error;
mod framing;
mod identity;
mod socket;
#[cfg(test)]
mod tests;
mod tls;

pub use connection::DialledConnection;
pub use dial::{dial, dial_with, query_status};
pub use disconnect::{disconnect, disconnect_reliably, was_closed_by_player};
pub use endpoint::{listen, listen_seeded};
pub use error::TransportError;
pub use framing::{encode_frame, read_frame, write_frame};
pub use identity::{PlayerKey, ServerIdentity, random_secret};
pub use socket::{AlwaysWritable, SocketFactory, SystemSockets};

pub use crate::compat::transport::*;
