//! The addresses of this machine that are worth a friend's trying.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use netdev::{Interface, interface::types::InterfaceType};

/// The starts of the names of networks that lead only to containers and virtual machines.
const INTERNAL_NAMES: [&str; 22] = [
    "br-",
    "bridge1",
    "cali",
    "cilium",
    "cni",
    "docker",
    "flannel",
    "incus",
    "kube",
    "lxc",
    "lxd",
    "mpqemu",
    "podman",
    "vboxnet",
    "veth",
    "virbr",
    "virtualbox host",
    "vmnet",
    "vmware network",
    "vmware virtual",
    "vnic",
    "waydroid",
];
/// Parts of the names of VPNs that present themselves as Ethernet and not as a tunnel.
const VPN_NAMES: [&str; 7] = [
    "hamachi",
    "tailscale",
    "tap-windows",
    "vpn",
    "wintun",
    "wireguard",
    "zerotier",
];

/// What a network is, in the order in which friends are likely to be on it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Home,
    Vpn,
    /// A cable or Wi-Fi with no router.
    Physical,
    /// Most likely a bridge whose name is not listed above.
    Virtual,
    Internal,
}

/// For a socket bound to `bound`: the way to the router first, then VPNs, then other networks.
pub(crate) fn local_addresses(bound: IpAddr) -> Vec<IpAddr> {
    if bound.is_unspecified() {
        chosen(netdev::get_interfaces(), bound.is_ipv6())
    } else {
        vec![bound]
    }
}

fn chosen(mut interfaces: Vec<Interface>, has_ipv6: bool) -> Vec<IpAddr> {
    interfaces.retain(|interface| {
        interface.is_up() && !interface.is_loopback() && kind_of(interface) != Kind::Internal
    });
    interfaces.sort_by_key(kind_of);
    let is_home_routed = interfaces
        .iter()
        .any(|interface| kind_of(interface) == Kind::Home && !routed(interface).is_empty());

    // On a cable between two computers, a link-local address is the only one that there is.
    let mut addresses = Vec::new();
    for interface in &interfaces {
        let mut own = routed(interface);
        if own.is_empty() && !is_home_routed && kind_of(interface) != Kind::Vpn {
            own.extend(interface.ipv4_addrs().first().copied().map(IpAddr::from));
            own.extend(interface.ipv6_addrs().first().copied().map(IpAddr::from));
        }
        addresses.extend(
            own.into_iter()
                .filter(|address| has_ipv6 || address.is_ipv4()),
        );
    }
    addresses
}

fn kind_of(interface: &Interface) -> Kind {
    let names = [
        Some(&interface.name),
        interface.friendly_name.as_ref(),
        interface.description.as_ref(),
    ];
    let names: Vec<_> = names
        .into_iter()
        .flatten()
        .map(|name| name.to_lowercase())
        .collect();
    let is_internal = |name: &String| INTERNAL_NAMES.iter().any(|start| name.starts_with(start));
    // On Linux, ZeroTier's and Hamachi's networks have only these short names.
    let is_vpn = |name: &String| {
        name.starts_with("zt") || name == "ham0" || VPN_NAMES.iter().any(|part| name.contains(part))
    };
    if names.iter().any(is_vpn) {
        Kind::Vpn
    } else if interface.gateway.is_some() {
        Kind::Home
    } else if names.iter().any(is_internal) {
        Kind::Internal
    } else if interface.is_point_to_point() || interface.if_type == InterfaceType::Tunnel {
        Kind::Vpn
    } else if interface.is_physical() {
        Kind::Physical
    } else {
        Kind::Virtual
    }
}

/// An interface's best IPv4 and IPv6 addresses, other than link-local ones.
fn routed(interface: &Interface) -> Vec<IpAddr> {
    let four = interface
        .ipv4_addrs()
        .into_iter()
        .find(|address| !address.is_link_local());
    four.map(IpAddr::from)
        .into_iter()
        .chain(best_ipv6(interface).map(IpAddr::from))
        .collect()
}

/// One that the world can reach, and that will not change tomorrow, if there is one.
fn best_ipv6(interface: &Interface) -> Option<Ipv6Addr> {
    let is_fleeting = |index: usize| {
        interface
            .ipv6_addr_flags
            .get(index)
            .is_some_and(|it| it.temporary || it.deprecated)
    };
    let routed = interface
        .ipv6_addrs()
        .into_iter()
        .enumerate()
        .filter(|(_, it)| !it.is_unicast_link_local());
    routed
        .min_by_key(|&(index, it)| (it.is_unique_local(), is_fleeting(index)))
        .map(|(_, it)| it)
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
        Some((
            interface
                .ipv4
                .iter()
                .find(|network| network.contains(&router))?
                .addr(),
            router,
        ))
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
            ipv6: six
                .iter()
                .map(|it| format!("{it}/64").parse().unwrap())
                .collect(),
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
                interface(
                    "wlan0",
                    "192.168.1.5",
                    &["fe80::1", "fd00::1", "2001:db8::7"],
                ),
            ];
            chosen(interfaces, has_ipv6)
                .iter()
                .map(IpAddr::to_string)
                .collect::<Vec<_>>()
        };
        assert_eq!(listed(true), ["192.168.1.5", "2001:db8::7", "100.64.0.9"]);
        assert_eq!(listed(false), ["192.168.1.5", "100.64.0.9"]);
    }

    fn listed(interfaces: Vec<Interface>) -> Vec<String> {
        chosen(interfaces, true)
            .iter()
            .map(IpAddr::to_string)
            .collect()
    }

    #[test]
    fn no_number_of_bridges_comes_before_a_vpn() {
        let windows = |name: &str, description: &str, address| Interface {
            friendly_name: Some(name.into()),
            description: Some(description.into()),
            ..interface("{0}", address, &[])
        };
        let mut interfaces = vec![
            interface("lxdbr0", "10.0.3.1", &[]),
            interface("vboxnet0", "192.168.56.1", &[]),
            windows(
                "vEthernet (WSL)",
                "Hyper-V Virtual Ethernet Adapter",
                "172.20.0.1",
            ),
            windows(
                "Ethernet 2",
                "VirtualBox Host-Only Ethernet Adapter",
                "192.168.57.1",
            ),
        ];
        interfaces.extend((0..9).map(|n| interface(&format!("lab{n}"), "10.9.0.1", &[])));
        interfaces.extend([
            interface("ztabcdef", "10.147.17.5", &[]),
            windows(
                "Ethernet 3",
                "Famatech Radmin VPN Ethernet Adapter",
                "26.1.2.3",
            ),
            Interface {
                if_type: InterfaceType::Tunnel,
                ..interface("office", "10.8.0.2", &[])
            },
            interface("wlan0", "192.168.1.5", &[]),
        ]);

        let listed = listed(interfaces);

        assert_eq!(
            listed[..4],
            ["192.168.1.5", "10.147.17.5", "26.1.2.3", "10.8.0.2"]
        );
        assert_eq!(listed[4..], ["10.9.0.1"; 9]);
    }

    #[test]
    fn link_local_addresses_are_listed_when_there_is_no_home_network() {
        let interfaces = vec![
            interface("docker0", "172.17.0.1", &["fe80::1"]),
            interface("eth0", "169.254.1.1", &["fe80::2"]),
        ];
        assert_eq!(listed(interfaces), ["169.254.1.1", "fe80::2"]);
    }
}
