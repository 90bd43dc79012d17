//! The addresses of this machine that are worth a friend's trying.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use netdev::Interface;

/// These lead only to containers and virtual machines on this computer.
const INWARD_NAMES: [&str; 7] = ["docker", "br-", "veth", "virbr", "vmnet", "podman", "cni"];

/// For a socket bound to `bound`: the way to the router first, and then other networks and VPNs.
pub(crate) fn addresses(bound: IpAddr) -> Vec<IpAddr> {
    if bound.is_unspecified() {
        chosen(netdev::get_interfaces(), bound.is_ipv6())
    } else {
        vec![bound]
    }
}

fn chosen(mut interfaces: Vec<Interface>, has_ipv6: bool) -> Vec<IpAddr> {
    let is_inward = |it: &Interface| {
        let name = it.friendly_name.as_ref().unwrap_or(&it.name).to_lowercase();
        it.gateway.is_none() && INWARD_NAMES.iter().any(|inward| name.starts_with(inward))
    };
    interfaces.retain(|it| it.is_up() && !it.is_loopback() && !is_inward(it));
    interfaces.sort_by_key(|it| it.gateway.is_none());
    let best = |interface: &Interface| {
        let four = interface.ipv4_addrs().into_iter().find(|it| !it.is_link_local());
        let six = best_ipv6(interface).filter(|_| has_ipv6);
        four.map(IpAddr::from).into_iter().chain(six.map(IpAddr::from))
    };
    interfaces.iter().flat_map(best).collect()
}

/// One that the world can reach, and that will not change tomorrow, if there is one.
fn best_ipv6(interface: &Interface) -> Option<Ipv6Addr> {
    let is_fleeting = |index: usize| {
        interface.ipv6_addr_flags.get(index).is_some_and(|it| it.temporary || it.deprecated)
    };
    let routed = interface
        .ipv6_addrs()
        .into_iter()
        .enumerate()
        .filter(|(_, it)| !it.is_unicast_link_local());
    routed.min_by_key(|&(index, it)| (it.is_unique_local(), is_fleeting(index))).map(|(_, it)| it)
}

/// Whether the whole internet means the same place by it.
pub(crate) fn is_public(ip: IpAddr) -> bool {
    let is_local = match ip {
        // 100.64.0.0/10 is what providers number the inside of their own NAT with.
        IpAddr::V4(ip) => {
            ip.is_private() || ip.is_link_local() || matches!(ip.octets(), [100, 64..128, ..])
        }
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
    };
    !(is_local || ip.is_unspecified() || ip.is_loopback())
}

/// This machine's address on the home network, and the router's.
pub(super) fn way_out() -> Option<(Ipv4Addr, Ipv4Addr)> {
    let mut interfaces = netdev::get_interfaces();
    interfaces.sort_by_key(|it| !it.default);
    interfaces.iter().find_map(|interface| {
        let router = *interface.gateway.as_ref()?.ipv4.first()?;
        Some((interface.ipv4.iter().find(|network| network.contains(&router))?.addr(), router))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn interface(name: &str, four: &str, six: &[&str]) -> Interface {
        const UP: u32 = 1;
        Interface {
            name: name.into(),
            flags: UP,
            ipv4: vec![format!("{four}/24").parse().unwrap()],
            ipv6: six.iter().map(|it| format!("{it}/64").parse().unwrap()).collect(),
            gateway: (name == "wlan0").then(netdev::NetworkDevice::new),
            ..Interface::dummy()
        }
    }

    #[test]
    fn the_home_network_comes_first_then_the_vpn_and_containers_are_left_out() {
        let listed = |has_ipv6| {
            let interfaces = vec![
                interface("docker0", "172.17.0.1", &[]),
                interface("tailscale0", "100.64.0.9", &["fe80::2"]),
                interface("eth0", "169.254.1.1", &[]),
                interface("wlan0", "192.168.1.5", &["fe80::1", "fd00::1", "2001:db8::7"]),
            ];
            chosen(interfaces, has_ipv6).iter().map(IpAddr::to_string).collect::<Vec<_>>()
        };
        assert_eq!(listed(true), ["192.168.1.5", "2001:db8::7", "100.64.0.9"]);
        assert_eq!(listed(false), ["192.168.1.5", "100.64.0.9"]);
    }
}
