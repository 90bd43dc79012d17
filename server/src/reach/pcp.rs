//! Asks for a port by PCP (RFC 6887), or else by NAT-PMP (RFC 6886).

use std::{
    net::{IpAddr, SocketAddr},
    num::NonZero,
    time::{Duration, Instant},
};

pub(super) use crab_nat::pcp::Nonce;
use crab_nat::{
    InternetProtocol::Udp, PortMapping, PortMappingOptions, PortMappingType, TimeoutConfig, natpmp,
    pcp,
};
use korok_shared::transport::random_secret;

use super::{
    PortForwardError,
    lease::{Grant, LEASE_SECONDS, Lease, Route, public_ip},
};

const RETRIES: TimeoutConfig = TimeoutConfig {
    initial_timeout: Duration::from_millis(250),
    max_retries: 2,
    max_retry_timeout: None,
};
/// A shorter lease is renewed as if it were this long, so that a router cannot cause a flood.
const MIN_LEASE_SECONDS: u32 = 2;

/// PCP lets a mapping be changed only with the nonce that made it, so one is kept for a whole game.
pub(super) fn new_nonce() -> Nonce {
    std::array::from_fn(|_| random_secret() as u32)
}

/// Makes or renews the mapping. `current` is the public address to keep, if there is one.
pub(super) async fn map(
    route: Route,
    nonce: Nonce,
    current: Option<SocketAddr>,
) -> Result<Lease, PortForwardError> {
    let options = PortMappingOptions {
        external_port: current.map_or(Some(route.port), |public| NonZero::new(public.port())),
        lifetime_seconds: Some(LEASE_SECONDS),
        timeout_config: Some(RETRIES),
    };
    let request =
        pcp::BaseMapRequest::new(route.router.into(), route.local.into(), Udp, route.port);
    let current_ip = current.map(|public| public.ip());
    let trouble = match pcp::port_mapping(request, Some(nonce), current_ip, options).await {
        Ok(mapping) if let PortMappingType::Pcp { external_ip, .. } = mapping.mapping_type() => {
            return lease(route, mapping, external_ip).await;
        }
        Ok(_) | Err(pcp::Failure::InvalidResponse(_) | pcp::Failure::Nonce) => {
            PortForwardError::Unreadable
        }
        Err(pcp::Failure::Timeout | pcp::Failure::Socket(_)) => PortForwardError::Silent,
        Err(pcp::Failure::UnsupportedVersion(_)) => PortForwardError::Silent,
        Err(pcp::Failure::NetworkFailure(_)) => PortForwardError::Offline,
        Err(_) => PortForwardError::Refused,
    };
    // Some NAT-PMP routers ignore PCP instead of saying that they lack it, so this is always tried.
    map_by_nat_pmp(route, options)
        .await
        .map_err(|second| trouble.most_telling(second))
}

async fn map_by_nat_pmp(
    route: Route,
    options: PortMappingOptions,
) -> Result<Lease, PortForwardError> {
    let trouble = |failure| match failure {
        natpmp::Failure::Timeout | natpmp::Failure::Socket(_) => PortForwardError::Silent,
        natpmp::Failure::UnsupportedVersion(_) => PortForwardError::Silent,
        natpmp::Failure::InvalidResponse(_) => PortForwardError::Unreadable,
        natpmp::Failure::NetworkFailure => PortForwardError::Offline,
        _ => PortForwardError::Refused,
    };
    let router = route.router.into();
    let ip = natpmp::external_address(router, Some(RETRIES))
        .await
        .map_err(trouble)?;
    let ip = public_ip(ip.into())?;
    let mapping = natpmp::port_mapping(router, Udp, route.port, options)
        .await
        .map_err(trouble)?;
    lease(route, mapping, ip).await
}

async fn lease(route: Route, mapping: PortMapping, ip: IpAddr) -> Result<Lease, PortForwardError> {
    let usable_ip = if mapping.lifetime() == 0 {
        Err(PortForwardError::Refused)
    } else {
        public_ip(ip)
    };
    match usable_ip {
        Ok(ip) => {
            let seconds = mapping.lifetime().clamp(MIN_LEASE_SECONDS, LEASE_SECONDS);
            Ok(Lease {
                route,
                public: (ip, mapping.external_port().get()).into(),
                expires: Instant::now() + Duration::from_secs(seconds.into()),
                grant: Grant::Pcp(mapping),
            })
        }
        Err(trouble) => {
            mapping.try_drop().await.ok();
            Err(trouble)
        }
    }
}
