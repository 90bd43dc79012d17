//! The ways in which a connection fails or ends, each with a sentence for the player.

use crate::{
    protocol::{CloseCode, DisconnectReason, ServerAddress, codec::MalformedMessage},
    text::sanitize_line,
};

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
    /// A browser was given an invite that has no key for browsers.
    #[error(
        "This invite is only for the installed game. Ask the host for the link for browsers, \
         which begins with http."
    )]
    NotForBrowsers,
    /// The browser lacks WebTransport.
    #[error(
        "This browser cannot reach games, because it has no WebTransport. Update it, or open the \
         link in Chrome or Edge."
    )]
    NoWebTransport,
    /// The player has told the browser to keep this page off their own network.
    #[error(
        "This browser keeps the page from reaching your own network, where the game is. Click the \
         icon at the left of the address bar, allow local network access, and try again."
    )]
    LocalNetworkDenied,
    /// No connection could be made to the relay.
    #[error(
        "The relay at {0} does not answer; check your connection, or ask whoever runs the relay."
    )]
    RelayUnreachable(ServerAddress),
    /// The relay turned this client away, for the reason given.
    #[error("The relay at {0} refused: {1}.")]
    RelayRefused(ServerAddress, String),
    /// The relay answered, and the host did not.
    #[error(
        "The host is not at the relay {0}; ask whether their game is still running and open to \
         the internet."
    )]
    HostNotAtRelay(ServerAddress),
    /// Both the server's addresses and its relay were tried, and failed in these ways.
    #[error("No route reached the host. Directly: {direct} By relay: {relayed}")]
    NoRoute {
        /// What came of dialling the addresses.
        direct: Box<Self>,
        /// What came of the relay.
        relayed: Box<Self>,
    },
}

impl TransportError {
    /// Reads the code and the sentence with which the other end closed. Neither is trusted.
    pub fn closed_by_peer(code: u64, sentence: &[u8]) -> Self {
        let sentence = sanitize_line(&String::from_utf8_lossy(sentence));
        Self::Closed(sentence, CloseCode::from_wire(code))
    }

    /// Whether the error means that the two ends are of different releases.
    pub fn is_release_mismatch(&self) -> bool {
        match self {
            Self::Closed(sentence, _) => DisconnectReason::describes_release_mismatch(sentence),
            other => *other == Self::Malformed,
        }
    }

    /// Whether the error may go away by itself, so that another attempt is worthwhile.
    pub fn is_transient(&self) -> bool {
        if let Self::NoRoute { direct, relayed } = self {
            return direct.is_transient() || relayed.is_transient();
        }
        matches!(
            self,
            Self::RelayUnreachable(_)
                | Self::RelayRefused(..)
                | Self::HostNotAtRelay(_)
                | Self::UnknownHost(_)
                | Self::NoAnswer(_)
                | Self::Busy
                | Self::Lost
                | Self::Closed(_, CloseCode::Reconnect)
        )
    }
}

/// Too many messages are already waiting for the other end, so no more were queued.
#[derive(Debug, Default, thiserror::Error)]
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
