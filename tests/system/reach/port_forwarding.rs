//! Port forwarding by UPnP and NAT-PMP, through miniupnpd, the daemon that real routers run.

use std::{thread::sleep, time::Duration};

use super::home_network::{HomeNetwork, PUBLIC_ADDRESS};
use crate::support::poll_until;

const ONLY_UPNP: &str = "enable_upnp=yes enable_natpmp=no";
const ONLY_NAT_PMP: &str = "enable_upnp=no enable_natpmp=yes";
/// An address in the range that carriers use behind their own NAT.
const CARRIER_NAT_ADDRESS: &str = "100.64.0.2";

#[test]
fn a_friend_on_the_internet_joins_through_a_forwarded_port_which_is_closed_again_on_exit() {
    for protocol in [ONLY_UPNP, ONLY_NAT_PMP] {
        let network = HomeNetwork::new(PUBLIC_ADDRESS).with_miniupnpd(protocol);
        let server = network.start_server("--open-port");
        let invite_line = server.wait_for_line(&format!(
            "korok://{PUBLIC_ADDRESS}:24620,192.168.7.5:24620/"
        ));
        let link_line = server.wait_for_line(&format!(
            "Link: korok://{PUBLIC_ADDRESS}:24620/192.168.7.5:24620/"
        ));
        assert!(network.is_port_forwarded());
        assert!(invite_line.starts_with("Join with"));

        let link = link_line.rsplit(' ').next().unwrap();
        let join = format!("korok bot {link} --seconds 1 --json");
        let report = network.run_on(&network.internet, &join);
        assert!(report.contains(r#""joined":1"#), "{report}");

        assert!(server.terminate().success());
        assert!(!network.is_port_forwarded());
    }
}

#[test]
fn a_port_is_forwarded_only_on_request_and_its_lease_is_renewed() {
    let short_leases = format!("{ONLY_NAT_PMP} min_lifetime=1 max_lifetime=2");
    let network = HomeNetwork::new(PUBLIC_ADDRESS).with_miniupnpd(&short_leases);

    let lan_server = network.start_server("");
    lan_server.wait_for_line("korok://192.168.7.5:24620/");
    sleep(Duration::from_secs(1));
    assert!(!network.is_port_forwarded());
    drop(lan_server);

    let open_server = network.start_server("--open-port");
    open_server.wait_for_line("Open to the internet");
    sleep(Duration::from_secs(7));
    assert!(network.is_port_forwarded());
    drop(open_server);
    poll_until("a lease that no one renews to run out", || {
        !network.is_port_forwarded()
    });
}

#[test]
fn carrier_nat_and_a_router_that_does_not_answer_get_different_advice() {
    let check_advice = |network: HomeNetwork, expected: &str| {
        let advice = network
            .start_server("--open-port")
            .wait_for_line("dedicated server");
        assert!(advice.contains(expected), "{advice}");
        assert!(!network.is_port_forwarded());
    };

    for protocol in [ONLY_UPNP, ONLY_NAT_PMP] {
        let network = HomeNetwork::new(CARRIER_NAT_ADDRESS).with_miniupnpd(protocol);
        check_advice(network, "behind carrier NAT");
    }
    check_advice(
        HomeNetwork::new(PUBLIC_ADDRESS),
        "forward UDP port 24620 to 192.168.7.5, port 24620",
    );
}

#[test]
fn the_pages_tcp_port_is_forwarded_too_and_its_link_names_the_public_address() {
    let page = tempfile::TempDir::new().unwrap();
    std::fs::write(page.path().join("index.html"), "").unwrap();
    let root = page.path().display();

    for protocol in [ONLY_UPNP, ONLY_NAT_PMP] {
        let network = HomeNetwork::new(PUBLIC_ADDRESS).with_miniupnpd(protocol);
        let server =
            network.start_server(&format!("--open-port --web 0.0.0.0:8443 --web-root {root}"));
        server.wait_for_line(&format!(
            "In a browser: https://{PUBLIC_ADDRESS}:8443/#korok://{PUBLIC_ADDRESS}:24620/"
        ));
        let connect = format!("timeout 10 bash -c ': </dev/tcp/{PUBLIC_ADDRESS}/8443'");
        network.internet.run_shell(&connect);

        assert!(server.terminate().success());
        assert!(!network.is_port_forwarded());
    }
}
