//! A port mapping on the router, made by whichever protocol the router speaks.
//!
//! PCP and its forerunner NAT-PMP take one packet, so they are tried first. UPnP is the one that
//! most routers have.

use super::{
    lease::PortLease,
    pcp::{Nonce, PcpMapping},
    route::RouterRoute,
    status::PortForwardError,
    upnp::UpnpMapping,
};

pub(super) enum PortMapping {
    /// The mapping was made by PCP or NAT-PMP.
    Pcp(PcpMapping),
    Upnp(Box<UpnpMapping>),
}

impl PortMapping {
    /// Asks for a first mapping.
    pub(super) async fn request(
        route: RouterRoute,
        nonce: Nonce,
    ) -> Result<Self, PortForwardError> {
        let pcp_error = match PcpMapping::request(route, nonce, None).await {
            Ok(mapping) => return Ok(Self::Pcp(mapping)),
            Err(error) => error,
        };
        match UpnpMapping::request(route, None) {
            Ok(mapping) => Ok(Self::Upnp(Box::new(mapping))),
            Err(upnp_error) => Err(pcp_error.most_informative(upnp_error)),
        }
    }

    /// Renews the mapping by the protocol that made it. A router that has forgotten the mapping
    /// makes it anew.
    pub(super) async fn renew(&self, nonce: Nonce) -> Result<Self, PortForwardError> {
        match self {
            Self::Pcp(PcpMapping { lease, .. }) => {
                let renewed = PcpMapping::request(lease.route, nonce, Some(lease.public_address));
                Ok(Self::Pcp(renewed.await?))
            }
            Self::Upnp(mapping) => Ok(Self::Upnp(Box::new(mapping.renew()?))),
        }
    }

    pub(super) fn lease(&self) -> PortLease {
        match self {
            Self::Pcp(mapping) => mapping.lease,
            Self::Upnp(mapping) => mapping.lease,
        }
    }

    /// Whether the mapping may still work after a renewal that failed with `error`.
    pub(super) fn may_survive(&self, error: PortForwardError) -> bool {
        match error {
            PortForwardError::Silent | PortForwardError::Unreadable => true,
            // A refusal by PCP leaves a mapping as it was. UPnP refuses only one that has gone.
            PortForwardError::Refused => matches!(self, Self::Pcp(_)),
            _ => false,
        }
    }

    /// Deletes the mapping. If the router does not hear of this, the lease runs out by itself.
    pub(super) async fn delete(self) {
        match self {
            Self::Pcp(mapping) => mapping.delete().await,
            Self::Upnp(mapping) => mapping.delete(),
        }
    }
}
