//! The texts of the race, in which the first player to reach their goal wins.

use egui::Context;
use korok_shared::protocol::RaceOutcome;

use super::ModeTexts;
use crate::ui::{fitting, view::HudView};

pub(super) struct RaceTexts;

impl ModeTexts for RaceTexts {
    fn lobby_heading(&self, hud: &HudView) -> String {
        format!("First to {}", hud.scoreboard.goal)
    }

    fn opening_line(&self, hud: &HudView) -> String {
        if let Some(me) = hud.me()
            && me.handicap != 0
        {
            return format!("You need {} to win", hud.scoreboard.goal_of(me));
        }
        match hud.scoreboard.goal {
            1 => "First to catch a korok wins".into(),
            goal => format!("First to catch {goal} koroks wins"),
        }
    }

    fn results_title(&self, context: &Context, hud: &HudView, outcome: &RaceOutcome) -> String {
        match outcome.winner() {
            Some((id, _)) if *id == hud.local_player => "You win!".into(),
            Some((_, winner)) => format!("{} wins!", fitting::name(context, &winner.name)),
            None => "The koroks win!".into(),
        }
    }
}
