//! The guest's side: races an invite's addresses against its relay.

use std::{net::Ipv4Addr, pin::pin, time::Duration};

use iroh::{
    Endpoint, EndpointAddr, EndpointId,
    endpoint::{ConnectingError, ConnectionError},
};
use n0_future::time::{sleep, timeout};

use super::{
    endpoint::{self, ALPN, EndpointRole},
    identity::HostProof,
    peer::RelayPeer,
};
use crate::{
    connection::{Connection, DialOutcome, TransportError, VerifiedServer},
    protocol::{Fingerprint, Invite, RelayAddress, RelayRoute, codec},
    quic::QuicConnection,
};

/// A server that answers at one of its addresses within this time is joined without the relay ever
/// being contacted. After it, a direct handshake still needs fewer round trips than a relayed one.
const DIRECT_HEAD_START: Duration = Duration::from_millis(250);
const RELAY_TIMEOUT: Duration = Duration::from_secs(8);
const MAX_PROOF_BYTES: usize = 4096;
const REFUSAL_POLL_INTERVAL: Duration = Duration::from_millis(250);

/// Connects by whichever route works first. `direct` dials the invite's addresses.
///
/// On either route, the server has proved its identity before this returns.
pub async fn race_routes(
    invite: &Invite,
    direct: impl Future<Output = DialOutcome>,
) -> DialOutcome {
    let (Some(route), Some(fingerprint)) = (invite.relay_route(), invite.fingerprint) else {
        return direct.await;
    };
    // iroh's futures are large, and most joins never need them.
    let mut relayed = Box::pin(dial(route, fingerprint));
    if !invite.has_direct_route() {
        return relayed.await;
    }

    let mut direct = pin!(direct);
    let early = timeout(DIRECT_HEAD_START, &mut direct).await;
    let mut direct = pin!(async {
        match early {
            Ok(outcome) => outcome,
            Err(_) => direct.await,
        }
    });
    let (direct, relayed) = tokio::select! {
        biased;
        outcome = &mut direct => match outcome {
            Ok(connected) => return Ok(connected),
            failure => (failure, relayed.await),
        },
        outcome = &mut relayed => match outcome {
            Ok(connected) => return Ok(connected),
            failure => (direct.await, failure),
        },
    };
    match (direct, relayed) {
        (Ok(connected), _) | (_, Ok(connected)) => Ok(connected),
        (Err(TransportError::Busy), _) | (_, Err(TransportError::Busy)) => {
            Err(TransportError::Busy)
        }
        (Err(direct), Err(relayed)) => Err(TransportError::NoRoute {
            direct: Box::new(direct),
            relayed: Box::new(relayed),
        }),
    }
}

async fn dial(route: &RelayRoute, fingerprint: Fingerprint) -> DialOutcome {
    let relay = route.relay();
    let address = relay.address();
    // A relay on this machine is reached over loopback, so that no port is opened to the network.
    let local_ip = address.is_loopback().then_some(Ipv4Addr::LOCALHOST.into());
    let endpoint =
        endpoint::open(EndpointRole::Guest, std::slice::from_ref(relay), local_ip).await?;

    let outcome = tokio::select! {
        outcome = timeout(RELAY_TIMEOUT, connect(&endpoint, route, fingerprint)) => outcome,
        refusal = refusal(&endpoint, relay) => return Err(refusal),
    };
    match outcome {
        Ok(connection) => Ok((connection?, VerifiedServer::new(None, fingerprint))),
        Err(_) if endpoint::is_connected(&endpoint, relay)? => {
            Err(TransportError::HostNotAtRelay(address.clone()))
        }
        Err(_) => Err(TransportError::RelayUnreachable(address.clone())),
    }
}

/// Connects to the host, opens the stream, and checks the host's proof.
async fn connect(
    endpoint: &Endpoint,
    route: &RelayRoute,
    fingerprint: Fingerprint,
) -> Result<Box<dyn Connection>, TransportError> {
    let address = route.relay().address();
    let not_there = || TransportError::HostNotAtRelay(address.clone());
    let host_id = EndpointId::from_bytes(&route.host_key).map_err(|_| not_there())?;
    let relay_url = endpoint::relay_config(route.relay())?.url;
    let host = EndpointAddr::new(host_id).with_relay_url(relay_url);
    let connecting = endpoint
        .connect_with_opts(host, ALPN, Default::default())
        .await;
    let quic = match connecting.map_err(|_| not_there())?.await {
        Ok(quic) => quic,
        // Only a host that is there can end a handshake, which it does when it has too many.
        Err(ConnectingError::ConnectionError {
            source: ConnectionError::ConnectionClosed(_),
            ..
        }) => {
            return Err(TransportError::Busy);
        }
        Err(_) => return Err(not_there()),
    };

    // The host cannot see the main stream before the hello, so the proof has a stream of its own.
    let proof = async {
        let mut stream = quic.accept_uni().await.ok()?;
        stream.read_to_end(MAX_PROOF_BYTES).await.ok()
    };
    let proof: HostProof = codec::decode(&proof.await.ok_or(TransportError::Lost)?)?;
    if !proof.proves(&route.host_key, fingerprint) {
        return Err(TransportError::OtherCertificate(address.clone()));
    }

    let (send, receive) = quic.open_bi().await.map_err(|_| TransportError::Lost)?;
    let peer = RelayPeer {
        quic,
        guest_endpoint: Some(endpoint.clone()),
    };
    Ok(QuicConnection::boxed(peer, send, receive))
}

/// Waits until the relay turns this endpoint away, which it may never do.
async fn refusal(endpoint: &Endpoint, relay: &RelayAddress) -> TransportError {
    loop {
        if let Err(refusal) = endpoint::is_connected(endpoint, relay) {
            return refusal;
        }
        sleep(REFUSAL_POLL_INTERVAL).await;
    }
}
