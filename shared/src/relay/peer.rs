//! Either end of an iroh connection. It ends as the game's own QUIC does, with a reason on a stream.

use std::time::Duration;

use bytes::Bytes;
use iroh::{
    Endpoint,
    endpoint::{Connection, ConnectionError, VarInt},
};
use n0_future::time::timeout;

use crate::{
    connection::{TrafficCounters, TransportError},
    protocol::{
        DisconnectReason, NetRoute,
        limits::{MAX_CLIENT_MESSAGE_BYTES, MAX_SERVER_MESSAGE_BYTES},
    },
    quic::{
        QuicPeer,
        settings::{MAX_REASON_BYTES, PLAYER_LEFT_CODE, REASON_STREAM_PRIORITY},
    },
};

/// How long closing an endpoint waits, which is long enough for its last packets to leave.
pub(super) const CLOSE_TIMEOUT: Duration = Duration::from_millis(300);

pub(super) struct RelayPeer {
    pub quic: Connection,
    /// A guest has an endpoint for this connection alone. A host's is its listener's.
    pub guest_endpoint: Option<Endpoint>,
}

impl RelayPeer {
    async fn send_reason(&self, reason: &DisconnectReason) -> Option<()> {
        let mut stream = self.quic.open_uni().await.ok()?;
        stream.set_priority(REASON_STREAM_PRIORITY).ok()?;
        stream.write_all(&reason.encode()).await.ok()?;
        stream.finish().ok()?;
        stream.stopped().await.ok()?;
        Some(())
    }

    async fn receive_reason(&self) -> Option<TransportError> {
        let mut stream = self.quic.accept_uni().await.ok()?;
        let bytes = stream.read_to_end(MAX_REASON_BYTES).await.ok()?;
        let (code, sentence) = bytes.split_first()?;
        Some(TransportError::closed_by_peer((*code).into(), sentence))
    }
}

impl QuicPeer for RelayPeer {
    fn max_message_bytes(&self) -> usize {
        match self.guest_endpoint {
            Some(_) => MAX_SERVER_MESSAGE_BYTES,
            None => MAX_CLIENT_MESSAGE_BYTES,
        }
    }

    fn send_datagram(&self, bytes: Bytes) {
        self.quic.send_datagram(bytes).ok();
    }

    async fn read_datagram(&self) -> Option<Bytes> {
        self.quic.read_datagram().await.ok()
    }

    async fn ended(&self) -> TransportError {
        // A host allows no such stream, so there this only waits for the connection to end.
        if let Some(reason) = self.receive_reason().await {
            return reason;
        }
        let Some(ConnectionError::ApplicationClosed(close)) = self.quic.close_reason() else {
            return TransportError::Lost;
        };
        match self.guest_endpoint {
            Some(_) if !close.reason.is_empty() => {
                TransportError::closed_by_peer(close.error_code.into(), &close.reason)
            }
            None if close.error_code == PLAYER_LEFT_CODE.into() => TransportError::Left,
            _ => TransportError::Lost,
        }
    }

    async fn close(&self, reason: &DisconnectReason, max_wait: Duration) {
        if let Some(endpoint) = &self.guest_endpoint {
            self.quic.close(PLAYER_LEFT_CODE.into(), b"");
            timeout(CLOSE_TIMEOUT, endpoint.close()).await.ok();
        } else {
            timeout(max_wait, self.send_reason(reason)).await.ok();
            let code = VarInt::from_u32(reason.close_code() as u32);
            self.quic.close(code, reason.to_string().as_bytes());
        }
    }

    fn round_trip(&self) -> Duration {
        let paths = self.quic.paths();
        let selected = paths.iter().find(|path| path.is_selected());
        let path = selected.or_else(|| paths.iter().next());
        path.map(|path| path.rtt()).unwrap_or_default()
    }

    fn traffic(&self) -> TrafficCounters {
        let stats = self.quic.stats();
        TrafficCounters {
            bytes_received: stats.udp_rx.bytes,
            bytes_sent: stats.udp_tx.bytes,
            packets_sent: stats.sent_packets,
            packets_lost: stats.lost_packets,
        }
    }

    fn route(&self) -> NetRoute {
        let paths = self.quic.paths();
        if paths
            .iter()
            .any(|path| path.is_selected() && !path.is_relay())
        {
            NetRoute::Punched
        } else {
            NetRoute::Relayed
        }
    }
}
