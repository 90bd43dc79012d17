//! The ways in which a connection fails or ends, each with a sentence for the player.

use crate::protocol::{CloseCode, ServerAddress, codec::MalformedMessage};

/// Why a connection could not be made, or why it ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TransportError {
    /// The host name does not resolve.
    #[error("There is no host called '{0}'; check the spelling and your connection.")]
    UnknownHost(String),
    /// Nothing answered in time.
    #[error(
        "No answer from {0}; check that the server is running, and that its UDP port is open in \
         the firewall and forwarded by the router."
    )]
    NoAnswer(ServerAddress),
    /// The server's certificate does not have the pinned fingerprint.
    #[error(
        "The server at {0} has a different certificate from the one expected; ask the host for \
         a new invite, and join with that."
    )]
    OtherCertificate(ServerAddress),
    /// The other end closed the connection, with this sentence and code.
    #[error("{0}")]
    Closed(String, CloseCode),
    /// The server would not begin a handshake.
    #[error("The server has too many people at the door; try again in a moment.")]
    Busy,
    /// The other end went silent.
    #[error("The connection to the server was lost; check your network and join again.")]
    Lost,
    /// The other end sent something that could not be decoded.
    #[error("The server sent something unreadable; install the same release as the host.")]
    Malformed,
    /// This machine would not open a UDP socket, for the reason given.
    #[error(
        "This computer would not open a UDP socket ({0}); check its network, firewall and \
         security software."
    )]
    NoSocket(String),
    /// The other end is a client whose player chose to leave.
    #[error("The player left.")]
    Left,
}

impl TransportError {
    /// Whether the error may go away by itself, so that another attempt is worthwhile.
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

/// Too many messages are already waiting for the other end, so no more were queued.
#[derive(Debug, thiserror::Error)]
#[error("the other end is not reading")]
#[non_exhaustive]
pub struct SendQueueFull;

impl From<MalformedMessage> for TransportError {
    fn from(_: MalformedMessage) -> Self {
        Self::Malformed
    }
}

impl From<SendQueueFull> for TransportError {
    fn from(_: SendQueueFull) -> Self {
        Self::Lost
    }
}
