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
pub(crate) struct FrameReport {
    /// Whether the world was in it, and no longer loading.
    pub has_world: bool,
    /// How long the window's thread spent on it, without waiting for the GPU.
    pub cpu_time: Duration,
    pub screen_text: Vec<ScreenText>,
}

impl FrameReport {
    /// Describes the frame and the game as JSON, for a test or a bug report.
    pub(crate) fn to_diagnostics(&self, app: &App) -> String {
        let diagnostics = serde_json::json!({
            "game": app.game_diagnostics(),
            "hasWorld": self.has_world,
            "cpuMs": self.cpu_time.as_secs_f64() * 1000.0,
            "screenText": self.screen_text,
        });
        diagnostics.to_string()
    }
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
