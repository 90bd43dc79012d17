//! The interface's output: what the player has asked for, as plain data for the app to apply.

use korok_shared::{
    bot::BotSkill,
    protocol::{Command, Invite, ServerAddress},
};

use super::view::QualityPreset;
use crate::settings::Settings;

/// Something that the player has asked for.
pub(crate) enum UiAction {
    OpenHostPage,
    OpenJoinPage,
    OpenSettingsPage,
    OpenPausePage,
    /// Closes the topmost page.
    Back,
    Quit,

    /// Replaces the settings with an edited copy.
    ChangeSettings(Box<Settings>),
    SetQuality(QualityPreset),

    PlaySolo,
    Explore,
    Host(HostOptions),
    Join(Invite),
    /// Tries the game that the open error page is about.
    Retry,
    /// Tries that game with this password.
    RetryWithPassword(String),
    /// Tries that game, and trusts the certificate that its server now shows from here on.
    TrustAndRetry,
    LeaveGame,

    /// Sends a command to the server.
    SendCommand(Command),
    /// Makes the mouse turn the camera.
    CaptureMouse,
    /// Asks the router to forward the hosted game's port, or to stop.
    SetPortForwarding(bool),
    /// Sets the address that goes first in the hosted game's invite.
    SetPublicAddress(Option<ServerAddress>),
}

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
