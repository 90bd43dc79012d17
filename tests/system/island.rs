//! Network namespaces of a test's own, in which it may use multicast and talk to routers without a
//! packet reaching any real network. They need no privileges but user namespaces.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use crate::support::{Running, succeeds};

/// One namespace, which lasts as long as the process that was started in it.
pub(crate) struct Island(Running);

impl Island {
    pub(crate) fn new() -> Self {
        let mut unshare = Command::new("unshare");
        unshare.args(["--user", "--map-root-user"]);
        Self::raise(unshare)
    }

    /// Another, which can be linked to this one.
    pub(crate) fn neighbour(&self) -> Self {
        Self::raise(self.enter(&Command::new("unshare")))
    }

    fn raise(mut unshare: Command) -> Self {
        unshare
            .args(["--net", "sh", "-c", "echo up && exec sleep 900"])
            .stdout(Stdio::piped());
        let mut holder = Running(unshare.spawn().expect("this test needs unshare"));
        let said = BufReader::new(holder.0.stdout.take().unwrap())
            .lines()
            .next();
        assert!(
            said.is_some(),
            "this test needs user namespaces, which this system does not allow"
        );
        let island = Self(holder);
        island.run("ip link set lo up");
        island
    }

    /// A cable: each end is an interface's name, and its address with the prefix.
    pub(crate) fn link(&self, near: (&str, &str), other: &Self, far: (&str, &str)) {
        self.run(&format!(
            "ip link add name {} type veth peer name {} netns {}",
            near.0,
            far.0,
            other.0.0.id()
        ));
        for (island, (name, address)) in [(self, near), (other, far)] {
            island.run(&format!(
                "ip address add {address} dev {name} && ip link set {name} up"
            ));
        }
    }

    pub(crate) fn run(&self, script: &str) -> String {
        succeeds(&mut self.enter(Command::new("sh").args(["-c", script])))
    }

    /// The same command, to be run in here.
    pub(crate) fn enter(&self, command: &Command) -> Command {
        let mut inside = Command::new("nsenter");
        inside.args([
            "--user",
            "--net",
            "--preserve-credentials",
            "--target",
            &self.0.0.id().to_string(),
        ]);
        inside
            .arg(command.get_program())
            .args(command.get_args())
            .stdin(Stdio::null());
        // An ordinary user's path may lack `ip`, `nft` and `miniupnpd`.
        inside.env(
            "PATH",
            format!("{}:/usr/sbin:/sbin", std::env::var("PATH").unwrap()),
        );
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => inside.env(name, value),
                None => inside.env_remove(name),
            };
        }
        command
            .get_current_dir()
            .map(|folder| inside.current_dir(folder));
        inside
    }
}
