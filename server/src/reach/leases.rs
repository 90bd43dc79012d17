//! The three ways of asking a router for a port. PCP and its forerunner NAT-PMP take one packet, so
//! they are tried first; UPnP is the one that most routers have.

use std::{
    net::{Ipv4Addr, SocketAddr},
    num::NonZero,
    time::Duration,
};

use crab_nat::{
    InternetProtocol, MappingFailure, PortMapping, PortMappingOptions, PortMappingType,
    TimeoutConfig, natpmp, pcp,
};
use igd_next::{
    AddPortError, Gateway, GetExternalIpError, PortMappingProtocol::UDP, RequestError,
    SearchOptions,
};

use super::{RouterTrouble, is_public};

/// Short, so that a mapping does not long outlive a crash.
const LEASE_SECONDS: u32 = 600;
const SEARCH_TIMEOUT: Duration = Duration::from_secs(3);
const RETRIES: TimeoutConfig = TimeoutConfig {
    initial_timeout: Duration::from_millis(250),
    max_retries: 2,
    max_retry_timeout: None,
};
/// Outside ports that are tried, from the inside one up, in case others in the home have them.
const PORTS_TRIED: u16 = 8;
const DESCRIPTION: &str = "Korok Hunt";

pub(super) struct Lease {
    /// Where the outside world reaches the port.
    pub public: SocketAddr,
    grant: Grant,
}

enum Grant {
    Pcp(PortMapping),
    Upnp(Box<Gateway>, SocketAddr),
}

impl Lease {
    pub(super) async fn take(local: SocketAddr, router: Ipv4Addr) -> Result<Self, RouterTrouble> {
        let lease = match by_pcp(local, router).await {
            Ok(lease) => lease,
            Err(first) => by_upnp(local, router).map_err(|second| second.max(first))?,
        };
        if is_public(lease.public.ip()) {
            return Ok(lease);
        }
        lease.give_up().await;
        Err(RouterTrouble::CarrierNat)
    }

    /// Half of it, after which it should be renewed.
    pub(super) fn half_life(&self) -> Duration {
        let seconds =
            if let Grant::Pcp(mapping) = &self.grant { mapping.lifetime() } else { LEASE_SECONDS };
        Duration::from_secs(seconds.clamp(2, LEASE_SECONDS).into()) / 2
    }

    /// Returns whether it still holds, at the same public address.
    pub(super) async fn renew(&mut self) -> bool {
        match &mut self.grant {
            Grant::Pcp(mapping) => {
                mapping.renew().await.is_ok() && public_of(mapping).await == Some(self.public)
            }
            Grant::Upnp(gateway, local) => {
                add(gateway, self.public.port(), *local).is_ok()
                    && gateway.get_external_ip().is_ok_and(|ip| ip == self.public.ip())
            }
        }
    }

    /// If the router does not hear of this, the lease runs out by itself.
    pub(super) async fn give_up(self) {
        match self.grant {
            Grant::Pcp(mapping) => drop(mapping.try_drop().await),
            Grant::Upnp(gateway, _) => drop(gateway.remove_port(UDP, self.public.port())),
        }
    }
}

async fn by_pcp(local: SocketAddr, router: Ipv4Addr) -> Result<Lease, RouterTrouble> {
    let port = NonZero::new(local.port()).ok_or(RouterTrouble::Refused)?;
    let options = PortMappingOptions {
        external_port: Some(port),
        lifetime_seconds: Some(LEASE_SECONDS),
        timeout_config: Some(RETRIES),
    };
    let mapping = PortMapping::new(router.into(), local.ip(), InternetProtocol::Udp, port, options);
    let mapping = match mapping.await {
        Ok(mapping) => mapping,
        Err(MappingFailure::Pcp(pcp::Failure::Timeout | pcp::Failure::Socket(_))) => {
            return Err(RouterTrouble::Silent);
        }
        // A refusal does not say why, but the router's own address may.
        Err(_) => {
            return Err(match natpmp::external_address(router.into(), Some(RETRIES)).await {
                Ok(ip) if !is_public(ip.into()) => RouterTrouble::CarrierNat,
                Err(natpmp::Failure::NetworkFailure) => RouterTrouble::CarrierNat,
                _ => RouterTrouble::Refused,
            });
        }
    };
    let public = public_of(&mapping).await.ok_or(RouterTrouble::Silent)?;
    Ok(Lease { public, grant: Grant::Pcp(mapping) })
}

async fn public_of(mapping: &PortMapping) -> Option<SocketAddr> {
    let ip = match mapping.mapping_type() {
        PortMappingType::Pcp { external_ip, .. } => external_ip.to_canonical(),
        PortMappingType::NatPmp => {
            natpmp::external_address(mapping.gateway(), Some(RETRIES)).await.ok()?.into()
        }
    };
    Some((ip, mapping.external_port().get()).into())
}

fn by_upnp(local: SocketAddr, router: Ipv4Addr) -> Result<Lease, RouterTrouble> {
    let mut search = SearchOptions::default();
    (search.bind_addr, search.timeout) = ((local.ip(), 0).into(), Some(SEARCH_TIMEOUT));
    search.allowed_gateway_ips = vec![router.into()];
    let gateway = igd_next::search_gateway(search).map_err(|_| RouterTrouble::Silent)?;
    let ip = match gateway.get_external_ip() {
        Ok(ip) if is_public(ip) => ip,
        // A router that has no public address gives a private one, or none that can be read.
        Ok(_) | Err(GetExternalIpError::RequestError(RequestError::InvalidResponse(_))) => {
            return Err(RouterTrouble::CarrierNat);
        }
        Err(_) => return Err(RouterTrouble::Refused),
    };
    let mut ports = (0..PORTS_TRIED).filter_map(|step| local.port().checked_add(step));
    let port =
        ports.find(|&port| add(&gateway, port, local).is_ok()).ok_or(RouterTrouble::Refused)?;
    Ok(Lease { public: (ip, port).into(), grant: Grant::Upnp(Box::new(gateway), local) })
}

fn add(gateway: &Gateway, port: u16, local: SocketAddr) -> Result<(), AddPortError> {
    match gateway.add_port(UDP, port, local, LEASE_SECONDS, DESCRIPTION) {
        Err(AddPortError::OnlyPermanentLeasesSupported) => {
            gateway.add_port(UDP, port, local, 0, DESCRIPTION)
        }
        added => added,
    }
}
