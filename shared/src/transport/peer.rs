//! The three kinds of peer that a QUIC connection can have, and what differs between them.

use std::time::Duration;

use bytes::Bytes;

use super::{
    dialled::DialledConnection,
    disconnect::{disconnect_reliably, receive_reason, was_closed_by_player},
    web_transport::BrowserSession,
};
use crate::{
    connection::TransportError,
    protocol::{
        DisconnectReason,
        limits::{MAX_CLIENT_MESSAGE_BYTES, MAX_SERVER_MESSAGE_BYTES},
    },
};

/// Who is at the other end.
pub(super) enum Peer {
    Server(DialledConnection),
    NativeClient(quinn::Connection),
    Browser(Box<BrowserSession>),
}

impl Peer {
    pub(super) fn quic(&self) -> &quinn::Connection {
        match self {
            Self::Server(dialled) => &dialled.connection,
            Self::NativeClient(quic) => quic,
            Self::Browser(browser) => &browser.session,
        }
    }

    pub(super) fn max_message_bytes(&self) -> usize {
        match self {
            Self::Server(_) => MAX_SERVER_MESSAGE_BYTES,
            Self::NativeClient(_) | Self::Browser(_) => MAX_CLIENT_MESSAGE_BYTES,
        }
    }

    /// A datagram that cannot be sent counts as lost.
    pub(super) fn send_datagram(&self, bytes: Bytes) {
        if let Self::Browser(browser) = self {
            browser.session.send_datagram(bytes).ok();
        } else {
            self.quic().send_datagram(bytes).ok();
        }
    }

    /// Returns `None` if the connection has ended, or the datagram was not for this session.
    pub(super) async fn read_datagram(&self) -> Option<Bytes> {
        match self {
            Self::Browser(browser) => browser.session.read_datagram().await.ok(),
            Self::Server(_) | Self::NativeClient(_) => self.quic().read_datagram().await.ok(),
        }
    }

    /// Waits for the peer to say why it is closing, or for the connection to end.
    pub(super) async fn ended(&self) -> TransportError {
        match self {
            Self::Server(dialled) => receive_reason(&dialled.connection).await,
            Self::NativeClient(quic) => {
                quic.closed().await;
                if was_closed_by_player(quic) {
                    TransportError::Left
                } else {
                    TransportError::Lost
                }
            }
            Self::Browser(browser) => browser.ended().await,
        }
    }

    /// Closes the connection. A client is sent the reason for up to `max_wait`.
    pub(super) async fn close(&self, reason: &DisconnectReason, max_wait: Duration) {
        match self {
            Self::Server(dialled) => dialled.close().await,
            Self::NativeClient(quic) => disconnect_reliably(quic, reason, max_wait).await,
            Self::Browser(browser) => browser.disconnect(reason, max_wait).await,
        }
    }
}
