//! A game that this player hosts, as plain data: what they choose, and what they are then shown.

use korok_shared::{bot::BotSkill, protocol::Invite};

/// The options of a hosted game that the menu offers.
#[derive(Clone)]
pub(crate) struct HostOptions {
    /// The world's seed as typed. A blank one asks for a random world.
    pub seed: String,
    /// The number of koroks needed to win.
    pub goal: u8,
    /// The hour of day at which races start.
    pub start_hour: f64,
    pub bot_count: u8,
    pub bot_skill: BotSkill,
    /// The password, which is empty for none.
    pub password: String,
    /// Whether the router is asked to forward the port.
    pub forwards_port: bool,
}

/// What a host needs in order to let friends in.
#[derive(Clone)]
pub(crate) struct HostingView {
    pub invite: Invite,
    /// The link that opens the game in a browser, if there is a page for it.
    pub browser_link: Option<String>,
    pub port: u16,
    /// Whether the invite has no address that another computer could reach.
    pub is_local_only: bool,
    /// The router's answer, which is `None` unless it has been asked to forward the port.
    pub port_forwarding: Option<PortForwardView>,
}

impl HostingView {
    /// The one link to send. The installed game takes a link for browsers too.
    pub(crate) fn link_to_share(&self) -> String {
        self.browser_link
            .clone()
            .unwrap_or_else(|| self.invite.link())
    }
}

/// What has come of asking the router to forward the port.
#[derive(Clone)]
pub(crate) struct PortForwardView {
    pub message: String,
    pub has_failed: bool,
}
