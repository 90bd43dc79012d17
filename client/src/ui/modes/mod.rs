//! What the interface says and shows for each game mode, with one file for each mode.

mod hide;
mod race;
mod teams;
mod together;

use egui::{Context, Ui};
use korok_shared::{
    protocol::{RaceOutcome, matches::RoundResult},
    rules::ModeKind,
};

use super::{
    format,
    view::{HudView, Prompt},
};

/// The parts of the interface that differ between game modes.
pub(super) trait ModeUi {
    fn name(&self) -> &'static str;

    /// One sentence on how to play.
    fn how_to_play(&self) -> &'static str;

    /// The heading over the lobby's list of players.
    fn lobby_heading(&self, hud: &HudView) -> String;

    /// The line under the countdown, which says how to win.
    fn opening_line(&self, hud: &HudView) -> String;

    /// Whether there is a score to show the local player.
    fn has_score(&self, _hud: &HudView) -> bool {
        true
    }

    /// Draws the score at the top of the window, in a row that is `size` high.
    fn draw_score(&self, ui: &mut Ui, hud: &HudView, size: f32);

    /// Draws whatever else the mode needs during a round, under the rest of the HUD.
    fn draw_overlay(&self, _context: &Context, _hud: &HudView) {}

    fn clock_seconds(&self, hud: &HudView) -> f64 {
        hud.scoreboard.hunt_seconds(hud.session.seconds)
    }

    /// A prompt that goes before any other.
    fn prompt(&self, _hud: &HudView) -> Option<Prompt> {
        None
    }

    /// The title of the results, which says who won.
    fn results_title(
        &self,
        context: &Context,
        hud: &HudView,
        outcome: &RaceOutcome,
        result: &RoundResult,
    ) -> String;

    /// The line under that title.
    fn results_line(&self, outcome: &RaceOutcome, _result: &RoundResult) -> String {
        let ending = if outcome.timed_out {
            "Time ran out at"
        } else {
            "All caught in"
        };
        format!("{ending} {}", format::duration(outcome.seconds()))
    }
}

pub(super) fn of(mode: ModeKind) -> &'static dyn ModeUi {
    match mode {
        ModeKind::Race => &race::RaceUi,
        ModeKind::Teams => &teams::TeamsUi,
        ModeKind::Together => &together::TogetherUi,
        ModeKind::Hide => &hide::HideUi,
    }
}

/// The mode of the round that is under way, or of the teams that the lobby shows.
pub(super) fn current(hud: &HudView) -> &'static dyn ModeUi {
    of(hud.match_state.sides.mode)
}
