//! Tests of which addresses are listed, and in what order, on made-up sets of interfaces.

use netdev::interface::types::InterfaceType;

use super::*;

/// An interface that is up. Only the one called `wlan0` has a router.
fn interface(name: &str, ipv4: &str, ipv6: &[&str]) -> Interface {
    const UP_FLAG: u32 = 1;
    Interface {
        name: name.into(),
        flags: UP_FLAG,
        ipv4: vec![format!("{ipv4}/24").parse().unwrap()],
        ipv6: ipv6
            .iter()
            .map(|address| format!("{address}/64").parse().unwrap())
            .collect(),
        gateway: (name == "wlan0").then(netdev::NetworkDevice::new),
        ..Interface::dummy()
    }
}

fn windows_interface(friendly_name: &str, description: &str, ipv4: &str) -> Interface {
    Interface {
        friendly_name: Some(friendly_name.into()),
        description: Some(description.into()),
        ..interface("{0}", ipv4, &[])
    }
}

fn listed_addresses(interfaces: &[Interface], include_ipv6: bool) -> Vec<String> {
    choose_addresses(interfaces.to_vec(), include_ipv6)
        .iter()
        .map(IpAddr::to_string)
        .collect()
}

#[test]
fn the_home_network_comes_first_then_the_vpn_and_containers_are_left_out() {
    let home_ipv6 = ["fe80::1", "fd00::1", "2001:db8::7"];
    let interfaces = [
        interface("docker0", "172.17.0.1", &[]),
        interface("tailscale0", "100.64.0.9", &["fe80::2"]),
        interface("eth0", "169.254.1.1", &[]),
        interface("wlan0", "192.168.1.5", &home_ipv6),
    ];

    let with_ipv6 = listed_addresses(&interfaces, true);
    let without_ipv6 = listed_addresses(&interfaces, false);

    assert_eq!(with_ipv6, ["192.168.1.5", "2001:db8::7", "100.64.0.9"]);
    assert_eq!(without_ipv6, ["192.168.1.5", "100.64.0.9"]);
}

#[test]
fn no_number_of_bridges_comes_before_a_vpn() {
    let mut interfaces = vec![
        interface("lxdbr0", "10.0.3.1", &[]),
        interface("vboxnet0", "192.168.56.1", &[]),
        windows_interface(
            "vEthernet (WSL)",
            "Hyper-V Virtual Ethernet Adapter",
            "172.20.0.1",
        ),
        windows_interface(
            "Ethernet 2",
            "VirtualBox Host-Only Ethernet Adapter",
            "192.168.57.1",
        ),
    ];
    for number in 0..9 {
        interfaces.push(interface(&format!("lab{number}"), "10.9.0.1", &[]));
    }
    interfaces.extend([
        interface("ztabcdef", "10.147.17.5", &[]),
        windows_interface(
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

    let listed = listed_addresses(&interfaces, true);

    assert_eq!(
        listed[..4],
        ["192.168.1.5", "10.147.17.5", "26.1.2.3", "10.8.0.2"]
    );
    assert_eq!(listed[4..], ["10.9.0.1"; 9]);
}

#[test]
fn link_local_addresses_are_listed_when_there_is_no_home_network() {
    let interfaces = [
        interface("docker0", "172.17.0.1", &["fe80::1"]),
        interface("eth0", "169.254.1.1", &["fe80::2"]),
    ];

    let listed = listed_addresses(&interfaces, true);

    assert_eq!(listed, ["169.254.1.1", "fe80::2"]);
}
