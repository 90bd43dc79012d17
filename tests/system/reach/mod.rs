//! Finding a host and getting to it, between network namespaces and through a real router daemon.

mod routers;
mod stand_in;

use std::{fs, process::Command};

use korok::net::LanBrowser;
use tempfile::TempDir;

use crate::{
    island::Island,
    support::{Logged, program, succeeds, wait_for},
};

/// It stands for a public address, which is all that the router will map. It never leaves the test.
const PUBLIC: &str = "11.0.0.2";
/// The chains that the daemon fills, and a firewall that lets nothing else in.
const FIREWALL: &str = "table inet filter {
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
    chain forward {
        type filter hook forward priority 0; policy drop; iifname lan accept; jump miniupnpd;
    }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting { type nat hook postrouting priority 100; oifname wan masquerade; }
}";

/// A home behind a router, and the world outside.
struct Street {
    _daemon: Option<Logged>,
    home: Island,
    router: Island,
    outside: Island,
    folder: TempDir,
}

impl Street {
    /// `options` are for miniupnpd. With none, it is not run.
    fn new(routers_address: &str, options: &str) -> Self {
        let (router, folder) = (Island::new(), TempDir::new().unwrap());
        let (home, outside) = (router.neighbour(), router.neighbour());
        router.link(("lan", "192.168.7.1/24"), &home, ("home", "192.168.7.5/24"));
        router.link(
            ("wan", &format!("{routers_address}/8")),
            &outside,
            ("world", "11.0.0.9/8"),
        );
        home.run("ip route add default via 192.168.7.1");
        router.run(&format!(
            "echo 1 >/proc/sys/net/ipv4/ip_forward && nft '{FIREWALL}'"
        ));

        let daemon = (!options.is_empty()).then(|| {
            let config = format!(
                "ext_ifname=wan listening_ip=lan ipv6_disable=yes secure_mode=yes {options} "
            );
            fs::write(folder.path().join("upnp.conf"), config.replace(' ', "\n")).unwrap();
            let mut miniupnpd = Command::new("miniupnpd");
            miniupnpd
                .args("-d -f upnp.conf -P upnp.pid".split(' '))
                .current_dir(folder.path());
            let daemon = Logged::start(router.enter(&miniupnpd));
            wait_for("the router", || {
                router.run("ss -Hlun").contains(":").then_some(())
            });
            daemon
        });
        Self {
            _daemon: daemon,
            home,
            router,
            outside,
            folder,
        }
    }

    fn host(&self, options: &str) -> Logged {
        Logged::start(self.home.enter(&program(
            &format!("korok-server {options}"),
            self.folder.path(),
        )))
    }

    fn is_mapped(&self) -> bool {
        self.router.run("nft list ruleset").contains("192.168.7.5")
    }
}

