//! The types that both forms of the platform layer share.

use std::time::Duration;

use korok_shared::{
    protocol::{Invite, ServerStatus},
    rules::ModeKind,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// A computation that is too slow for the window's thread.
///
/// A browser's Workers share no memory with the page, so a job and its result travel as bytes.
pub(crate) trait Job: Serialize + DeserializeOwned + Send + 'static {
    /// The name by which a Worker knows this kind of job, and a debugger its thread.
    const NAME: &str;
    type Output: Serialize + DeserializeOwned + Send + 'static;

    fn run(self) -> Self::Output;
}

/// A game that has announced itself, and answers.
#[derive(Clone)]
pub struct LanGame {
    /// An invite made from its announcement.
    pub invite: Invite,
    /// The status that its server last reported.
    pub status: ServerStatus,
    /// The mode that it is playing, unless that is one that this release lacks.
    pub mode: Option<ModeKind>,
    /// The round trip to it.
    pub ping: Duration,
}

/// The result of a grab of the pointer, and how to read raw mouse motion until it is released.
pub(crate) struct PointerGrab {
    /// Whether the system keeps the pointer in the window. Raw motion arrives even if it does not.
    pub is_granted: bool,
    /// The factor that turns raw motion into mouse counts.
    pub motion_scale: f64,
    /// Whether the first motion includes the pointer's jump to the middle of the window.
    pub first_motion_includes_warp: bool,
}

/// One of the interface's text fields, over which a system may lay a field of its own.
///
/// That is how a browser gives the game an input method, an on-screen keyboard and paste.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TextField {
    pub id: String,
    /// The left, top, width and height, in the window's logical pixels.
    pub bounds: [f32; 4],
    pub text: String,
    pub placeholder: String,
    pub has_focus: bool,
}

/// What the player has done in the system's copy of a [`TextField`].
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", tag = "kind")]
pub(crate) enum TextFieldEvent {
    Focus { id: String },
    Blur { id: String },
    Edit { id: String, text: String },
}

/// The contents of a file that the player has chosen or dropped on the game, or a sentence on why
/// it could not be read.
pub(crate) type OpenedFile = Result<Vec<u8>, String>;

/// The most that is read of such a file. No file of the game's is larger.
pub(crate) const MAX_OPENED_FILE_BYTES: u64 = korok_shared::replay::MAX_FILE_BYTES;
