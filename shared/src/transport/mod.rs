//! QUIC for the game: settings, identities, framing and dialling.

mod closing;
mod congestion;
mod dial;
mod endpoint;
mod frames;
mod identity;
mod socket;
mod tls;

pub use crate::compat::transport::*;
use quinn::{ConnectionError, TransportErrorCode, VarInt};

pub use closing::{disconnect, disconnect_reliably, was_closed_by_player};
pub use dial::{DialledConnection, dial, dial_with, query_status};
pub use endpoint::{listen, listen_seeded};
pub use frames::{encode_frame, read_frame, write_frame};
pub use identity::{PlayerKey, ServerIdentity, random_secret};
pub use socket::{AlwaysWritable, SocketFactory, SystemSockets};

use crate::protocol::{CloseCode, ServerAddress, codec::MalformedMessage};

/// The code with which a client closes when it means to go. One that is merely dropped sends zero.
const LEAVING: VarInt = VarInt::from_u32(1);

/// Why a connection could not be made, or ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TransportError {
    /// The name does not resolve.
    #[error("There is no host called '{0}'; check the spelling and your connection.")]
    UnknownHost(String),
    /// Nothing answered in time.
    #[error(
        "No answer from {0}; check that the server is running, and that its UDP port is open in \
         the firewall and forwarded by the router."
    )]
    NoAnswer(ServerAddress),
    /// The certificate is not the expected one.
    #[error(
        "The server at {0} has a different certificate from the one expected; ask the host for \
         a new invite, and join with that."
    )]
    OtherCertificate(ServerAddress),
    /// The other end closed the connection, with this sentence.
    #[error("{0}")]
    Closed(String, CloseCode),
    /// The server would not begin a handshake.
    #[error("The server has too many people at the door; try again in a moment.")]
    Busy,
    /// The other end went silent.
    #[error("The connection to the server was lost; check your network and join again.")]
    Lost,
    /// The other end sent something that makes no sense.
    #[error("The server sent something unreadable; install the same release as the host.")]
    Malformed,
    /// This machine would not open a UDP socket, for the reason given.
    #[error(
        "This computer would not open a UDP socket ({0}); check its network, firewall and \
         security software."
    )]
    NoSocket(String),
}

impl From<MalformedMessage> for TransportError {
    fn from(_: MalformedMessage) -> Self {
        Self::Malformed
    }
}

impl From<ConnectionError> for TransportError {
    fn from(error: ConnectionError) -> Self {
        match error {
            ConnectionError::ApplicationClosed(close) if !close.reason.is_empty() => {
                closing::closed(close.error_code.into(), &close.reason)
            }
            ConnectionError::ConnectionClosed(close)
                if close.error_code == TransportErrorCode::CONNECTION_REFUSED =>
            {
                Self::Busy
            }
            _ => Self::Lost,
        }
    }
}

impl TransportError {
    /// Whether it may go away by itself.
    pub fn is_transient(&self) -> bool {
        matches!(
            self,
            Self::UnknownHost(_)
                | Self::NoAnswer(_)
                | Self::Busy
                | Self::Lost
                | Self::Closed(_, CloseCode::Reconnect)
        )
    }
}