#[test]
fn a_friend_outside_joins_through_a_mapped_port_which_is_closed_again_on_exit() {
    for protocols in [
        "enable_upnp=yes enable_natpmp=no",
        "enable_upnp=no enable_natpmp=yes",
    ] {
        let street = Street::new(PUBLIC, protocols);
        let host = street.host("--open-port");
        let invite = host.line_with(&format!("korok://{PUBLIC}:24620,192.168.7.5:24620/"));
        let link = host.line_with(&format!("Link: korok://{PUBLIC}:24620/192.168.7.5:24620/"));
        assert!(street.is_mapped() && invite.starts_with("Join with"));

        let join = format!(
            "korok bot {} --seconds 1 --json",
            link.rsplit(' ').next().unwrap()
        );
        let said = succeeds(&mut street.outside.enter(&program(&join, street.folder.path())));
        assert!(said.contains(r#""joined":1"#), "{said}");

        assert!(host.terminate().success());
        assert!(!street.is_mapped());
    }
}

#[test]
fn a_mapping_is_made_only_on_request_and_is_renewed() {
    let street = Street::new(
        PUBLIC,
        "enable_upnp=no enable_natpmp=yes min_lifetime=1 max_lifetime=2",
    );
    let unasked = street.host("");
    unasked.line_with("korok://192.168.7.5:24620/");
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert!(!street.is_mapped());
    drop(unasked);

    let host = street.host("--open-port");
    host.line_with("Open to the internet");
    std::thread::sleep(std::time::Duration::from_secs(7));
    assert!(street.is_mapped());
    drop(host);
    wait_for("a lease that no one renews to run out", || {
        (!street.is_mapped()).then_some(())
    });
}

#[test]
fn carrier_nat_and_a_router_that_says_nothing_are_told_apart() {
    for (address, options, said) in [
        (
            "100.64.0.2",
            "enable_upnp=yes enable_natpmp=no",
            "behind carrier NAT",
        ),
        (
            "100.64.0.2",
            "enable_upnp=no enable_natpmp=yes",
            "behind carrier NAT",
        ),
        (
            PUBLIC,
            "",
            "forward UDP port 24620 to 192.168.7.5, port 24620",
        ),
    ] {
        let street = Street::new(address, options);
        let advice = street.host("--open-port").line_with("dedicated server");
        assert!(advice.contains(said) && !street.is_mapped(), "{advice}");
    }
}

#[test]
fn a_game_on_the_lan_is_listed_over_either_protocol_until_it_ends_and_one_on_loopback_never() {
    let street = Street::new(PUBLIC, "");
    street
        .home
        .run("ip address add 2001:db8::5/64 dev home nodad");
    street
        .router
        .run("ip address add 2001:db8::1/64 dev lan nodad");
    let private = street.host("--bind 127.0.0.1:24700 --seed private --data elsewhere");
    let host = street.host("--seed public --bots 2");
    host.line_with("korok://192.168.7.5:24620,[2001:db8::5]:24620/");
    private.line_with("korok://127.0.0.1:24700/");
    for address in ["192.168.7.5", "2001:db8::5"] {
        succeeds(&mut street.router.enter(&program(
            &format!("korok-server status {address}"),
            street.folder.path(),
        )));
    }

    let browser = Logged::start(street.router.enter(&helper("reach::browse")));
    assert_eq!(
        browser.line_with("listed: public"),
        "listed: public with 2 players"
    );
    host.terminate();
    browser.line_with("all gone");
    assert!(!browser.output().contains("private"));
}

#[test]
fn a_host_with_only_a_link_local_address_invites_friends_to_that() {
    for (host_address, guest_address, invited) in [
        (
            "169.254.0.5/16",
            "169.254.0.6/16",
            "korok://169.254.0.5:24620",
        ),
        ("fe80::5/64 nodad", "fe80::6/64 nodad", "korok://[fe80::"),
    ] {
        let (island, folder) = (Island::new(), TempDir::new().unwrap());
        let guest = island.neighbour();
        island.link(("cable", host_address), &guest, ("cable", guest_address));
        let host = Logged::start(island.enter(&program("korok-server", folder.path())));

        let link = host.line_with("Link: ").replace("Link: ", "");

        assert!(link.starts_with(invited), "{link}");
        succeeds(&mut guest.enter(&program(
            &format!("korok-server status {link}"),
            folder.path(),
        )));
    }
}

const IS_ON_AN_ISLAND: &str = "KOROK_TEST_ISLAND";

/// Runs one ignored test as a process, since a thread cannot be put in a namespace.
fn helper(test: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args(["--exact", test, "--ignored", "--nocapture"])
        .env(IS_ON_AN_ISLAND, "1");
    command
}

fn assert_is_on_an_island() {
    let is_on_one = std::env::var_os(IS_ON_AN_ISLAND).is_some();
    assert!(is_on_one, "this would send multicast to a real network");
}

#[test]
#[ignore = "run by another test, inside its namespace"]
fn browse() {
    assert_is_on_an_island();
    let lan = LanBrowser::start();
    for game in wait_for("a game", || {
        Some(lan.games()).filter(|games| !games.is_empty())
    }) {
        println!(
            "\nlisted: {} with {} players",
            game.status.seed,
            game.status.players.len()
        );
    }
    wait_for("it to end", || lan.games().is_empty().then_some(()));
    println!("all gone");
}
