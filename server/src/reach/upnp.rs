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
    PortForwardError,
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
    /// With the mapping's place in the router's table.
    ThisServer(u32),
    AnotherMachine,
    NoOne,
    /// The router would not list its mappings.
    Unknown,
}

/// The router that made a mapping, and what has been learnt of it.
#[derive(Clone)]
pub(super) struct Mapping {
    gateway: Gateway,
    /// Where the mapping last was in the router's table, which is read one slow entry at a time.
    index: Option<u32>,
    /// Whether the router reports a conflict only for a port that is another machine's.
    are_conflicts_real: bool,
}

/// Finds the router, and makes a mapping. `current` is the lease whose port is tried first.
pub(super) fn map(route: Route, current: Option<&Lease>) -> Result<Lease, PortForwardError> {
    let mut search = SearchOptions::default();
    search.bind_addr = (route.local, 0).into();
    search.timeout = Some(SEARCH_TIMEOUT);
    search.allowed_gateway_ips = vec![route.router.into()];
    let gateway = igd_next::search_gateway(search).map_err(|_| PortForwardError::Silent)?;
    map_on(
        Mapping {
            gateway,
            index: None,
            are_conflicts_real: true,
        },
        route,
        current,
    )
}

/// A router that has restarted may answer on another TCP port, and must then be found again.
pub(super) fn renew(mapping: &Mapping, current: &Lease) -> Result<Lease, PortForwardError> {
    match map_on(mapping.clone(), current.route, Some(current)) {
        Err(PortForwardError::Silent | PortForwardError::Unreadable) => {
            map(current.route, Some(current))
        }
        answer => answer,
    }
}

/// Deletes the mapping, unless its port has since gone to another machine.
pub(super) fn unmap(mapping: &Mapping, route: Route, port: u16) {
    let is_ours = match owner_of(mapping, route, port) {
        Ok(Owner::ThisServer(_)) => true,
        // The standard has a router refuse this if the port is another's.
        Ok(Owner::Unknown) => add(&mapping.gateway, route, port).is_ok(),
        _ => false,
    };
    if is_ours {
        mapping.gateway.remove_port(UDP, port).ok();
    }
}

fn map_on(
    mut mapping: Mapping,
    route: Route,
    current: Option<&Lease>,
) -> Result<Lease, PortForwardError> {
    let ip = public_ip(mapping.gateway.get_external_ip().map_err(address_trouble)?)?;
    let current_port = current.map(|current| current.public.port());
    let others = (0..PORTS_TRIED).filter_map(|step| route.port.get().checked_add(step));
    for port in current_port.into_iter().chain(others) {
        let expires = current
            .filter(|_| Some(port) == current_port)
            .map(|current| current.expires);
        if let Some(expires) = hold_port(&mut mapping, route, port, expires)? {
            let grant = Grant::Upnp(Box::new(mapping));
            return Ok(Lease {
                route,
                public: (ip, port).into(),
                expires,
                grant,
            });
        }
    }
    Err(PortForwardError::Refused)
}

/// Takes or keeps one outside port, which is already leased if `expires` is given. Returns when the
/// lease now ends, or `None` if the port is not to be had.
fn hold_port(
    mapping: &mut Mapping,
    route: Route,
    port: u16,
    expires: Option<Instant>,
) -> Result<Option<Instant>, PortForwardError> {
    let owner = owner_of(mapping, route, port)?;
    if let Owner::ThisServer(index) = owner {
        mapping.index = Some(index);
    }
    let is_due = expires.is_none_or(|expires| expires < Instant::now() + LEASE / 2);
    let gateway = &mapping.gateway;
    let added = match owner {
        Owner::AnotherMachine => return Ok(None),
        Owner::ThisServer(_) if !is_due => return Ok(expires),
        _ => add(gateway, route, port),
    };
    // Some routers call a renewal a conflict, until the old mapping is deleted or expires.
    let added = match (added, owner) {
        (Err(AddPortError::PortInUse), Owner::ThisServer(_)) => {
            gateway.remove_port(UDP, port).ok();
            add(gateway, route, port)
        }
        (Err(AddPortError::PortInUse), Owner::Unknown) if !mapping.are_conflicts_real => {
            return Ok(expires);
        }
        (added, _) => added,
    };
    match added {
        Ok(()) => {}
        Err(AddPortError::RequestError(error)) if trouble(&error) != PortForwardError::Refused => {
            return Err(trouble(&error));
        }
        Err(_) => return Ok(None),
    }
    if owner == Owner::Unknown && expires.is_none() {
        mapping.are_conflicts_real = add(gateway, route, port).is_ok();
    } else if let Ok(Owner::ThisServer(index)) = owner_of(mapping, route, port) {
        mapping.index = Some(index);
    }
    Ok(Some(Instant::now() + LEASE))
}

fn owner_of(mapping: &Mapping, route: Route, port: u16) -> Result<Owner, PortForwardError> {
    let owner_at = |index| {
        let entry = mapping.gateway.get_generic_port_mapping_entry(index)?;
        let is_ours = entry.internal_client.parse() == Ok(route.local)
            && entry.internal_port == route.port.get();
        let owner = if is_ours {
            Owner::ThisServer(index)
        } else {
            Owner::AnotherMachine
        };
        Ok((entry.protocol == UDP && entry.external_port == port).then_some(owner))
    };
    if let Some(Ok(Some(owner))) = mapping.index.map(owner_at) {
        return Ok(owner);
    }
    let mut otherwise = Owner::NoOne;
    for index in 0..MAX_ENTRIES {
        match owner_at(index) {
            Ok(Some(owner)) => return Ok(owner),
            Ok(None) => {}
            Err(ListError::SpecifiedArrayIndexInvalid) => return Ok(otherwise),
            Err(ListError::RequestError(error)) => match trouble(&error) {
                PortForwardError::Unreadable => otherwise = Owner::Unknown,
                PortForwardError::Silent => return Err(PortForwardError::Silent),
                _ => break,
            },
            Err(_) => break,
        }
    }
    Ok(Owner::Unknown)
}

fn add(gateway: &Gateway, route: Route, port: u16) -> Result<(), AddPortError> {
    match gateway.add_port(UDP, port, route.server(), LEASE_SECONDS, DESCRIPTION) {
        Err(AddPortError::OnlyPermanentLeasesSupported) => {
            gateway.add_port(UDP, port, route.server(), 0, DESCRIPTION)
        }
        added => added,
    }
}

fn address_trouble(error: GetExternalIpError) -> PortForwardError {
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
            PortForwardError::Offline
        }
        GetExternalIpError::RequestError(error) => trouble(&error),
        _ => PortForwardError::Refused,
    }
}

fn trouble(error: &RequestError) -> PortForwardError {
    match error {
        RequestError::InvalidResponse(_) => PortForwardError::Unreadable,
        RequestError::ErrorCode(..) | RequestError::UnsupportedAction(_) => {
            PortForwardError::Refused
        }
        _ => PortForwardError::Silent,
    }
}
