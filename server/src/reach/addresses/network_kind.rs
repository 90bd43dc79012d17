//! Guesses what kind of network an interface is on, from its names, flags and gateway.

use netdev::{Interface, interface::types::InterfaceType};

/// Prefixes of the names of networks that lead only to containers and virtual machines.
const INTERNAL_NAME_PREFIXES: [&str; 22] = [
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
const VPN_NAME_PARTS: [&str; 7] = [
    "hamachi",
    "tailscale",
    "tap-windows",
    "vpn",
    "wintun",
    "wireguard",
    "zerotier",
];

/// The kinds of network, starting with the one that friends are most likely to be on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NetworkKind {
    /// The network has a router.
    Home,
    Vpn,
    /// The network is a cable or Wi-Fi with no router.
    Physical,
    /// The network is most likely a bridge whose name is not listed above.
    Virtual,
    /// The network leads only to containers or virtual machines on this computer.
    Internal,
}

impl NetworkKind {
    pub(super) fn of(interface: &Interface) -> Self {
        let names = lowercase_names(interface);
        if names.iter().any(|name| is_vpn_name(name)) {
            Self::Vpn
        } else if interface.gateway.is_some() {
            Self::Home
        } else if names.iter().any(|name| is_internal_name(name)) {
            Self::Internal
        } else if interface.is_point_to_point() || interface.if_type == InterfaceType::Tunnel {
            Self::Vpn
        } else if interface.is_physical() {
            Self::Physical
        } else {
            Self::Virtual
        }
    }
}

fn lowercase_names(interface: &Interface) -> Vec<String> {
    let names = [
        Some(&interface.name),
        interface.friendly_name.as_ref(),
        interface.description.as_ref(),
    ];
    names
        .into_iter()
        .flatten()
        .map(|name| name.to_lowercase())
        .collect()
}

fn is_vpn_name(name: &str) -> bool {
    // On Linux, ZeroTier's and Hamachi's networks have only these short names.
    let is_short_name = name.starts_with("zt") || name == "ham0";
    is_short_name || VPN_NAME_PARTS.iter().any(|part| name.contains(part))
}

fn is_internal_name(name: &str) -> bool {
    INTERNAL_NAME_PREFIXES
        .iter()
        .any(|prefix| name.starts_with(prefix))
}
