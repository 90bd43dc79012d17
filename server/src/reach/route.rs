//! Finds the home router, which is the default gateway, and the server's address behind it.

use std::{
    net::{Ipv4Addr, SocketAddr},
    num::NonZero,
};

use netdev::Interface;

/// Where the server is on the home network, and where the router is.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct RouterRoute {
    pub local_ip: Ipv4Addr,
    pub local_port: NonZero<u16>,
    pub router_ip: Ipv4Addr,
    pub protocol: PortProtocol,
}

/// The game's port is UDP, and its page's is TCP.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PortProtocol {
    Udp,
    Tcp,
}

impl RouterRoute {
    /// Finds the route for a server that listens on `bound`. Returns `None` if there is no router,
    /// or the server does not listen where a router would send players.
    pub(super) fn find(bound: SocketAddr, protocol: PortProtocol) -> Option<Self> {
        let local_port = NonZero::new(bound.port())?;
        let mut interfaces = netdev::get_interfaces();
        interfaces.sort_by_key(|interface| !interface.default);
        let route = interfaces
            .iter()
            .find_map(|interface| Self::through(interface, local_port, protocol))?;
        let is_listening =
            bound.ip().is_unspecified() || bound.ip().to_canonical() == route.local_ip;
        is_listening.then_some(route)
    }

    /// The address that the router should forward players to.
    pub(super) fn local_address(self) -> SocketAddr {
        (self.local_ip, self.local_port.get()).into()
    }

    fn through(
        interface: &Interface,
        local_port: NonZero<u16>,
        protocol: PortProtocol,
    ) -> Option<Self> {
        let router_ip = *interface.gateway.as_ref()?.ipv4.first()?;
        let subnet = interface
            .ipv4
            .iter()
            .find(|subnet| subnet.contains(&router_ip))?;
        Some(Self {
            local_ip: subnet.addr(),
            local_port,
            router_ip,
            protocol,
        })
    }
}
