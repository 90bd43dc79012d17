//! The interface of the race, in which the first player to reach their goal wins.

use egui::{Context, Ui};
use korok_shared::protocol::{RaceOutcome, matches::RoundResult};

use super::ModeUi;
use crate::ui::{fitting, format, view::HudView, widgets::icons};

pub(super) struct RaceUi;

impl ModeUi for RaceUi {
    fn name(&self) -> &'static str {
        "Race"
    }

    fn how_to_play(&self) -> &'static str {
        "Catch your koroks before anyone else catches theirs."
    }

    fn lobby_heading(&self, hud: &HudView) -> String {
        format!("First to {}", hud.scoreboard.goal)
    }

    fn opening_line(&self, hud: &HudView) -> String {
        if let Some(day) = hud.daily {
            return format!("{day}: catch five, fast");
        }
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

    fn has_score(&self, hud: &HudView) -> bool {
        hud.me().is_some_and(|me| !me.watching)
    }

    fn draw_score(&self, ui: &mut Ui, hud: &HudView, size: f32) {
        if let Some(me) = hud.me() {
            icons::score_leaves(ui, me.score, hud.scoreboard.goal_of(me), size);
        }
    }

    fn results_title(
        &self,
        context: &Context,
        hud: &HudView,
        outcome: &RaceOutcome,
        _result: &RoundResult,
    ) -> String {
        match outcome.winner() {
            _ if hud.daily.is_some() && outcome.timed_out => "Out of time".into(),
            _ if hud.daily.is_some() => format::exact_duration(outcome.seconds()),
            Some((id, _)) if *id == hud.local_player => "You win!".into(),
            Some((_, winner)) => format!("{} wins!", fitting::name(context, &winner.name)),
            None => "The koroks win!".into(),
        }
    }
}
