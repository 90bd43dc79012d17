//! The requests that are made of a UPnP router, with workarounds for routers that bend the
//! standard.

use std::{
    net::IpAddr,
    time::{Duration, Instant},
};

use igd_next::{
    AddPortError, Gateway, GetExternalIpError, GetGenericPortMappingEntryError as ListError,
    PortMappingProtocol, RequestError, SearchOptions,
};

use crate::reach::{
    lease::{LEASE_SECONDS, require_public_ip},
    route::{PortProtocol, RouterRoute},
    status::PortForwardError,
};

/// The search lets a router wait up to three seconds. Its description must then be fetched too.
const DISCOVERY_TIMEOUT: Duration = Duration::from_secs(6);
/// At most this many entries of the router's table of mappings are read.
const MAX_TABLE_ENTRIES: u32 = 128;
const LEASE_DURATION: Duration = Duration::from_secs(LEASE_SECONDS as u64);
/// UPnP takes a lease of zero to mean one that never ends.
const PERMANENT_LEASE_SECONDS: u32 = 0;
const MAPPING_DESCRIPTION: &str = "Korok Hunt";

/// A UPnP router, and what has been learnt of it.
#[derive(Clone)]
pub(super) struct UpnpGateway {
    device: Gateway,
    route: RouterRoute,
    /// Where our mapping last was in the router's table, which is read one slow entry at a time.
    cached_table_index: Option<u32>,
    /// Whether the router reports a conflict only for a port that is another machine's.
    are_conflicts_real: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum PortOwner {
    ThisServer {
        table_index: u32,
    },
    AnotherMachine,
    NoOne,
    /// The router would not list its mappings.
    Unknown,
}

impl UpnpGateway {
    pub(super) fn discover(route: RouterRoute) -> Result<Self, PortForwardError> {
        let mut options = SearchOptions::default();
        options.bind_addr = (route.local_ip, 0).into();
        options.timeout = Some(DISCOVERY_TIMEOUT);
        options.allowed_gateway_ips = vec![route.router_ip.into()];
        let device = igd_next::search_gateway(options).map_err(|_| PortForwardError::Silent)?;
        Ok(Self {
            device,
            route,
            cached_table_index: None,
            are_conflicts_real: true,
        })
    }

    pub(super) fn public_ip(&self) -> Result<IpAddr, PortForwardError> {
        let external_ip = self.device.get_external_ip();
        require_public_ip(external_ip.map_err(classify_address_error)?)
    }

    /// Takes or keeps one external port, which is already leased if `current_expiry` is given.
    /// Returns when the lease now ends, or `None` if the port is not to be had.
    pub(super) fn claim_port(
        &mut self,
        port: u16,
        current_expiry: Option<Instant>,
    ) -> Result<Option<Instant>, PortForwardError> {
        let owner = self.find_owner(port)?;
        if owner == PortOwner::AnotherMachine {
            return Ok(None);
        }
        if let PortOwner::ThisServer { table_index } = owner {
            self.cached_table_index = Some(table_index);
            let renewal_threshold = Instant::now() + LEASE_DURATION / 2;
            if current_expiry.is_some_and(|expiry| expiry >= renewal_threshold) {
                return Ok(current_expiry);
            }
        }

        let mut result = self.add_mapping(port);
        // Some routers call a renewal a conflict, until the old mapping is deleted or expires.
        if matches!(result, Err(AddPortError::PortInUse)) {
            match owner {
                PortOwner::ThisServer { .. } => {
                    self.device.remove_port(self.protocol(), port).ok();
                    result = self.add_mapping(port);
                }
                PortOwner::Unknown if !self.are_conflicts_real => return Ok(current_expiry),
                _ => {}
            }
        }
        if let Err(error) = result {
            return match classify_add_error(&error) {
                PortForwardError::Refused => Ok(None),
                other => Err(other),
            };
        }

        if owner == PortOwner::Unknown && current_expiry.is_none() {
            // Adding the mapping a second time shows whether this is one of those routers.
            self.are_conflicts_real = self.add_mapping(port).is_ok();
        } else if let Ok(PortOwner::ThisServer { table_index }) = self.find_owner(port) {
            self.cached_table_index = Some(table_index);
        }
        Ok(Some(Instant::now() + LEASE_DURATION))
    }

