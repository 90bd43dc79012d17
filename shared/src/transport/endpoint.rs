//! QUIC's settings. quinn's defaults suit bulk transfer; a game wants short queues,
//! few streams and small packets.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use quinn::{
    AckFrequencyConfig, AsyncUdpSocket, Endpoint, EndpointConfig, ServerConfig, TokioRuntime,
    TransportConfig, VarInt,
};
use quinn_proto::RandomConnectionIdGenerator;

use super::{
    ServerIdentity, SocketFactory, closing::MAX_FAREWELL_BYTES, congestion::Floor,
    identity::expand_seed, tls,
};
use crate::protocol::limits::{MAX_CLIENT_MESSAGE_BYTES, MAX_DATAGRAM_BYTES};

/// A backstop: both ends give up on a silent game sooner.
const IDLE_TIMEOUT_MILLIS: u32 = 10_000;
/// First packets that wait to be looked at, and the bytes that may follow one, and all of them.
const MAX_INCOMING: (usize, u64, u64) = (512, 1 << 14, 1 << 22);
/// Stream bytes that a server holds for a client who has not acknowledged them.
const SEND_WINDOW_BYTES: usize = 64 * 1024;
/// Longer than the gap between datagrams, so that an acknowledgement can ride on the next one.
const MAX_ACK_DELAY: Duration = Duration::from_millis(60);
/// What is assumed until a round trip has been measured. With quinn's 333 ms, a lost handshake
/// packet would be sent again only after a second.
const INITIAL_ROUND_TRIP: Duration = Duration::from_millis(100);
const PACKETS_PER_ACK: u32 = 8;
/// Of connection ids. A client has an endpoint to itself, and needs none.
const SERVER_ID_BYTES: usize = 4;

/// Opens a server's endpoint. Call it inside a tokio runtime.
pub fn listen(socket: Arc<dyn AsyncUdpSocket>, identity: &ServerIdentity) -> io::Result<Endpoint> {
    listen_seeded(socket, identity, None)
}

/// Opens a server's endpoint whose random choices follow [`SocketFactory::rng_seed`].
#[doc(hidden)]
pub fn listen_seeded(
    socket: Arc<dyn AsyncUdpSocket>,
    identity: &ServerIdentity,
    rng_seed: Option<u64>,
) -> io::Result<Endpoint> {
    let mut config = tls::server(identity).map_err(io::Error::other)?;
    let mut transport = settings(8 * MAX_CLIENT_MESSAGE_BYTES);
    transport.max_concurrent_bidi_streams(1_u32.into());
    config
        .transport_config(Arc::new(transport))
        .max_incoming(MAX_INCOMING.0);
    config
        .incoming_buffer_size(MAX_INCOMING.1)
        .incoming_buffer_size_total(MAX_INCOMING.2);
    open(socket, Some(config), SERVER_ID_BYTES, rng_seed)
}

/// Opens an endpoint for one connection to a server.
pub(super) fn caller(network: &dyn SocketFactory, address: SocketAddr) -> io::Result<Endpoint> {
    let mut config = tls::client().map_err(io::Error::other)?;
    let mut transport = settings(SEND_WINDOW_BYTES);
    // The farewell has a stream of its own, and room even when the main stream is not being read.
    transport.max_concurrent_uni_streams(1_u32.into());
    transport.receive_window(VarInt::from_u32(
        (SEND_WINDOW_BYTES + MAX_FAREWELL_BYTES) as u32,
    ));
    config.transport_config(Arc::new(transport));
    let mut endpoint = open(network.bind(address)?, None, 0, network.rng_seed())?;
    endpoint.set_default_client_config(config);
    Ok(endpoint)
}

fn open(
    socket: Arc<dyn AsyncUdpSocket>,
    server: Option<ServerConfig>,
    id_bytes: usize,
    rng_seed: Option<u64>,
) -> io::Result<Endpoint> {
    let mut config = EndpointConfig::default();
    config.rng_seed(rng_seed.map(expand_seed));
    config.cid_generator(move || Box::new(RandomConnectionIdGenerator::new(id_bytes)));
    Endpoint::new_with_abstract_socket(config, server, socket, Arc::new(TokioRuntime))
}

fn settings(incoming_bytes: usize) -> TransportConfig {
    let (mut config, mut acks) = (TransportConfig::default(), AckFrequencyConfig::default());
    // A lost datagram is never sent again, so there is no hurry to report one.
    acks.reordering_threshold(0_u32.into());
    acks.ack_eliciting_threshold(PACKETS_PER_ACK.into())
        .max_ack_delay(Some(MAX_ACK_DELAY));
    config
        .max_concurrent_bidi_streams(0_u32.into())
        .max_concurrent_uni_streams(0_u32.into())
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_TIMEOUT_MILLIS).into()))
        .stream_receive_window(VarInt::from_u32(incoming_bytes as u32))
        .receive_window(VarInt::from_u32(incoming_bytes as u32))
        .send_window(SEND_WINDOW_BYTES as u64)
        .initial_rtt(INITIAL_ROUND_TRIP)
        .mtu_discovery_config(None)
        .ack_frequency_config(Some(acks))
        .congestion_controller_factory(Arc::new(Floor))
        .datagram_receive_buffer_size(Some(16 * MAX_DATAGRAM_BYTES))
        // A datagram that waits in a queue is stale; a full queue drops its oldest.
        .datagram_send_buffer_size(2 * MAX_DATAGRAM_BYTES);
    config
}
