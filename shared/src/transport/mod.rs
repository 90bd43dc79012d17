//! The game's QUIC transport: endpoints, identities, framing, dialling and disconnecting.

mod congestion;
mod dial;
mod dialled;
mod disconnect;
mod endpoint;
mod framing;
mod identity;
mod peer;
mod socket;
#[cfg(test)]
mod tests;
mod tls;
mod web_transport;

pub use dial::{connect_by_any_route, dial, dial_with, query_detailed_status, query_status};
pub use dialled::DialledConnection;
pub use disconnect::{disconnect, disconnect_reliably, was_closed_by_player};
pub use endpoint::{ListenOptions, listen, listen_with};
pub use framing::{read_frame, write_frame};
pub use identity::ServerIdentity;
pub use peer::accept_connection;
pub use socket::{AlwaysWritable, SocketFactory, SystemSockets};

pub use crate::{
    compat::transport::*,
    player_key::{PlayerKey, random_secret},
};