    /// Deletes the mapping of an external port, if it is this server's.
    pub(super) fn release_port(&self, port: u16) {
        let is_ours = match self.find_owner(port) {
            Ok(PortOwner::ThisServer { .. }) => true,
            // The standard has a router refuse this request if the port is another machine's.
            Ok(PortOwner::Unknown) => self.add_mapping(port).is_ok(),
            _ => false,
        };
        if is_ours {
            self.device.remove_port(self.protocol(), port).ok();
        }
    }

    fn find_owner(&self, port: u16) -> Result<PortOwner, PortForwardError> {
        if let Some(table_index) = self.cached_table_index
            && let Ok(Some(owner)) = self.read_table_entry(table_index, port)
        {
            return Ok(owner);
        }
        let mut owner_if_unlisted = PortOwner::NoOne;
        for table_index in 0..MAX_TABLE_ENTRIES {
            match self.read_table_entry(table_index, port) {
                Ok(Some(owner)) => return Ok(owner),
                Ok(None) => {}
                Err(ListError::SpecifiedArrayIndexInvalid) => return Ok(owner_if_unlisted),
                Err(ListError::RequestError(error)) => match classify_request_error(&error) {
                    PortForwardError::Unreadable => owner_if_unlisted = PortOwner::Unknown,
                    PortForwardError::Silent => return Err(PortForwardError::Silent),
                    _ => break,
                },
                Err(_) => break,
            }
        }
        Ok(PortOwner::Unknown)
    }

    /// The owner of one entry of the router's table, or `None` if the entry is not for `port`.
    fn read_table_entry(
        &self,
        table_index: u32,
        port: u16,
    ) -> Result<Option<PortOwner>, ListError> {
        let entry = self.device.get_generic_port_mapping_entry(table_index)?;
        if entry.protocol != self.protocol() || entry.external_port != port {
            return Ok(None);
        }
        let is_ours = entry.internal_client.parse() == Ok(self.route.local_ip)
            && entry.internal_port == self.route.local_port.get();
        if is_ours {
            Ok(Some(PortOwner::ThisServer { table_index }))
        } else {
            Ok(Some(PortOwner::AnotherMachine))
        }
    }

    fn protocol(&self) -> PortMappingProtocol {
        match self.route.protocol {
            PortProtocol::Udp => PortMappingProtocol::UDP,
            PortProtocol::Tcp => PortMappingProtocol::TCP,
        }
    }

    fn add_mapping(&self, port: u16) -> Result<(), AddPortError> {
        let local_address = self.route.local_address();
        let add = |lease_seconds| {
            self.device.add_port(
                self.protocol(),
                port,
                local_address,
                lease_seconds,
                MAPPING_DESCRIPTION,
            )
        };
        match add(LEASE_SECONDS) {
            Err(AddPortError::OnlyPermanentLeasesSupported) => add(PERMANENT_LEASE_SECONDS),
            result => result,
        }
    }
}

fn classify_add_error(error: &AddPortError) -> PortForwardError {
    match error {
        AddPortError::RequestError(error) => classify_request_error(error),
        _ => PortForwardError::Refused,
    }
}

fn classify_address_error(error: GetExternalIpError) -> PortForwardError {
    match error {
        GetExternalIpError::RequestError(RequestError::InvalidResponse(response))
            if has_empty_address(&response) =>
        {
            PortForwardError::Offline
        }
        GetExternalIpError::RequestError(error) => classify_request_error(&error),
        _ => PortForwardError::Refused,
    }
}

/// The standard's way to say that there is no address is an empty one, which igd-next rejects.
fn has_empty_address(response: &str) -> bool {
    response.contains("<NewExternalIPAddress></") || response.contains("<NewExternalIPAddress/>")
}

fn classify_request_error(error: &RequestError) -> PortForwardError {
    match error {
        RequestError::InvalidResponse(_) => PortForwardError::Unreadable,
        RequestError::ErrorCode(..) | RequestError::UnsupportedAction(_) => {
            PortForwardError::Refused
        }
        _ => PortForwardError::Silent,
    }
}
