//! The accept loop, which limits who may begin a handshake.
//!
//! A handshake is the costliest thing that a stranger can ask for.

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use korok_shared::transport::ServerIdentity;
use quinn::Endpoint;
use tokio::{sync::watch, time::Instant};

use super::{RoomHandle, handshake};
use crate::{
    address::IpPrefix,
    rate_limit::{Rate, RateLimiter},
};

/// The most connections that have not joined yet: in all, and from one address.
const MAX_PENDING: usize = 256;
const MAX_PENDING_PER_ADDRESS: usize = 64;
/// With this many pending, a newcomer must first prove its address by answering a QUIC Retry.
const RETRY_THRESHOLD: usize = 16;
/// The limit on connections from one address. The burst lets a full server join from one machine.
const CONNECTION_RATE: Rate = Rate {
    burst: 1200,
    interval: Duration::from_millis(100),
};

pub(super) async fn accept_connections(
    endpoint: &Endpoint,
    identity: Arc<ServerIdentity>,
    room: RoomHandle,
    is_stopping: &watch::Sender<bool>,
) {
    let started = Instant::now();
    let mut limiter = RateLimiter::new(CONNECTION_RATE);
    // Each entry is alive for as long as the task of its handshake is.
    let mut pending: Vec<Weak<IpPrefix>> = Vec::new();

    while let Some(incoming) = endpoint.accept().await {
        pending.retain(|entry| entry.strong_count() > 0);
        if pending.len() >= RETRY_THRESHOLD && !incoming.remote_address_validated() {
            incoming.retry().ok();
            continue;
        }

        let prefix = IpPrefix::from(incoming.remote_address().ip());
        let prefixes = pending.iter().filter_map(Weak::upgrade);
        let pending_from_prefix = prefixes.filter(|other| **other == prefix).count();
        let is_allowed = pending.len() < MAX_PENDING
            && pending_from_prefix < MAX_PENDING_PER_ADDRESS
            && limiter.try_take(prefix, started.elapsed());
        if !is_allowed {
            room.metrics.refusals.inc();
            incoming.refuse();
            continue;
        }

        let entry = Arc::new(prefix);
        pending.push(Arc::downgrade(&entry));
        let handshake = handshake::run(
            incoming,
            identity.clone(),
            room.clone(),
            is_stopping.subscribe(),
        );
        tokio::spawn(async move {
            handshake.await;
            drop(entry);
        });
    }
}
