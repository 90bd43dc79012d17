//! Tells the page how the game is doing, so that it can take its loading screen down or explain.

use wasm_bindgen::prelude::*;

use crate::{
    app::App,
    window::{FrameReport, WindowExit, WindowObserver},
};

#[wasm_bindgen(raw_module = "./status.js")]
extern "C" {
    #[wasm_bindgen(js_name = reportFrame)]
    fn report_frame(has_world: bool, is_in_game: bool);
    #[wasm_bindgen(js_name = reportDiagnostics)]
    fn report_diagnostics(json: &str);
    #[wasm_bindgen(js_name = reportStop)]
    fn report_stop(message: &str);
}

pub(super) struct PageObserver {
    /// Whether the page was opened with `?diagnostics`, as the tests open it.
    pub has_diagnostics: bool,
}

impl WindowObserver for PageObserver {
    fn wants_screen_text(&self) -> bool {
        self.has_diagnostics
    }

    fn on_frame(&mut self, app: &App, report: FrameReport) {
        report_frame(report.has_world, app.game_diagnostics().is_some());
        if self.has_diagnostics {
            report_diagnostics(&report.to_diagnostics(app));
        }
    }

    fn on_exit(&mut self, exit: WindowExit) {
        // A page has no way to quit, so any other exit is the page's own unloading.
        if let WindowExit::Failed(error) = exit {
            report_stop(&error.to_string());
        }
    }
}
