//! The real server, in the test's own process, on a real loopback socket.

use korok::net::ConnectOptions;
use korok_server::{Config, Server};
use korok_shared::protocol::Invite;
use korok_tests::{InputScript, TestClient, idle_script, server_config};
use tempfile::TempDir;

use super::clients::{new_player, try_join};

/// A server on a free loopback port, which stops when it is dropped.
pub(crate) struct LoopbackServer {
    server: Server,
    /// The folder for the server's files, and for those of any program that joins it.
    pub home: TempDir,
}

impl LoopbackServer {
    pub(crate) fn start(configure: impl FnOnce(&mut Config)) -> Self {
        let home = TempDir::new().unwrap();
        let mut config = server_config(home.path());
        configure(&mut config);
        Self {
            server: Server::start(&config).unwrap(),
            home,
        }
    }

    pub(crate) fn address(&self) -> String {
        self.server.address().to_string()
    }

    pub(crate) fn invite(&self) -> Invite {
        self.server.invite()
    }

    pub(crate) fn browser_link(&self) -> Option<String> {
        self.server.browser_link()
    }

    pub(crate) fn join(&self, options: ConnectOptions, script: impl InputScript) -> TestClient {
        try_join(&self.invite(), options, script).unwrap()
    }

    /// Joins as a new player, who stands still.
    pub(crate) fn join_idle(&self, name: &str) -> TestClient {
        self.join(new_player(name), idle_script())
    }
}
