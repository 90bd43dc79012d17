//! The interface's output: what the player has asked for, as plain data for the app to apply.

use glam::DVec2;
use korok_shared::{
    daily::Day,
    protocol::{Command, Invite, PlayerName, ServerAddress},
};

use super::view::QualityPreset;
use crate::{hosting::HostOptions, input::Action, journal::ReplayEntry, settings::Settings};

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
    Journal(JournalAction),
    Replay(ReplayAction),
    /// Saves a picture of the world, without the interface.
    TakePicture,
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

/// Something that the player has asked of the journal.
#[derive(Clone, Copy)]
pub(crate) enum JournalAction {
    OpenJournal,
    OpenDaily(Day),
    PlayDaily(Day),
    /// Lists the replays from this one on.
    ListReplays(usize),
    Watch(ReplayEntry),
    /// Shows the best moment of the round that has just ended.
    WatchBestMoment,
    SetKept(ReplayEntry, bool),
    /// Saves the replay that is being watched as a file.
    ExportReplay,
    /// Plays a day's hunt against the replay that is being watched.
    RaceGhost(Day),
    ExportProgress,
    /// Asks for a replay to watch, or for progress to import.
    ChooseFile,
}

/// Something that the player has asked of the replay viewer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ReplayAction {
    TogglePause,
    /// Goes to this time since the hunt began.
    Seek(f64),
    NextSpeed,
    NextMoment,
    PreviousMoment,
    /// Follows the player with this index, or flies free.
    Follow(Option<u16>),
    /// Turns the camera as this many counts of a mouse would.
    Look(DVec2),
    /// Moves the camera as this many notches of a wheel would.
    Zoom(f64),
    /// Enters photo mode at this hour of day, or leaves it.
    SetPhotoHour(Option<f64>),
}

impl From<JournalAction> for UiAction {
    fn from(action: JournalAction) -> Self {
        Self::Journal(action)
    }
}

impl From<ReplayAction> for UiAction {
    fn from(action: ReplayAction) -> Self {
        Self::Replay(action)
    }
}
