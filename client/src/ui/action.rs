//! The interface's output: what the player has asked for, as plain data for the app to apply.

use glam::DVec2;
use korok_shared::protocol::{Command, Invite, PlayerName, ServerAddress};

use super::view::QualityPreset;
use crate::{hosting::HostOptions, input::Action, settings::Settings};

/// Something that the player has asked for.
pub(crate) enum UiAction {
    OpenHostPage,
    OpenJoinPage,
    OpenSettingsPage,
    OpenPausePage,
    OpenGameSetupPage,
    OpenWardrobePage,
    /// Shows this link as a QR code.
    OpenQrCodePage(String),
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
    /// Changes the player's name, in this game and from now on.
    Rename(PlayerName),
    Touch(TouchInput),
    /// Lets go of every control, because those on screen have gone from under the fingers.
    ReleaseControls,
    /// Makes the mouse turn the camera.
    CaptureMouse,
    /// Asks the router to forward the hosted game's port, or to stop.
    SetOpenToInternet(bool),
    /// Sets the address that goes first in the hosted game's invite.
    SetPublicAddress(Option<ServerAddress>),
}

/// What the player's fingers have done to the touch controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TouchInput {
    /// The stick is now tilted by this much, to the right and forward.
    Move(DVec2),
    /// The view turns as it would for this many counts of a mouse.
    Look(DVec2),
    /// The camera moves as it would for this many notches of a wheel.
    Zoom(f64),
    /// A button went down (`true`) or came up (`false`).
    Press(Action, bool),
}
