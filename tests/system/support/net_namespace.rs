//! Linux network namespaces, in which a test may use multicast and talk to routers without a packet
//! reaching any real network. They need user namespaces, and no other privilege.

use std::{
    env,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use super::{process::ChildGuard, programs::expect_success};

/// A network namespace of a test's own.
pub(crate) struct NetNamespace {
    /// The namespace lasts as long as this process, which only sleeps in it.
    holder: ChildGuard,
}

/// One end of a virtual Ethernet cable.
pub(crate) struct VethEnd<'a> {
    name: &'a str,
    address: &'a str,
}

impl<'a> VethEnd<'a> {
    /// `address` has its prefix length, and any further options of `ip address add`.
    pub(crate) fn new(name: &'a str, address: &'a str) -> Self {
        Self { name, address }
    }
}

impl NetNamespace {
    pub(crate) fn new() -> Self {
        let mut unshare = Command::new("unshare");
        unshare.args(["--user", "--map-root-user"]);
        Self::create_with(unshare)
    }

    /// Creates another network namespace in the same user namespace, so the two can be connected.
    pub(crate) fn new_sibling(&self) -> Self {
        Self::create_with(self.wrap(&Command::new("unshare")))
    }

    fn create_with(mut unshare: Command) -> Self {
        unshare
            .args(["--net", "sh", "-c", "echo up && exec sleep 900"])
            .stdout(Stdio::piped());
        let mut holder = ChildGuard(unshare.spawn().expect("this test needs unshare"));
        let stdout = BufReader::new(holder.stdout.take().unwrap());
        assert!(
            stdout.lines().next().is_some(),
            "this test needs user namespaces, which this system does not allow"
        );
        let namespace = Self { holder };
        namespace.run_shell("ip link set lo up");
        namespace
    }

    /// Joins this namespace to a sibling with a virtual Ethernet cable.
    pub(crate) fn connect(&self, own_end: VethEnd, other: &Self, other_end: VethEnd) {
        self.run_shell(&format!(
            "ip link add name {} type veth peer name {} netns {}",
            own_end.name,
            other_end.name,
            other.holder.id()
        ));
        self.bring_up(own_end);
        other.bring_up(other_end);
    }

    fn bring_up(&self, VethEnd { name, address }: VethEnd) {
        self.run_shell(&format!(
            "ip address add {address} dev {name} && ip link set {name} up"
        ));
    }

    /// Runs a shell script in this namespace. It must succeed, and its output is returned.
    pub(crate) fn run_shell(&self, script: &str) -> String {
        expect_success(&mut self.wrap(Command::new("sh").args(["-c", script])))
    }

    /// Returns a command that runs `command` inside this namespace.
    pub(crate) fn wrap(&self, command: &Command) -> Command {
        let mut nsenter = Command::new("nsenter");
        nsenter
            .args(["--user", "--net", "--preserve-credentials", "--target"])
            .arg(self.holder.id().to_string())
            .arg(command.get_program())
            .args(command.get_args())
            .stdin(Stdio::null());
        // An ordinary user's path may lack `ip`, `nft` and `miniupnpd`.
        let path = env::var("PATH").unwrap();
        nsenter.env("PATH", format!("{path}:/usr/sbin:/sbin"));
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => nsenter.env(name, value),
                None => nsenter.env_remove(name),
            };
        }
        if let Some(folder) = command.get_current_dir() {
            nsenter.current_dir(folder);
        }
        nsenter
    }
}
