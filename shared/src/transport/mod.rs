//! QUIC for the game: settings, identities, framing and dialling.

mod dial;
mod frames;
mod identity;
mod tls;

use std::{
    io,
    net::{SocketAddr, UdpSocket},
    sync::Arc,
    time::Duration,
};

use quinn::{Connection, Endpoint, EndpointConfig, TokioRuntime, TransportConfig, VarInt};
use socket2::{Domain, Protocol, Socket, Type};

pub use dial::{Dialled, dial, status};
pub use frames::{read_frame, write_frame};
pub use identity::{PlayerKey, ServerIdentity, secret};

use crate::protocol::{
    Address, Farewell,
    codec::Malformed,
    limits::{MAX_DATAGRAM_BYTES, MAX_REPLY_BYTES},
    printable,
};

const IDLE_TIMEOUT_MILLIS: u32 = 12_000;
const KEEP_ALIVE: Duration = Duration::from_secs(2);
const MAX_PENDING_HANDSHAKES: usize = 512;
const SOCKET_BUFFER_BYTES: usize = 1 << 21;

/// Why a connection could not be made, or ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// The name does not resolve.
    #[error("There is no host called '{0}'; check the spelling and your connection.")]
    UnknownHost(String),
    /// Nothing answered in time.
    #[error(
        "No answer from {0}; check that the server is running, and that its UDP port is open in \
         the firewall and forwarded by the router."
    )]
    NoAnswer(Address),
    /// The certificate is not the expected one.
    #[error(
        "The server at {0} has a different certificate from the one expected; ask the host for \
         a new invite, and join with that."
    )]
    OtherCertificate(Address),
    /// The other end closed the connection, with this sentence.
    #[error("{0}")]
    Closed(String),
    /// The other end went silent.
    #[error("The connection to the server was lost; check your network and join again.")]
    Lost,
    /// The other end sent something that makes no sense.
    #[error("The server sent something unreadable; install the same release as the host.")]
    Malformed,
}

impl From<Malformed> for LinkError {
    fn from(_: Malformed) -> Self {
        Self::Malformed
    }
}

impl From<quinn::ConnectionError> for LinkError {
    fn from(error: quinn::ConnectionError) -> Self {
        match error {
            quinn::ConnectionError::ApplicationClosed(close) if !close.reason.is_empty() => {
                Self::Closed(printable(&String::from_utf8_lossy(&close.reason)))
            }
            _ => Self::Lost,
        }
    }
}

/// Opens a server's endpoint. Call it inside a tokio runtime.
pub fn listen(address: SocketAddr, identity: &ServerIdentity) -> io::Result<Endpoint> {
    let mut config = tls::server(identity).map_err(io::Error::other)?;
    config.transport_config(settings(1)).max_incoming(MAX_PENDING_HANDSHAKES);
    config.incoming_buffer_size(1 << 14).incoming_buffer_size_total(1 << 22);
    Endpoint::new(EndpointConfig::default(), Some(config), bind(address)?, Arc::new(TokioRuntime))
}

/// Closes a connection, telling the other end why.
pub fn send_off(connection: &Connection, farewell: &Farewell) {
    connection.close(VarInt::from_u32(1), farewell.to_string().as_bytes());
}

/// quinn's defaults suit bulk transfer. A game wants short queues, and few streams.
fn settings(incoming_streams: u32) -> Arc<TransportConfig> {
    let window = VarInt::from_u32(2 * MAX_REPLY_BYTES as u32);
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(incoming_streams.into())
        .max_concurrent_uni_streams(0_u32.into())
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_TIMEOUT_MILLIS).into()))
        .keep_alive_interval(Some(KEEP_ALIVE))
        .stream_receive_window(window)
        .receive_window(window)
        .send_window(window.into())
        .mtu_discovery_config(None)
        .datagram_receive_buffer_size(Some(32 * MAX_DATAGRAM_BYTES))
        // A snapshot that waits in a queue is stale; a full queue drops its oldest.
        .datagram_send_buffer_size(4 * MAX_DATAGRAM_BYTES);
    Arc::new(config)
}

fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))?;
    // Both are wishes: the socket works without them.
    if address.is_ipv6() {
        socket.set_only_v6(false).ok();
    }
    socket.set_recv_buffer_size(SOCKET_BUFFER_BYTES).ok();
    socket.bind(&address.into())?;
    Ok(socket.into())
}
