//! Opens quinn's endpoints with the game's settings.

use std::{io, net::SocketAddr, sync::Arc};

use quinn::{
    AckFrequencyConfig, AsyncUdpSocket, Endpoint, EndpointConfig, ServerConfig, TokioRuntime,
    TransportConfig, VarInt,
};
use quinn_proto::RandomConnectionIdGenerator;

use super::{
    congestion::MinWindowFactory,
    identity::{ServerIdentity, expand_seed},
    socket::SocketFactory,
    tls,
};
use crate::quic::settings::{
    CLIENT_RECEIVE_WINDOW_BYTES, DATAGRAM_RECEIVE_BUFFER_BYTES, DATAGRAM_SEND_BUFFER_BYTES,
    IDLE_TIMEOUT_MS, INITIAL_ROUND_TRIP, MAX_ACK_DELAY, MAX_REASON_BYTES, PACKETS_PER_ACK,
    SEND_WINDOW_BYTES, SERVER_RECEIVE_WINDOW_BYTES,
};

/// The most connection attempts that may wait for the server to accept or refuse them.
const MAX_INCOMING: usize = 512;
/// The most that is buffered for one such attempt after its first packet.
const INCOMING_BUFFER_BYTES: u64 = 16 * 1024;
/// The most that is buffered for all such attempts together.
const TOTAL_INCOMING_BUFFER_BYTES: u64 = 4 * 1024 * 1024;

/// A browser opens one stream for its session, and one for the game's messages.
const BROWSER_BIDI_STREAMS: u32 = 2;
/// HTTP/3 needs a control stream, and two for header compression.
const BROWSER_UNI_STREAMS: u32 = 3;

/// Length of a server's QUIC connection ids, in bytes.
const SERVER_CONNECTION_ID_BYTES: usize = 4;
/// A client has an endpoint for each connection, so it needs no connection id.
const CLIENT_CONNECTION_ID_BYTES: usize = 0;

/// Opens a server's endpoint. It must be called inside a tokio runtime.
pub fn listen(socket: Arc<dyn AsyncUdpSocket>, identity: &ServerIdentity) -> io::Result<Endpoint> {
    listen_with(socket, identity, ListenOptions::default())
}

/// What [`listen_with`] can do beyond [`listen`].
#[doc(hidden)]
#[derive(Default)]
pub struct ListenOptions {
    /// Whether the endpoint also takes WebTransport connections.
    pub accepts_browsers: bool,
    /// The seed of the endpoint's random choices, from [`SocketFactory::rng_seed`].
    pub rng_seed: Option<u64>,
}

/// Opens a server's endpoint. It must be called inside a tokio runtime.
#[doc(hidden)]
pub fn listen_with(
    socket: Arc<dyn AsyncUdpSocket>,
    identity: &ServerIdentity,
    options: ListenOptions,
) -> io::Result<Endpoint> {
    let mut transport = transport_config(SERVER_RECEIVE_WINDOW_BYTES);
    let browser_key = identity.browser_key().filter(|_| options.accepts_browsers);
    if browser_key.is_some() {
        // These limits are sent before it is known whether the client is a browser.
        transport
            .max_concurrent_bidi_streams(BROWSER_BIDI_STREAMS.into())
            .max_concurrent_uni_streams(BROWSER_UNI_STREAMS.into());
    } else {
        transport.max_concurrent_bidi_streams(1_u32.into());
    }

    let lasting = identity.certified_key().map_err(io::Error::other)?;
    let mut config = tls::server_config(lasting, browser_key).map_err(io::Error::other)?;
    config
        .transport_config(Arc::new(transport))
        .max_incoming(MAX_INCOMING)
        .incoming_buffer_size(INCOMING_BUFFER_BYTES)
        .incoming_buffer_size_total(TOTAL_INCOMING_BUFFER_BYTES);
    open_endpoint(
        socket,
        Some(config),
        SERVER_CONNECTION_ID_BYTES,
        options.rng_seed,
    )
}

/// Opens an endpoint for one connection to a server.
pub(super) fn open_client_endpoint(
    sockets: &dyn SocketFactory,
    local_address: SocketAddr,
) -> io::Result<Endpoint> {
    let mut transport = transport_config(CLIENT_RECEIVE_WINDOW_BYTES);
    // The reason for a disconnection has a stream of its own, and room to arrive even when the main
    // stream is not being read.
    let connection_window_bytes = CLIENT_RECEIVE_WINDOW_BYTES + MAX_REASON_BYTES;
    transport
        .max_concurrent_uni_streams(1_u32.into())
        .receive_window(VarInt::from_u32(connection_window_bytes as u32));

    let mut config = tls::client_config().map_err(io::Error::other)?;
    config.transport_config(Arc::new(transport));

    let socket = sockets.bind(local_address)?;
    let mut endpoint = open_endpoint(socket, None, CLIENT_CONNECTION_ID_BYTES, sockets.rng_seed())?;
    endpoint.set_default_client_config(config);
    Ok(endpoint)
}

fn open_endpoint(
    socket: Arc<dyn AsyncUdpSocket>,
    server_config: Option<ServerConfig>,
    connection_id_bytes: usize,
    rng_seed: Option<u64>,
) -> io::Result<Endpoint> {
    let mut config = EndpointConfig::default();
    config.rng_seed(rng_seed.map(expand_seed));
    config.cid_generator(move || Box::new(RandomConnectionIdGenerator::new(connection_id_bytes)));
    Endpoint::new_with_abstract_socket(config, server_config, socket, Arc::new(TokioRuntime))
}

/// The settings that client and server share. The peer may open no stream until one is allowed.
fn transport_config(receive_window_bytes: usize) -> TransportConfig {
    let receive_window = VarInt::from_u32(receive_window_bytes as u32);
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(0_u32.into())
        .max_concurrent_uni_streams(0_u32.into())
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_TIMEOUT_MS).into()))
        .stream_receive_window(receive_window)
        .receive_window(receive_window)
        .send_window(SEND_WINDOW_BYTES as u64)
        .initial_rtt(INITIAL_ROUND_TRIP)
        .mtu_discovery_config(None)
        .ack_frequency_config(Some(ack_frequency_config()))
        .congestion_controller_factory(Arc::new(MinWindowFactory))
        .datagram_receive_buffer_size(Some(DATAGRAM_RECEIVE_BUFFER_BYTES))
        .datagram_send_buffer_size(DATAGRAM_SEND_BUFFER_BYTES);
    config
}

fn ack_frequency_config() -> AckFrequencyConfig {
    let mut config = AckFrequencyConfig::default();
    config
        // A lost datagram is never sent again, so there is no hurry to report one.
        .reordering_threshold(0_u32.into())
        .ack_eliciting_threshold(PACKETS_PER_ACK.into())
        .max_ack_delay(Some(MAX_ACK_DELAY));
    config
}
