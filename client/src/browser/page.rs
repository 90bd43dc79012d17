//! Tells the page how the game is doing, so that it can take its loading screen down or explain.

use serde_json::json;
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
        let game = app.game_diagnostics();
        report_frame(report.has_world, game.is_some());
        if self.has_diagnostics {
            let diagnostics = json!({
                "game": game,
                "hasWorld": report.has_world,
                "cpuMs": report.cpu_time.as_secs_f64() * 1000.0,
                "screenText": report.screen_text,
            });
            report_diagnostics(&diagnostics.to_string());
        }
    }

    fn on_exit(&mut self, exit: WindowExit) {
        // A page has no way to quit, so any other exit is the page's own unloading.
        if let WindowExit::Failed(error) = exit {
            report_stop(&error.to_string());
        }
    }
}
