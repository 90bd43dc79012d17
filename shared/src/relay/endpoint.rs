//! Opens iroh endpoints that contact only the relays that they are given.

use std::{net::IpAddr, sync::Arc};

use iroh::{
    Endpoint, NetReportConfig, RelayConfig, RelayMode, RelayUrl, SecretKey, Watcher,
    defaults::prod,
    endpoint::{AckFrequencyConfig, Builder, QuicTransportConfig, VarInt, presets},
    tls::CaTlsConfig,
};

use super::congestion::MinWindowFactory;
use crate::{
    connection::TransportError,
    protocol::{RelayAddress, RelayChoice, ServerAddress},
    quic::{
        SignatureOnlyVerifier,
        settings::{
            CLIENT_RECEIVE_WINDOW_BYTES, DATAGRAM_RECEIVE_BUFFER_BYTES, DATAGRAM_SEND_BUFFER_BYTES,
            IDLE_TIMEOUT_MS, INITIAL_ROUND_TRIP, MAX_ACK_DELAY, MAX_REASON_BYTES, PACKETS_PER_ACK,
            SEND_WINDOW_BYTES, SERVER_RECEIVE_WINDOW_BYTES,
        },
    },
    text::sanitize_line,
};

/// The ALPN protocol id has no version in it, so that any two releases get as far as a hello.
pub(super) const ALPN: &[u8] = b"korok";
const MAX_REFUSAL_CHARACTERS: usize = 120;

pub(super) enum EndpointRole {
    Host(Box<SecretKey>),
    /// A guest has a new key for each connection, so a relay cannot follow them from game to game.
    Guest,
}

/// Opens an endpoint, whose UDP socket is on `local_ip` unless that is `None`.
pub(super) async fn open(
    role: EndpointRole,
    relays: &[RelayAddress],
    local_ip: Option<IpAddr>,
) -> Result<Endpoint, TransportError> {
    let mut net_report = NetReportConfig::default();
    net_report.captive_portal_check = false;
    let configs: Result<_, _> = relays.iter().map(relay_config).collect();
    let mut builder = Endpoint::builder(presets::Minimal)
        .relay_mode(RelayMode::Custom(configs?))
        .net_report_config(net_report)
        .transport_config(transport_config(&role));
    if let EndpointRole::Host(secret) = role {
        builder = builder.secret_key(*secret).alpns(vec![ALPN.to_vec()]);
    }
    if relays.iter().all(|relay| is_self_signed(relay.address())) {
        builder = builder.ca_tls_config(CaTlsConfig::custom_server_cert_verifier(Arc::new(
            |provider| {
                Ok(Arc::new(SignatureOnlyVerifier(
                    provider.signature_verification_algorithms,
                )))
            },
        )));
    }
    let opened = bind_to(builder, local_ip)?.bind().await;
    opened.map_err(|error| TransportError::NoSocket(error.to_string()))
}

/// The relays from which a host takes the nearest.
pub(super) fn candidates(choice: &RelayChoice) -> Vec<RelayAddress> {
    if let RelayChoice::Own(relay) = choice {
        return vec![relay.clone()];
    }
    let hosts = [
        prod::NA_EAST_RELAY_HOSTNAME,
        prod::NA_WEST_RELAY_HOSTNAME,
        prod::EU_RELAY_HOSTNAME,
        prod::AP_RELAY_HOSTNAME,
    ];
    // Safari is reported to refuse a name that ends in a dot.
    let relays = hosts.map(|host| host.trim_end_matches('.').parse());
    relays.into_iter().flatten().collect()
}

pub(super) fn relay_config(relay: &RelayAddress) -> Result<RelayConfig, TransportError> {
    let url = relay.base_url().parse::<RelayUrl>();
    let url = url.map_err(|_| TransportError::UnknownHost(relay.address().host().into()))?;
    let mut config = RelayConfig::from(url);
    match (&mut config.quic, relay.discovery_port()) {
        (Some(discovery), Some(port)) => discovery.port = port,
        (discovery, _) => *discovery = None,
    }
    config.auth_token = relay.access_token();
    Ok(config)
}

