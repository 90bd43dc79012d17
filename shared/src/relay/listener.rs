//! The host's side: stays connected to a relay, and accepts the guests who come through it.

use std::{net::IpAddr, sync::Arc, time::Duration};

use iroh::{Endpoint, Watcher, endpoint::Incoming};
use n0_future::{
    FuturesUnordered, StreamExt,
    time::{Instant, timeout},
};

use super::{
    endpoint::{self, EndpointRole},
    identity::RelayIdentity,
    peer::{CLOSE_TIMEOUT, RelayPeer},
};
use crate::{
    connection::{Connection, TransportError},
    protocol::{RelayAddress, RelayChoice, RelayRoute, codec, limits::GREETING_TIMEOUT},
    quic::QuicConnection,
};

/// The most guests who have come through the relay and have not joined yet.
const MAX_PENDING: usize = 64;
/// A relay that has been out of reach for this long is reported, and then looked for this often.
const RETRY_INTERVAL: Duration = Duration::from_secs(5);

/// A host's place at a relay.
pub struct RelayListener {
    endpoint: Endpoint,
    identity: RelayIdentity,
    relays: Vec<RelayAddress>,
}

/// Whether guests can come through the relay.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RelayStatus {
    /// No relay has answered yet.
    Connecting,
    /// Guests can come by this route.
    Connected(RelayRoute),
    /// The relay is out of reach, or refuses. It is tried again for as long as the game runs.
    Failed(TransportError),
}

impl RelayIdentity {
    /// The route to this host, if that is known before any relay has answered.
    pub fn route_through(&self, choice: &RelayChoice) -> Option<RelayRoute> {
        match choice {
            RelayChoice::Own(relay) => Some(RelayRoute::new(relay.clone(), self.public_key())),
            RelayChoice::Public => None,
        }
    }
}

impl RelayListener {
    /// Begins connecting to a relay. A punched path will use `local_ip`, or any address if `None`.
    pub async fn open(
        identity: RelayIdentity,
        choice: &RelayChoice,
        local_ip: Option<IpAddr>,
    ) -> Result<Self, TransportError> {
        let relays = endpoint::candidates(choice);
        let role = EndpointRole::Host(Box::new(identity.secret.clone()));
        Ok(Self {
            endpoint: endpoint::open(role, &relays, local_ip).await?,
            identity,
            relays,
        })
    }

    /// Keeps the connection to the relay, and reports each change in it. This never returns.
    ///
    /// The first relay to be connected is kept for good, since links will name it.
    pub async fn stay_connected(&self, mut on_change: impl AsyncFnMut(RelayStatus)) {
        let mut relays = &self.relays[..];
        let mut changes = self.endpoint.home_relay_status();
        let mut reported = RelayStatus::Connecting;
        let mut retry_at = Instant::now() + RETRY_INTERVAL;
        loop {
            let mut status = None;
            for relay in relays {
                match endpoint::is_connected(&self.endpoint, relay) {
                    Ok(true) => {
                        self.forget_all_but(relay, relays).await;
                        relays = std::slice::from_ref(relay);
                        retry_at = Instant::now() + RETRY_INTERVAL;
                        let route = RelayRoute::new(relay.clone(), self.identity.public_key());
                        status = Some(RelayStatus::Connected(route));
                    }
                    Ok(false) => {}
                    Err(refusal) => status = Some(RelayStatus::Failed(refusal)),
                }
            }
            if status.is_none() && Instant::now() >= retry_at {
                retry_at = Instant::now() + RETRY_INTERVAL;
                self.probe_again(&relays[0]).await;
                let address = relays[0].address().clone();
                status = Some(RelayStatus::Failed(TransportError::RelayUnreachable(
                    address,
                )));
            }
            if let Some(status) = status.filter(|status| *status != reported) {
                reported = status.clone();
                on_change(status).await;
            }
            if let Ok(Err(_)) = timeout(RETRY_INTERVAL, changes.updated()).await {
                return std::future::pending().await;
            }
        }
    }

    /// Runs `serve` for each guest's connection. A guest counts as pending until that returns.
    pub async fn accept_all<Served: Future<Output = ()>>(
        &self,
        serve: impl Fn(Box<dyn Connection>) -> Served,
    ) {
        let mut pending = FuturesUnordered::new();
        loop {
            let incoming = tokio::select! {
                Some(()) = pending.next() => continue,
                incoming = self.endpoint.accept() => incoming,
            };
            match incoming {
                Some(incoming) if pending.len() >= MAX_PENDING => incoming.refuse(),
                Some(incoming) => pending.push(async {
                    if let Ok(Some(connection)) =
                        timeout(GREETING_TIMEOUT, self.accept(incoming)).await
                    {
                        serve(connection).await;
                    }
                }),
                None => return,
            }
        }
    }

    /// Leaves the relay, and ends every connection that came through it.
    pub async fn close(&self) {
        timeout(CLOSE_TIMEOUT, self.endpoint.close()).await.ok();
    }

    /// The TLS settings with which the relay is reached, for other requests to it.
    #[doc(hidden)]
    pub fn tls_config(&self) -> &rustls::ClientConfig {
        self.endpoint.tls_config()
    }

    async fn accept(&self, incoming: Incoming) -> Option<Box<dyn Connection>> {
        let quic = incoming.await.ok()?;
        let mut proof = quic.open_uni().await.ok()?;
        proof
            .write_all(&codec::encode(&self.identity.proof))
            .await
            .ok()?;
        proof.finish().ok()?;
        let (send, receive) = quic.accept_bi().await.ok()?;
        let peer = RelayPeer {
            quic,
            guest_endpoint: None,
        };
        Some(QuicConnection::boxed(peer, send, receive))
    }

    async fn forget_all_but(&self, kept: &RelayAddress, relays: &[RelayAddress]) {
        let others = relays.iter().filter(|relay| *relay != kept);
        for config in others.flat_map(endpoint::relay_config) {
            self.endpoint.remove_relay(&config.url).await;
        }
    }

    /// iroh probes its relays when their list is touched, and otherwise only twice a minute.
    async fn probe_again(&self, relay: &RelayAddress) {
        if let Ok(config) = endpoint::relay_config(relay) {
            self.endpoint
                .insert_relay(config.url.clone(), Arc::new(config))
                .await;
        }
    }
}
