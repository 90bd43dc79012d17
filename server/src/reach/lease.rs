//! The terms on which a router forwards a port, whichever protocol they were agreed in.

use std::{
    net::{IpAddr, SocketAddr},
    time::{Duration, Instant},
};

use super::{route::RouterRoute, status::PortForwardError};
use crate::address::is_public;

/// The lease that is asked for is short, so that a mapping does not long outlive a crash.
pub(super) const LEASE_SECONDS: u32 = 600;

/// A router's promise to forward a public address to the server for a while.
#[derive(Clone, Copy)]
pub(super) struct PortLease {
    pub route: RouterRoute,
    /// The address at which the internet reaches the server.
    pub public_address: SocketAddr,
    pub expires_at: Instant,
}

impl PortLease {
    pub(super) fn time_left(&self) -> Duration {
        self.expires_at.saturating_duration_since(Instant::now())
    }
}

/// Accepts the address that a router gives as its own, if the internet can reach it.
pub(super) fn require_public_ip(ip: IpAddr) -> Result<IpAddr, PortForwardError> {
    let ip = ip.to_canonical();
    if ip.is_unspecified() {
        Err(PortForwardError::Offline)
    } else if is_public(ip) {
        Ok(ip)
    } else {
        Err(PortForwardError::CarrierNat)
    }
}
