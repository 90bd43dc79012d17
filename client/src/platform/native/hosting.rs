//! Hosts a game for friends, on a server in this process.

use std::net::SocketAddr;

use korok_server::{Config, PortForwardStatus, Server, StartError, installed_page_folder};
use korok_shared::{
    player_key::PlayerKey,
    protocol::{Invite, PlayerName, ServerAddress},
};

use crate::hosting::{HostOptions, HostingView, PortForwardView};

/// A game hosted from the menu tries this many ports. Its invite names the one that it takes.
const MENU_PORT_ATTEMPTS: u16 = 10;

/// How a game is to be hosted.
#[derive(Clone)]
pub(crate) struct HostConfig {
    server: Box<Config>,
    /// How many ports may be tried, counting up from the one that is asked for.
    port_attempts: u16,
}

/// A running game. Dropping this ends it.
pub(crate) struct HostedGame(Box<Server>);

/// The options that the host page starts with, which are the server's own defaults.
pub(crate) fn default_host_options() -> Option<HostOptions> {
    let config = Config::default();
    Some(HostOptions {
        seed: String::new(),
        goal: config.goal,
        start_hour: config.hour,
        bot_count: config.bots,
        bot_skill: config.skill,
        password: String::new(),
        forwards_port: config.open_port,
    })
}

/// A game hosted by a command takes the ports that it was given, or fails.
impl From<Config> for HostConfig {
    fn from(config: Config) -> Self {
        Self {
            server: Box::new(config),
            port_attempts: 1,
        }
    }
}

/// A game hosted from the menu also serves the page, if that came with the game.
impl From<HostOptions> for HostConfig {
    fn from(options: HostOptions) -> Self {
        let mut config = Config::default();
        if !options.seed.trim().is_empty() {
            config.seed = Some(options.seed.into());
        }
        config.goal = options.goal;
        config.hour = options.start_hour;
        config.bots = options.bot_count;
        config.skill = options.bot_skill;
        config.password = Some(options.password);
        config.open_port = options.forwards_port;
        config.web = installed_page_folder().map(|_| config.bind);
        Self {
            server: Box::new(config),
            port_attempts: MENU_PORT_ATTEMPTS,
        }
    }
}

impl HostedGame {
    /// Starts a server, whose host is the player with this key and name.
    pub(crate) fn start(
        config: &HostConfig,
        key: PlayerKey,
        name: PlayerName,
    ) -> anyhow::Result<Self> {
        let mut attempts_left = config.port_attempts;
        let mut config = Config::clone(&config.server);
        config.host = Some((key, name));
        loop {
            match Server::start(&config) {
                Ok(server) => return Ok(Self(Box::new(server))),
                Err(StartError::PortInUse(_)) if attempts_left > 1 => next_port(&mut config.bind),
                Err(StartError::Web(mut address, _)) if attempts_left > 1 => {
                    next_port(&mut address);
                    // If no port will do for the page, the last attempt goes without it.
                    config.web = (attempts_left > 2).then_some(address);
                }
                // A second copy of the game, or a dedicated server, has the usual data folder.
                Err(StartError::FolderInUse(_)) if config.data.is_none() => {
                    config.is_fleeting = true;
                }
                Err(error) => return Err(error.into()),
            }
            attempts_left = attempts_left.saturating_sub(1);
        }
    }

    /// The invite by which the host joins their own game.
    pub(crate) fn local_invite(&self) -> Invite {
        self.0.local_invite()
    }

    pub(crate) fn print_links(&self) {
        self.0.print_links();
    }

    pub(crate) fn set_port_forwarding(&mut self, is_wanted: bool) {
        self.0.open_port(is_wanted);
    }

    pub(crate) fn set_public_address(&mut self, address: Option<ServerAddress>) {
        self.0.set_public_address(address);
    }

    /// Reads the invite and the router's state. This lists the machine's addresses, which is slow.
    pub(crate) fn view(&self) -> HostingView {
        let server = &self.0;
        let invite = server.invite();
        let bound_ip = server.address().ip();
        // A server that is bound to one network's address has that in its local invite too.
        let is_local_only = (bound_ip.is_unspecified() || bound_ip.is_loopback())
            && invite == server.local_invite();
        let page_advice = server.page_forwarding_advice();
        let port_forwarding = server.forwarding().map(|status| PortForwardView {
            has_failed: page_advice.is_some() || matches!(status, PortForwardStatus::Failed(..)),
            message: page_advice.unwrap_or_else(|| status.to_string()),
        });
        HostingView {
            invite,
            browser_link: server.browser_link(),
            port: server.address().port(),
            is_local_only,
            port_forwarding,
        }
    }
}

fn next_port(address: &mut SocketAddr) {
    address.set_port(address.port().wrapping_add(1));
}
