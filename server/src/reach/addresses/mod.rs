//! Picks the addresses of this machine that are worth a friend's trying, most likely first.

mod network_kind;
#[cfg(test)]
mod tests;

use std::net::{IpAddr, Ipv6Addr};

use netdev::Interface;

use network_kind::NetworkKind;

/// The addresses at which a socket that is bound to `bound` may be reached. The network with the
/// router comes first, then VPNs, then other networks.
pub(crate) fn local_addresses(bound: IpAddr) -> Vec<IpAddr> {
    if bound.is_unspecified() {
        choose_addresses(netdev::get_interfaces(), bound.is_ipv6())
    } else {
        vec![bound]
    }
}

fn choose_addresses(mut interfaces: Vec<Interface>, include_ipv6: bool) -> Vec<IpAddr> {
    interfaces.retain(|interface| {
        interface.is_up()
            && !interface.is_loopback()
            && NetworkKind::of(interface) != NetworkKind::Internal
    });
    interfaces.sort_by_key(NetworkKind::of);
    let has_home_network = interfaces.iter().any(|interface| {
        NetworkKind::of(interface) == NetworkKind::Home && !routable_addresses(interface).is_empty()
    });

    let mut addresses = Vec::new();
    for interface in &interfaces {
        let routable = routable_addresses(interface);
        if !routable.is_empty() {
            addresses.extend(routable);
        } else if !has_home_network && NetworkKind::of(interface) != NetworkKind::Vpn {
            // On a cable between two computers, a link-local address is the only one that there is.
            addresses.extend(interface.ipv4_addrs().first().copied().map(IpAddr::from));
            addresses.extend(interface.ipv6_addrs().first().copied().map(IpAddr::from));
        }
    }
    addresses.retain(|address| include_ipv6 || address.is_ipv4());
    addresses
}

/// An interface's best IPv4 and IPv6 addresses, other than link-local ones.
fn routable_addresses(interface: &Interface) -> Vec<IpAddr> {
    let mut addresses = Vec::new();
    let ipv4_addresses = interface.ipv4_addrs();
    if let Some(&address) = ipv4_addresses.iter().find(|ip| !ip.is_link_local()) {
        addresses.push(IpAddr::V4(address));
    }
    if let Some(address) = best_ipv6(interface) {
        addresses.push(IpAddr::V6(address));
    }
    addresses
}

/// Picks an IPv6 address, preferring one that the world can reach and that will not soon change.
fn best_ipv6(interface: &Interface) -> Option<Ipv6Addr> {
    let is_short_lived = |index: usize| {
        let flags = interface.ipv6_addr_flags.get(index);
        flags.is_some_and(|flags| flags.temporary || flags.deprecated)
    };
    let (_, best) = interface
        .ipv6_addrs()
        .into_iter()
        .enumerate()
        .filter(|(_, address)| !address.is_unicast_link_local())
        .min_by_key(|&(index, address)| (address.is_unique_local(), is_short_lived(index)))?;
    Some(best)
}
