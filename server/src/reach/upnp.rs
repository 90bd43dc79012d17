//! Asks for a port by UPnP.
//!
//! UPnP knows a mapping only by its outside port, and many routers let any machine replace or
//! delete any other's. So the owner of a port is looked up before either is done.

use std::time::{Duration, Instant};

use igd_next::{
    AddPortError, Gateway, GetExternalIpError, GetGenericPortMappingEntryError as ListError,
    PortMappingProtocol::UDP, RequestError, SearchOptions,
};

use super::{
    RouterTrouble,
    lease::{Grant, LEASE_SECONDS, Lease, Route, public_ip},
};

/// The search lets a router wait up to three seconds. Its description must then be fetched too.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(6);
/// Outside ports that are tried, from the inside one up, in case others in the home have them.
const PORTS_TRIED: u16 = 8;
/// The most entries of the router's table that are read.
const MAX_ENTRIES: u32 = 128;
const LEASE: Duration = Duration::from_secs(LEASE_SECONDS as u64);
const DESCRIPTION: &str = "Korok Hunt";

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    ThisServer,
    AnotherMachine,
    NoOne,
    /// The router would not list its mappings.
    Unknown,
}

/// Finds the router, and makes a mapping. `current` is the lease whose port is tried first.
pub(super) fn map(route: Route, current: Option<&Lease>) -> Result<Lease, RouterTrouble> {
    let mut search = SearchOptions::default();
    search.bind_addr = (route.local, 0).into();
    search.timeout = Some(SEARCH_TIMEOUT);
    search.allowed_gateway_ips = vec![route.router.into()];
    let gateway = igd_next::search_gateway(search).map_err(|_| RouterTrouble::Silent)?;
    map_on(&gateway, route, current)
}

/// A router that has restarted may answer on another TCP port, and must then be found again.
pub(super) fn renew(gateway: &Gateway, current: &Lease) -> Result<Lease, RouterTrouble> {
    match map_on(gateway, current.route, Some(current)) {
        Err(RouterTrouble::Silent | RouterTrouble::Unreadable) => map(current.route, Some(current)),
        answer => answer,
    }
}

/// Deletes the mapping, unless its port has since gone to another machine.
pub(super) fn unmap(gateway: &Gateway, route: Route, port: u16) {
    let is_ours = match owner_of(gateway, route, port) {
        Owner::ThisServer => true,
        Owner::AnotherMachine | Owner::NoOne => false,
        // The standard has a router refuse this if the port is another's.
        Owner::Unknown => add(gateway, route, port).is_ok(),
    };
    if is_ours {
        gateway.remove_port(UDP, port).ok();
    }
}

fn map_on(
    gateway: &Gateway,
    route: Route,
    current: Option<&Lease>,
) -> Result<Lease, RouterTrouble> {
    let ip = public_ip(gateway.get_external_ip().map_err(address_trouble)?)?;
    let lease = |port, expires| Lease {
        route,
        public: (ip, port).into(),
        expires,
        grant: Grant::Upnp(Box::new(gateway.clone())),
    };
    let current_port = current.map(|current| current.public.port());
    let others = (0..PORTS_TRIED).filter_map(|step| route.port.get().checked_add(step));
    for port in current_port.into_iter().chain(others) {
        let owner = owner_of(gateway, route, port);
        if owner == Owner::AnotherMachine {
            continue;
        }
        if let Some(current) = current
            && (owner, Some(port)) == (Owner::ThisServer, current_port)
            && current.expires > Instant::now() + LEASE / 2
        {
            return Ok(lease(port, current.expires));
        }
        let mut added = add(gateway, route, port);
        // Some routers call a renewal a conflict, until the old mapping has been deleted.
        if owner == Owner::ThisServer && matches!(added, Err(AddPortError::PortInUse)) {
            gateway.remove_port(UDP, port).ok();
            added = add(gateway, route, port);
        }
        match added {
            Ok(()) => return Ok(lease(port, Instant::now() + LEASE)),
            Err(AddPortError::RequestError(error)) if trouble(&error) != RouterTrouble::Refused => {
                return Err(trouble(&error));
            }
            Err(_) => {}
        }
    }
    Err(RouterTrouble::Refused)
}

fn owner_of(gateway: &Gateway, route: Route, port: u16) -> Owner {
    for index in 0..MAX_ENTRIES {
        match gateway.get_generic_port_mapping_entry(index) {
            Ok(entry) if entry.protocol == UDP && entry.external_port == port => {
                let is_ours = entry.internal_client.parse() == Ok(route.local)
                    && entry.internal_port == route.port.get();
                return if is_ours { Owner::ThisServer } else { Owner::AnotherMachine };
            }
            Ok(_) => {}
            Err(ListError::SpecifiedArrayIndexInvalid) => return Owner::NoOne,
            Err(_) => break,
        }
    }
    Owner::Unknown
}

fn add(gateway: &Gateway, route: Route, port: u16) -> Result<(), AddPortError> {
    match gateway.add_port(UDP, port, route.server(), LEASE_SECONDS, DESCRIPTION) {
        Err(AddPortError::OnlyPermanentLeasesSupported) => {
            gateway.add_port(UDP, port, route.server(), 0, DESCRIPTION)
        }
        added => added,
    }
}

fn address_trouble(error: GetExternalIpError) -> RouterTrouble {
    // The standard's way to say that there is no address is an empty one, which igd-next rejects.
    let is_empty = |answer: &str| {
        ["<NewExternalIPAddress></", "<NewExternalIPAddress/>"]
            .iter()
            .any(|tag| answer.contains(tag))
    };
    match error {
        GetExternalIpError::RequestError(RequestError::InvalidResponse(answer))
            if is_empty(&answer) =>
        {
            RouterTrouble::Offline
        }
        GetExternalIpError::RequestError(error) => trouble(&error),
        _ => RouterTrouble::Refused,
    }
}

fn trouble(error: &RequestError) -> RouterTrouble {
    match error {
        RequestError::InvalidResponse(_) => RouterTrouble::Unreadable,
        RequestError::ErrorCode(..) | RequestError::UnsupportedAction(_) => RouterTrouble::Refused,
        _ => RouterTrouble::Silent,
    }
}
