//! The three kinds of peer that a connection of quinn's can have, and what differs between them.

use std::time::Duration;

use bytes::Bytes;
use tokio::time::timeout;

use super::{
    dialled::DialledConnection,
    disconnect::{disconnect_reliably, receive_reason, was_closed_by_player},
    identity::ServerIdentity,
    tls,
    web_transport::BrowserSession,
};
use crate::{
    connection::{Connection, TrafficCounters, TransportError},
    protocol::{
        DisconnectReason, NetRoute,
        limits::{GREETING_TIMEOUT, MAX_CLIENT_MESSAGE_BYTES, MAX_SERVER_MESSAGE_BYTES},
    },
    quic::{QuicConnection, QuicPeer},
};

/// Makes the client's end of a connection, by opening the stream.
pub(super) async fn open_connection(
    dialled: DialledConnection,
) -> Result<Box<dyn Connection>, TransportError> {
    let opened = timeout(GREETING_TIMEOUT, dialled.connection.open_bi()).await;
    let (send, receive) = opened.map_err(|_| TransportError::Lost)??;
    Ok(QuicConnection::boxed(Peer::Server(dialled), send, receive))
}

/// Makes the server's end of a connection, by waiting for the game or a browser to open the stream.
pub async fn accept_connection(
    quic: quinn::Connection,
    identity: &ServerIdentity,
) -> Result<Box<dyn Connection>, TransportError> {
    if tls::is_from_browser(&quic) {
        let (browser, send, receive) = BrowserSession::accept(quic, identity.certificate()).await?;
        Ok(QuicConnection::boxed(
            Peer::Browser(Box::new(browser)),
            send,
            receive,
        ))
    } else {
        let (send, receive) = quic.accept_bi().await?;
        Ok(QuicConnection::boxed(
            Peer::NativeClient(quic),
            send,
            receive,
        ))
    }
}

/// Who is at the other end.
enum Peer {
    Server(DialledConnection),
    NativeClient(quinn::Connection),
    Browser(Box<BrowserSession>),
}

impl Peer {
    fn quic(&self) -> &quinn::Connection {
        match self {
            Self::Server(dialled) => &dialled.connection,
            Self::NativeClient(quic) => quic,
            Self::Browser(browser) => &browser.session,
        }
    }
}

impl QuicPeer for Peer {
    fn max_message_bytes(&self) -> usize {
        match self {
            Self::Server(_) => MAX_SERVER_MESSAGE_BYTES,
            Self::NativeClient(_) | Self::Browser(_) => MAX_CLIENT_MESSAGE_BYTES,
        }
    }

    fn send_datagram(&self, bytes: Bytes) {
        if let Self::Browser(browser) = self {
            browser.session.send_datagram(bytes).ok();
        } else {
            self.quic().send_datagram(bytes).ok();
        }
    }

    async fn read_datagram(&self) -> Option<Bytes> {
        match self {
            Self::Browser(browser) => browser.session.read_datagram().await.ok(),
            Self::Server(_) | Self::NativeClient(_) => self.quic().read_datagram().await.ok(),
        }
    }

    async fn ended(&self) -> TransportError {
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

    async fn close(&self, reason: &DisconnectReason, max_wait: Duration) {
        match self {
            Self::Server(dialled) => dialled.close().await,
            Self::NativeClient(quic) => disconnect_reliably(quic, reason, max_wait).await,
            Self::Browser(browser) => browser.disconnect(reason, max_wait).await,
        }
    }

    fn may_end_stream(&self) -> bool {
        matches!(self, Self::Browser(_))
    }

    fn round_trip(&self) -> Duration {
        self.quic().rtt()
    }

    fn traffic(&self) -> TrafficCounters {
        let stats = self.quic().stats();
        TrafficCounters {
            bytes_received: stats.udp_rx.bytes,
            bytes_sent: stats.udp_tx.bytes,
            packets_sent: stats.path.sent_packets,
            packets_lost: stats.path.lost_packets,
        }
    }

    fn route(&self) -> NetRoute {
        NetRoute::Direct
    }
}
