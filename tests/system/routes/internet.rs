//! An internet with a relay on it, and a host's and a guest's networks, as network namespaces.

use std::process::Stdio;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{LoggedProcess, NetNamespace, VethEnd, expect_success, program};

/// No packet to this address leaves the test.
pub(super) const RELAY_ADDRESS: &str = "11.0.0.1:8443";

/// How a computer is connected to the internet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    /// It has a public address.
    Reachable,
    /// Its router keeps each port's number, and lets in only answers.
    HomeRouter,
    /// Its router picks a new port for each destination, so no hole can be punched.
    RandomPorts,
    /// Its router passes no UDP.
    NoUdp,
}

pub(super) struct Site {
    pub computer: NetNamespace,
    pub router: NetNamespace,
    home: TempDir,
}

pub(super) struct Internet {
    pub backbone: NetNamespace,
    pub host: Site,
    pub guest: Site,
    relay_home: TempDir,
}

impl Internet {
    pub(super) fn new(host: Access, guest: Access) -> Self {
        let backbone = NetNamespace::new();
        backbone.run_shell(
            "echo 1 >/proc/sys/net/ipv4/ip_forward && ip address add 11.0.0.1/32 dev lo",
        );
        Self {
            host: Site::connect(&backbone, 1, host),
            guest: Site::connect(&backbone, 2, guest),
            backbone,
            relay_home: TempDir::new().unwrap(),
        }
    }

    /// Starts `korok-server relay`, and returns it with its URL.
    pub(super) fn start_relay(&self, options: &str) -> (LoggedProcess, String) {
        let command_line = format!("korok-server relay --bind {RELAY_ADDRESS} {options}");
        let relay = LoggedProcess::start(
            self.backbone
                .wrap(&program(&command_line, self.relay_home.path())),
        );
        let url = last_word(&relay.wait_for_line("Relay: "));
        (relay, url)
    }

    /// Starts the host's server, and returns it with its link. Its console can be typed into.
    pub(super) fn start_server(&self, options: &str) -> (LoggedProcess, String) {
        let mut command = self
            .host
            .command(&format!("korok-server --seed 2 --goal 1 {options}"));
        command.stdin(Stdio::piped());
        let server = LoggedProcess::start(command);
        let link = last_word(&server.wait_for_line("Link: "));
        (server, link)
    }

    /// Starts a relay, and a server that has reached it.
    pub(super) fn host_game(&self, server_options: &str) -> HostedGame {
        let (relay, url) = self.start_relay("");
        let (server, link) = self.start_server(&format!("--relay {url} {server_options}"));
        server.wait_for_line("reachable through the relay");
        HostedGame {
            relay,
            server,
            link,
        }
    }
}

pub(super) struct HostedGame {
    pub relay: LoggedProcess,
    pub server: LoggedProcess,
    pub link: String,
}

impl Site {
    /// The site's router is at 11.0.N.2, and its computer at 192.168.N.5 or 11.1.N.5.
    fn connect(backbone: &NetNamespace, number: u8, access: Access) -> Self {
        let router = backbone.new_sibling();
        let computer = backbone.new_sibling();
        let lan = match access {
            Access::Reachable => format!("11.1.{number}"),
            _ => format!("192.168.{number}"),
        };
        backbone.connect(
            VethEnd::new(&format!("site{number}"), &format!("11.0.{number}.1/24")),
            &router,
            VethEnd::new("wan", &format!("11.0.{number}.2/24")),
        );
        router.connect(
            VethEnd::new("lan", &format!("{lan}.1/24")),
            &computer,
            VethEnd::new("lan", &format!("{lan}.5/24")),
        );
        computer.run_shell(&format!("ip route add default via {lan}.1"));
        router.run_shell(&format!(
            "echo 1 >/proc/sys/net/ipv4/ip_forward && ip route add default via 11.0.{number}.1"
        ));
        let site = Self {
            computer,
            router,
            home: TempDir::new().unwrap(),
        };
        if access == Access::Reachable {
            backbone.run_shell(&format!("ip route add {lan}.0/24 via 11.0.{number}.2"));
        } else {
            site.add_nat(access);
        }
        site
    }

    fn add_nat(&self, access: Access) {
        let ports = if access == Access::RandomPorts {
            "random"
        } else {
            ""
        };
        self.router.run_shell(&format!(
            "nft 'table ip router {{
                chain input {{ type filter hook input priority 0; iifname wan drop; }}
                chain forward {{ type filter hook forward priority 0; }}
                chain nat {{ type nat hook postrouting priority 100; oifname wan masquerade {ports}; }}
            }}'"
        ));
        if access == Access::NoUdp {
            self.drop_packets("meta l4proto udp");
        }
    }

    /// Has the router drop the packets that match an expression of nftables.
    pub(super) fn drop_packets(&self, matching: &str) {
        self.router
            .run_shell(&format!("nft 'add rule ip router forward {matching} drop'"));
    }

    pub(super) fn command(&self, command_line: &str) -> std::process::Command {
        self.computer.wrap(&program(command_line, self.home.path()))
    }

    /// Runs `korok bot`, which must succeed, and returns its report.
    pub(super) fn run_bot(&self, link: &str, options: &str) -> Value {
        let mut command = self.command(&format!("korok bot {link} --json {options}"));
        serde_json::from_str(&expect_success(&mut command)).unwrap()
    }

    pub(super) fn start_bot(&self, link: &str, options: &str) -> LoggedProcess {
        LoggedProcess::start(self.command(&format!("korok bot {link} --json {options}")))
    }
}

fn last_word(line: &str) -> String {
    line.rsplit(' ').next().unwrap().to_owned()
}
