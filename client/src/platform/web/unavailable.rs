//! What a page cannot do: listen for connections, search its network, or hear a signal.

use std::io;

use anyhow::bail;
use korok_shared::{
    player_key::PlayerKey,
    protocol::{Invite, PlayerName, ServerAddress},
};

use crate::{
    hosting::{HostOptions, HostingView},
    platform::types::LanGame,
};

/// A page cannot search the local network, so this list is always empty.
pub struct LanBrowser;

impl LanBrowser {
    /// Makes the empty list.
    pub fn start() -> Self {
        Self
    }

    /// Returns no games.
    pub fn games(&self) -> Vec<LanGame> {
        Vec::new()
    }
}

/// Returns `None`, so that the menu does not offer to host.
pub(crate) fn default_host_options() -> Option<HostOptions> {
    None
}

#[derive(Clone)]
pub(crate) struct HostConfig;

impl From<HostOptions> for HostConfig {
    fn from(_: HostOptions) -> Self {
        Self
    }
}

/// No value of this type can exist.
pub(crate) enum HostedGame {}

impl HostedGame {
    pub(crate) fn start(_: &HostConfig, _: PlayerKey, _: PlayerName) -> anyhow::Result<Self> {
        bail!("A browser cannot host; install the game to do that.")
    }

    pub(crate) fn local_invite(&self) -> Invite {
        match *self {}
    }

    pub(crate) fn print_links(&self) {}

    pub(crate) fn set_port_forwarding(&mut self, _is_wanted: bool) {}

    pub(crate) fn set_public_address(&mut self, _address: Option<ServerAddress>) {}

    pub(crate) fn view(&self) -> HostingView {
        match *self {}
    }
}

/// A page that is closed gets no time to tidy up, so `_on_stop` is never called.
pub(crate) fn listen_for_stop(_on_stop: impl FnOnce()) -> io::Result<()> {
    Ok(())
}
