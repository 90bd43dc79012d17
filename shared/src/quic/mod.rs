//! What the game's two QUIC libraries have in common: quinn in `transport`, and iroh's in `relay`.

mod connection;
pub(crate) mod settings;
mod verifier;

use std::time::Duration;

use bytes::Bytes;

use crate::{
    connection::{TrafficCounters, TransportError},
    protocol::{DisconnectReason, NetRoute},
};
pub(crate) use connection::QuicConnection;
pub(crate) use verifier::SignatureOnlyVerifier;

/// All of a QUIC connection but its main stream.
pub(crate) trait QuicPeer: Send + Sync + 'static {
    fn max_message_bytes(&self) -> usize;

    /// A browser resets its streams just before it says why its session is closing. The game never
    /// ends its stream, so from any other peer that is malformed.
    fn may_end_stream(&self) -> bool {
        false
    }

    /// A datagram that cannot be sent counts as lost.
    fn send_datagram(&self, bytes: Bytes);

    /// Returns `None` if the connection has ended, or the datagram was not for this session.
    fn read_datagram(&self) -> impl Future<Output = Option<Bytes>> + Send;

    /// Waits for the peer to say why it is closing, or for the connection to end.
    fn ended(&self) -> impl Future<Output = TransportError> + Send;

    /// Closes the connection. A client is sent the reason for up to `max_wait`.
    fn close(
        &self,
        reason: &DisconnectReason,
        max_wait: Duration,
    ) -> impl Future<Output = ()> + Send;

    fn round_trip(&self) -> Duration;

    fn traffic(&self) -> TrafficCounters;

    fn route(&self) -> NetRoute;
}
