//! A home network behind a NAT router, and the internet beyond it, as three network namespaces.

use std::{fs, process::Command};

use tempfile::TempDir;

use crate::support::{LoggedProcess, NetNamespace, VethEnd, expect_success, poll_until, program};

/// The router maps ports only if its address is public. No packet to this one leaves the test.
pub(super) const PUBLIC_ADDRESS: &str = "11.0.0.2";

/// The nftables chains that miniupnpd fills, and a firewall that lets nothing else in.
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

/// A computer at 192.168.7.5, its router at 192.168.7.1, and a computer on the internet.
pub(super) struct HomeNetwork {
    miniupnpd: Option<LoggedProcess>,
    pub home: NetNamespace,
    pub router: NetNamespace,
    pub internet: NetNamespace,
    folder: TempDir,
}

impl HomeNetwork {
    /// Builds a network whose router answers no request to forward a port.
    pub(super) fn new(router_wan_address: &str) -> Self {
        let router = NetNamespace::new();
        let home = router.new_sibling();
        let internet = router.new_sibling();
        let wan_address = format!("{router_wan_address}/8");
        router.connect(
            VethEnd::new("lan", "192.168.7.1/24"),
            &home,
            VethEnd::new("home", "192.168.7.5/24"),
        );
        router.connect(
            VethEnd::new("wan", &wan_address),
            &internet,
            VethEnd::new("world", "11.0.0.9/8"),
        );
        home.run_shell("ip route add default via 192.168.7.1");
        router.run_shell(&format!(
            "echo 1 >/proc/sys/net/ipv4/ip_forward && nft '{FIREWALL}'"
        ));
        Self {
            miniupnpd: None,
            home,
            router,
            internet,
            folder: TempDir::new().unwrap(),
        }
    }

    /// Runs the real miniupnpd on the router. `options` are its settings, separated by spaces.
    pub(super) fn with_miniupnpd(mut self, options: &str) -> Self {
        let config =
            format!("ext_ifname=wan listening_ip=lan ipv6_disable=yes secure_mode=yes {options} ");
        let folder = self.folder.path();
        fs::write(folder.join("upnp.conf"), config.replace(' ', "\n")).unwrap();
        let mut command = Command::new("miniupnpd");
        command
            .args(["-d", "-f", "upnp.conf", "-P", "upnp.pid"])
            .current_dir(folder);
        self.miniupnpd = Some(LoggedProcess::start(self.router.wrap(&command)));
        poll_until("the router to listen", || {
            self.router.run_shell("ss -Hlun").contains(':')
        });
        self
    }

    /// Starts `korok-server` on the home computer.
    pub(super) fn start_server(&self, options: &str) -> LoggedProcess {
        let command = program(&format!("korok-server {options}"), self.folder.path());
        LoggedProcess::start(self.home.wrap(&command))
    }

    /// Runs one of the built programs on one of the computers, where it must succeed.
    pub(super) fn run_on(&self, computer: &NetNamespace, command_line: &str) -> String {
        expect_success(&mut computer.wrap(&program(command_line, self.folder.path())))
    }

    pub(super) fn is_port_forwarded(&self) -> bool {
        let rules = self.router.run_shell("nft list ruleset");
        rules.contains("192.168.7.5")
    }
}
