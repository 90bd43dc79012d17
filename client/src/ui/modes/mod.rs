//! What the interface says for each game mode, with one file for each mode.

mod race;

use egui::Context;
use korok_shared::{protocol::RaceOutcome, rules::ModeKind};

use super::view::HudView;

/// The texts that differ between game modes.
pub(super) trait ModeTexts {
    /// The heading over the lobby's list of players.
    fn lobby_heading(&self, hud: &HudView) -> String;

    /// The line under the countdown, which says how to win.
    fn opening_line(&self, hud: &HudView) -> String;

    /// The title of the results, which says who won.
    fn results_title(&self, context: &Context, hud: &HudView, outcome: &RaceOutcome) -> String;
}

pub(super) fn texts(mode: ModeKind) -> &'static dyn ModeTexts {
    match mode {
        ModeKind::Race => &race::RaceTexts,
    }
}
