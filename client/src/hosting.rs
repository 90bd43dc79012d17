//! A game that this player hosts, as plain data: what they choose, and what they are then shown.

use korok_shared::{bot::BotSkill, protocol::RelayChoice, relay::RelayStatus};
use serde::{Deserialize, Serialize};

/// The options of a hosted game that the menu offers.
#[derive(Clone, Serialize, Deserialize)]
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
    /// Whether the game uses a relay, and asks the router to forward its port.
    pub is_open_to_internet: bool,
    /// The relay, which is not contacted until the game is open to the internet.
    pub relay: RelayChoice,
    /// The URL of a copy of the page, if links are to point at that.
    pub web_page: Option<String>,
}

impl Default for HostOptions {
    fn default() -> Self {
        Self {
            seed: String::new(),
            goal: korok_server::RoomOptions::DEFAULT_GOAL,
            start_hour: korok_server::RoomOptions::DEFAULT_START_HOUR,
            bot_count: 0,
            bot_skill: BotSkill::Normal,
            password: String::new(),
            is_open_to_internet: false,
            relay: RelayChoice::Public,
            web_page: None,
        }
    }
}

/// What a host needs in order to let friends in.
#[derive(Clone)]
pub(crate) struct HostingView {
    /// The one link to send. There is none while the game waits for the relay that it will name.
    pub link: Option<String>,
    pub page: LinkedPage,
    pub relay: RelayChoice,
    /// What has come of the relay, which is `None` unless the game is open to the internet.
    pub relay_status: Option<RelayStatusView>,
    /// The game's own port, which a host in a browser does not have.
    pub port: Option<PortView>,
}

/// Which page a link opens in a browser.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LinkedPage {
    /// The link is only for the installed game.
    None,
    /// The page is on this machine, which only its own network can reach.
    OnThisNetwork,
    /// The page is on this machine, behind a forwarded port or a public address.
    OnThisMachine,
    Elsewhere,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) enum RelayStatusView {
    #[default]
    Connecting,
    Connected,
    /// The sentence says why.
    Failed(String),
}

impl From<RelayStatus> for RelayStatusView {
    fn from(status: RelayStatus) -> Self {
        match status {
            RelayStatus::Connected(_) => Self::Connected,
            RelayStatus::Failed(error) => Self::Failed(error.to_string()),
            _ => Self::Connecting,
        }
    }
}

#[derive(Clone)]
pub(crate) struct PortView {
    pub number: u16,
    /// Whether the invite has no address that another computer could reach.
    pub is_local_only: bool,
    /// What has come of asking the router to forward the port, if it has been asked.
    pub forwarding_message: Option<String>,
}
