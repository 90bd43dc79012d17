//! Port mapping by the Port Control Protocol (PCP, RFC 6887), or else by NAT-PMP (RFC 6886).

use std::{
    net::{IpAddr, SocketAddr},
    num::NonZero,
    time::{Duration, Instant},
};

pub(super) use crab_nat::pcp::Nonce;
use crab_nat::{InternetProtocol, PortMappingOptions, PortMappingType, TimeoutConfig, natpmp, pcp};
use korok_shared::transport::random_secret;

use super::{
    lease::{LEASE_SECONDS, PortLease, require_public_ip},
    route::{PortProtocol, RouterRoute},
    status::PortForwardError,
};

const RETRY_POLICY: TimeoutConfig = TimeoutConfig {
    initial_timeout: Duration::from_millis(250),
    max_retries: 2,
    max_retry_timeout: None,
};
/// A shorter lease is renewed as if it were this long, so that a router cannot cause a flood.
const MIN_LEASE_SECONDS: u32 = 2;

/// A mapping that was made by PCP or NAT-PMP.
pub(super) struct PcpMapping {
    pub lease: PortLease,
    handle: crab_nat::PortMapping,
}

impl PcpMapping {
    /// Makes or renews a mapping. `current_address` is the public address to keep, if there is one.
    pub(super) async fn request(
        route: RouterRoute,
        nonce: Nonce,
        current_address: Option<SocketAddr>,
    ) -> Result<Self, PortForwardError> {
        let external_port = match current_address {
            Some(address) => NonZero::new(address.port()),
            None => Some(route.local_port),
        };
        let options = PortMappingOptions {
            external_port,
            lifetime_seconds: Some(LEASE_SECONDS),
            timeout_config: Some(RETRY_POLICY),
        };
        let request = pcp::BaseMapRequest::new(
            route.router_ip.into(),
            route.local_ip.into(),
            internet_protocol(route),
            route.local_port,
        );
        let current_ip = current_address.map(|address| address.ip());
        let pcp_error = match pcp::port_mapping(request, Some(nonce), current_ip, options).await {
            Ok(handle) if let PortMappingType::Pcp { external_ip, .. } = handle.mapping_type() => {
                return Self::accept(route, handle, external_ip).await;
            }
            Ok(_) => PortForwardError::Unreadable,
            Err(failure) => classify_pcp_failure(failure),
        };
        // Some NAT-PMP routers ignore PCP instead of saying that they lack it, so NAT-PMP is tried
        // whatever the failure was.
        Self::request_by_nat_pmp(route, options)
            .await
            .map_err(|nat_pmp_error| pcp_error.most_informative(nat_pmp_error))
    }

    pub(super) async fn delete(self) {
        self.handle.try_drop().await.ok();
    }

    async fn request_by_nat_pmp(
        route: RouterRoute,
        options: PortMappingOptions,
    ) -> Result<Self, PortForwardError> {
        let router = route.router_ip.into();
        let external_ip = natpmp::external_address(router, Some(RETRY_POLICY))
            .await
            .map_err(classify_nat_pmp_failure)?;
        let external_ip = require_public_ip(external_ip.into())?;
        let handle =
            natpmp::port_mapping(router, internet_protocol(route), route.local_port, options)
                .await
                .map_err(classify_nat_pmp_failure)?;
        Self::accept(route, handle, external_ip).await
    }

    /// Keeps a mapping that the router has granted, or deletes it again if it is of no use.
    async fn accept(
        route: RouterRoute,
        handle: crab_nat::PortMapping,
        external_ip: IpAddr,
    ) -> Result<Self, PortForwardError> {
        let public_ip = if handle.lifetime() == 0 {
            Err(PortForwardError::Refused)
        } else {
            require_public_ip(external_ip)
        };
        match public_ip {
            Ok(ip) => {
                let lease_seconds = handle.lifetime().clamp(MIN_LEASE_SECONDS, LEASE_SECONDS);
                let lease = PortLease {
                    route,
                    public_address: (ip, handle.external_port().get()).into(),
                    expires_at: Instant::now() + Duration::from_secs(lease_seconds.into()),
                };
                Ok(Self { lease, handle })
            }
            Err(error) => {
                handle.try_drop().await.ok();
                Err(error)
            }
        }
    }
}

/// Makes the nonce for a whole game. PCP changes a mapping only for the nonce that made it.
pub(super) fn new_nonce() -> Nonce {
    std::array::from_fn(|_| random_secret() as u32)
}

fn internet_protocol(route: RouterRoute) -> InternetProtocol {
    match route.protocol {
        PortProtocol::Udp => InternetProtocol::Udp,
        PortProtocol::Tcp => InternetProtocol::Tcp,
    }
}

fn classify_pcp_failure(failure: pcp::Failure) -> PortForwardError {
    match failure {
        pcp::Failure::Timeout | pcp::Failure::Socket(_) | pcp::Failure::UnsupportedVersion(_) => {
            PortForwardError::Silent
        }
        pcp::Failure::InvalidResponse(_) | pcp::Failure::Nonce => PortForwardError::Unreadable,
        pcp::Failure::NetworkFailure(_) => PortForwardError::Offline,
        _ => PortForwardError::Refused,
    }
}

fn classify_nat_pmp_failure(failure: natpmp::Failure) -> PortForwardError {
    match failure {
        natpmp::Failure::Timeout
        | natpmp::Failure::Socket(_)
        | natpmp::Failure::UnsupportedVersion(_) => PortForwardError::Silent,
        natpmp::Failure::InvalidResponse(_) => PortForwardError::Unreadable,
        natpmp::Failure::NetworkFailure => PortForwardError::Offline,
        _ => PortForwardError::Refused,
    }
}