/// Whether the endpoint is connected to this relay. An error says why not, if that is known yet.
pub(super) fn is_connected(
    endpoint: &Endpoint,
    relay: &RelayAddress,
) -> Result<bool, TransportError> {
    let statuses = endpoint.home_relay_status().get();
    let url = relay.base_url();
    let Some(status) = statuses.iter().find(|status| status.url().as_str() == url) else {
        return Ok(false);
    };
    match status.auth_denied_reason() {
        Some(reason) => Err(TransportError::RelayRefused(
            relay.address().clone(),
            sanitize_line(reason)
                .chars()
                .take(MAX_REFUSAL_CHARACTERS)
                .collect(),
        )),
        None => Ok(status.is_connected()),
    }
}

/// A relay with no name has no certificate from an authority. Play is encrypted from end to end,
/// so someone who posed as such a relay could learn only its access token, and who talks to whom.
fn is_self_signed(relay: &ServerAddress) -> bool {
    relay.is_loopback() || relay.host().parse::<IpAddr>().is_ok()
}

#[cfg(not(target_family = "wasm"))]
fn bind_to(builder: Builder, local_ip: Option<IpAddr>) -> Result<Builder, TransportError> {
    let Some(ip) = local_ip else {
        return Ok(builder);
    };
    let bound = builder.clear_ip_transports().bind_addr((ip, 0));
    bound.map_err(|error| TransportError::NoSocket(error.to_string()))
}

/// A browser has no socket to bind.
#[cfg(target_family = "wasm")]
fn bind_to(builder: Builder, _local_ip: Option<IpAddr>) -> Result<Builder, TransportError> {
    Ok(builder)
}

/// A guest opens the main stream, and a host one for its proof and one for its reason for closing.
fn transport_config(role: &EndpointRole) -> QuicTransportConfig {
    let (bidi_streams, uni_streams, window_bytes) = match role {
        EndpointRole::Host(_) => (1_u32, 0_u32, SERVER_RECEIVE_WINDOW_BYTES),
        EndpointRole::Guest => (0, 2, CLIENT_RECEIVE_WINDOW_BYTES),
    };
    let mut acks = AckFrequencyConfig::default();
    acks.reordering_threshold(0_u32.into())
        .ack_eliciting_threshold(PACKETS_PER_ACK.into())
        .max_ack_delay(Some(MAX_ACK_DELAY));
    QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(bidi_streams.into())
        .max_concurrent_uni_streams(uni_streams.into())
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_TIMEOUT_MS).into()))
        .stream_receive_window(VarInt::from_u32(window_bytes as u32))
        .receive_window(VarInt::from_u32((window_bytes + MAX_REASON_BYTES) as u32))
        .send_window(SEND_WINDOW_BYTES as u64)
        .initial_rtt(INITIAL_ROUND_TRIP)
        .mtu_discovery_config(None)
        .ack_frequency_config(Some(acks))
        .congestion_controller_factory(Arc::new(MinWindowFactory))
        .datagram_receive_buffer_size(Some(DATAGRAM_RECEIVE_BUFFER_BYTES))
        .datagram_send_buffer_size(DATAGRAM_SEND_BUFFER_BYTES)
        .build()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_relays_are_irohs_own_four_and_their_certificates_are_checked() {
        let ours = candidates(&RelayChoice::Public);
        let irohs = prod::default_relay_map();
        assert_eq!(ours.len(), irohs.len());
        for relay in ours {
            let config = relay_config(&relay).unwrap();
            let with_dot = format!("https://{}./", relay.address().host());
            assert_eq!(
                irohs.get(&with_dot.parse().unwrap()).unwrap().quic,
                config.quic
            );
            assert!(!is_self_signed(relay.address()));
        }
    }
}
