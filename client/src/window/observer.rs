//! What the window tells the shell that opened it.

use std::time::Duration;

use crate::app::App;

pub(crate) trait WindowObserver {
    /// Whether each [`FrameReport`] should list the text on screen.
    fn wants_screen_text(&self) -> bool {
        false
    }

    fn on_frame(&mut self, _app: &App, _report: FrameReport) {}

    fn on_exit(&mut self, exit: WindowExit);
}

/// A frame that has just been drawn.
#[allow(dead_code, reason = "only the browser's shell reads this")]
pub(crate) struct FrameReport {
    /// Whether the world was in it, and no longer loading.
    pub has_world: bool,
    /// How long the window's thread spent on it, without waiting for the GPU.
    pub cpu_time: Duration,
    pub screen_text: Vec<ScreenText>,
}

/// A piece of the interface's text.
#[derive(serde::Serialize)]
pub(crate) struct ScreenText {
    pub text: String,
    /// The left, top, width and height, in the window's logical pixels.
    pub bounds: [f32; 4],
}

/// How the game ended.
pub(crate) enum WindowExit {
    Quit,
    /// The player quit while they were looking at this error message.
    QuitAtError(String),
    Failed(anyhow::Error),
}
