//! Hosts a game for friends, on a server in this process.

use std::net::SocketAddr;

use korok_server::{Config, Server, StartError, installed_page_folder};
use korok_shared::{
    player_key::PlayerKey,
    protocol::{Invite, PlayerName, RelayChoice, ServerAddress},
    relay::RelayStatus,
};

use super::dial::Dialler;
use crate::hosting::{HostOptions, HostingView, LinkedPage, PortView};

/// A game hosted from the menu tries this many ports. Its invite names the one that it takes.
const MENU_PORT_ATTEMPTS: u16 = 10;
/// Whoever builds a release may name a public copy of its page, for games on the internet.
const RELEASE_PAGE: Option<&str> = option_env!("KOROK_RELEASE_PAGE");

/// How a game is to be hosted.
#[derive(Clone)]
pub(crate) struct HostConfig {
    server: Box<Config>,
    /// How many ports may be tried, counting up from the one that is asked for.
    port_attempts: u16,
    /// The relay for whenever the game is open to the internet.
    relay: RelayChoice,
}

/// A running game. Dropping this ends it.
pub(crate) struct HostedGame {
    server: Box<Server>,
    relay: RelayChoice,
    has_page_elsewhere: bool,
}

/// The public copy of the page that this release was built with, if any.
pub(crate) fn page_url() -> Option<String> {
    RELEASE_PAGE.filter(|url| !url.is_empty()).map(String::from)
}

/// The options that the host page starts with, before the player's settings.
pub(crate) fn default_host_options() -> HostOptions {
    HostOptions::default()
}

/// A game hosted by a command takes the ports that it was given, or fails.
impl From<Config> for HostConfig {
    fn from(config: Config) -> Self {
        Self {
            relay: config.relay.clone().unwrap_or_default(),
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
        config.open_port = options.is_open_to_internet;
        config.relay = options.is_open_to_internet.then(|| options.relay.clone());
        config.web_page = options.web_page;
        if config.web_page.is_none() {
            config.web = installed_page_folder().map(|_| config.bind);
        }
        Self {
            relay: options.relay,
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
        let relay = config.relay.clone();
        let mut config = Config::clone(&config.server);
        config.host = Some((key, name));
        loop {
            match Server::start(&config) {
                Ok(server) => {
                    return Ok(Self {
                        server: Box::new(server),
                        relay,
                        has_page_elsewhere: config.web_page.is_some(),
                    });
                }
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
        self.server.local_invite()
    }

    pub(crate) fn dialler(&self) -> Dialler {
        Dialler::default()
    }

    pub(crate) fn print_links(&self) {
        self.server.print_links();
    }

    pub(crate) fn set_open_to_internet(&mut self, is_open: bool) -> anyhow::Result<()> {
        self.server.open_port(is_open);
        Ok(self.server.set_relay(is_open.then(|| self.relay.clone()))?)
    }

    pub(crate) fn set_public_address(&mut self, address: Option<ServerAddress>) {
        self.server.set_public_address(address);
    }

    /// Reads the link and who can use it. This lists the machine's addresses, which is slow.
    pub(crate) fn view(&self) -> HostingView {
        let server = &self.server;
        let invite = server.invite();
        let bound_ip = server.address().ip();
        // A server that is bound to one network's address has that in its local invite too.
        let is_local_only = (bound_ip.is_unspecified() || bound_ip.is_loopback())
            && invite.addresses() == server.local_invite().addresses();
        let router_answer = server.forwarding().map(|status| status.to_string());
        let relay_status = server.relay_status();
        // A link that was copied before the relay had answered might lack that route, or its page.
        let is_link_settled = relay_status != Some(RelayStatus::Connecting);
        let (page, link) = self
            .browser_link()
            .unwrap_or((LinkedPage::None, invite.link()));
        HostingView {
            link: is_link_settled.then_some(link),
            page,
            relay: self.relay.clone(),
            relay_status: relay_status.map(Into::into),
            port: Some(PortView {
                number: server.address().port(),
                is_local_only,
                forwarding_message: server.page_forwarding_advice().or(router_answer),
            }),
        }
    }

    /// The link to the page that the most friends can reach.
    fn browser_link(&self) -> Option<(LinkedPage, String)> {
        let server = &self.server;
        if self.has_page_elsewhere {
            return Some((LinkedPage::Elsewhere, server.browser_link()?));
        }
        let release_page =
            RELEASE_PAGE.filter(|url| !url.is_empty() && server.relay_status().is_some());
        if let Some(page) = server.relay_page().as_deref().or(release_page) {
            return Some((LinkedPage::Elsewhere, server.link_on_page(page)));
        }
        let page = if server.is_page_public() {
            LinkedPage::OnThisMachine
        } else {
            LinkedPage::OnThisNetwork
        };
        Some((page, server.browser_link()?))
    }
}

fn next_port(address: &mut SocketAddr) {
    address.set_port(address.port().wrapping_add(1));
}
