//! Port mapping by UPnP's Internet Gateway Device protocol.
//!
//! UPnP knows a mapping only by its external port, and many routers let any machine replace or
//! delete any other's. So the owner of a port is looked up before either is done.

mod gateway;

use gateway::UpnpGateway;

use super::{lease::PortLease, route::RouterRoute, status::PortForwardError};

/// The number of external ports that are tried, from the server's own port upward, in case other
/// machines in the home have taken some.
const PORTS_TO_TRY: u16 = 8;

/// A mapping that was made by UPnP.
pub(super) struct UpnpMapping {
    pub lease: PortLease,
    gateway: UpnpGateway,
}

impl UpnpMapping {
    /// Finds the router and makes a mapping. The port of `current` is tried first.
    pub(super) fn request(
        route: RouterRoute,
        current: Option<PortLease>,
    ) -> Result<Self, PortForwardError> {
        Self::request_from(UpnpGateway::discover(route)?, route, current)
    }

    pub(super) fn renew(&self) -> Result<Self, PortForwardError> {
        let route = self.lease.route;
        match Self::request_from(self.gateway.clone(), route, Some(self.lease)) {
            // A router that has restarted may answer on another TCP port, and must be found again.
            Err(PortForwardError::Silent | PortForwardError::Unreadable) => {
                Self::request(route, Some(self.lease))
            }
            result => result,
        }
    }

    /// Deletes the mapping, unless its port has since gone to another machine.
    pub(super) fn delete(&self) {
        self.gateway.release_port(self.lease.public_address.port());
    }

    fn request_from(
        mut gateway: UpnpGateway,
        route: RouterRoute,
        current: Option<PortLease>,
    ) -> Result<Self, PortForwardError> {
        let public_ip = gateway.public_ip()?;
        let current_port = current.map(|lease| lease.public_address.port());
        let other_ports =
            (0..PORTS_TO_TRY).filter_map(|offset| route.local_port.get().checked_add(offset));
        for port in current_port.into_iter().chain(other_ports) {
            let current_expiry = current
                .filter(|lease| lease.public_address.port() == port)
                .map(|lease| lease.expires_at);
            if let Some(expires_at) = gateway.claim_port(port, current_expiry)? {
                let lease = PortLease {
                    route,
                    public_address: (public_ip, port).into(),
                    expires_at,
                };
                return Ok(Self { lease, gateway });
            }
        }
        Err(PortForwardError::Refused)
    }
}
