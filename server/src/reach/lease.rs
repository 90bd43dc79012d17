//! A port that the router has opened for a while, by whichever protocol it speaks.
//!
//! PCP and its forerunner NAT-PMP take one packet, so they are tried first. UPnP is the one that
//! most routers have.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    num::NonZero,
    time::Instant,
};

use super::{PortForwardError, is_public, pcp, upnp};

/// It is short, so that a mapping does not long outlive a crash.
pub(super) const LEASE_SECONDS: u32 = 600;

/// Where the server is on the home network, and where the router is.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Route {
    pub local: Ipv4Addr,
    pub port: NonZero<u16>,
    pub router: Ipv4Addr,
}

impl Route {
    pub(super) fn server(self) -> SocketAddr {
        (self.local, self.port.get()).into()
    }
}

pub(super) struct Lease {
    pub route: Route,
    /// Where the outside world reaches the port.
    pub public: SocketAddr,
    pub expires: Instant,
    pub grant: Grant,
}

pub(super) enum Grant {
    /// By PCP or NAT-PMP.
    Pcp(crab_nat::PortMapping),
    Upnp(Box<upnp::Mapping>),
}

impl Lease {
    /// Renews `current`, or asks for a first lease. A router that has forgotten it makes it anew.
    pub(super) async fn request(
        route: Route,
        nonce: pcp::Nonce,
        current: Option<&Self>,
    ) -> Result<Self, PortForwardError> {
        let Some(current) = current else {
            return match pcp::map(route, nonce, None).await {
                Ok(lease) => Ok(lease),
                Err(first) => upnp::map(route, None).map_err(|second| first.most_telling(second)),
            };
        };
        match &current.grant {
            Grant::Pcp(_) => pcp::map(route, nonce, Some(current.public)).await,
            Grant::Upnp(mapping) => upnp::renew(mapping, current),
        }
    }

    /// Whether the mapping may still work after a renewal that failed in this way.
    pub(super) fn may_outlast(&self, trouble: PortForwardError) -> bool {
        match trouble {
            PortForwardError::Silent | PortForwardError::Unreadable => true,
            // PCP leaves a mapping as it was. A UPnP renewal is refused only if that has gone.
            PortForwardError::Refused => matches!(self.grant, Grant::Pcp(_)),
            _ => false,
        }
    }

    /// If the router does not hear of this, the lease runs out by itself.
    pub(super) async fn give_up(self) {
        match self.grant {
            Grant::Pcp(mapping) => drop(mapping.try_drop().await),
            Grant::Upnp(mapping) => upnp::unmap(&mapping, self.route, self.public.port()),
        }
    }
}

/// Accepts the address that a router gives as its own, if the internet can reach it.
pub(super) fn public_ip(ip: IpAddr) -> Result<IpAddr, PortForwardError> {
    match ip.to_canonical() {
        ip if ip.is_unspecified() => Err(PortForwardError::Offline),
        ip if is_public(ip) => Ok(ip),
        _ => Err(PortForwardError::CarrierNat),
    }
}
