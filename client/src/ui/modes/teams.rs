//! The interface of teams: each team's badge and count.

use egui::{Context, Ui};
use korok_shared::{
    protocol::{RaceOutcome, matches::RoundResult},
    rules::ModeKind,
};

use super::ModeUi;
use crate::ui::{
    format,
    theme::{DEEP_LEAF, FADED, INK, text},
    view::HudView,
    widgets::badges,
};

pub(super) struct TeamsUi;

impl ModeUi for TeamsUi {
    fn name(&self) -> &'static str {
        "Teams"
    }

    fn how_to_play(&self) -> &'static str {
        "Every korok counts for your team, so spread out, and point at what you find."
    }

    fn lobby_heading(&self, hud: &HudView) -> String {
        format!("Teams, first to {}", hud.match_state.sides.goal)
    }

    fn opening_line(&self, hud: &HudView) -> String {
        let sides = &hud.match_state.sides;
        match sides.team_of(hud.local_player) {
            Some(team) => format!(
                "Catch {} for the {}",
                sides.goal,
                team.name(ModeKind::Teams)
            ),
            None => format!("The first team to {} wins", sides.goal),
        }
    }

    fn draw_score(&self, ui: &mut Ui, hud: &HudView, size: f32) {
        let sides = &hud.match_state.sides;
        ui.set_height(size);
        ui.spacing_mut().item_spacing.x = 0.15 * size;
        for team in sides.teams() {
            let is_own = sides.team_of(hud.local_player) == Some(team);
            let (share, colour) = if is_own {
                (0.75, DEEP_LEAF)
            } else {
                (0.55, INK)
            };
            badges::team_badge(ui, team, share * size);
            ui.label(text(sides.count(team), share * size, colour));
            ui.add_space(0.15 * size);
        }
        ui.label(text(format!("of {}", sides.goal), 0.45 * size, FADED));
    }

    fn results_title(
        &self,
        _context: &Context,
        hud: &HudView,
        _outcome: &RaceOutcome,
        result: &RoundResult,
    ) -> String {
        match result.winning_team {
            Some(_) if result.winners.contains(&hud.local_player) => "Your team wins!".into(),
            Some(team) => format!("The {} win!", team.name(ModeKind::Teams)),
            None => "The koroks win!".into(),
        }
    }

    fn results_line(&self, outcome: &RaceOutcome, result: &RoundResult) -> String {
        let mut counts: Vec<_> = result
            .sides
            .teams()
            .map(|team| result.sides.count(team))
            .collect();
        counts.sort_unstable_by(|one, other| other.cmp(one));
        let counts: Vec<_> = counts.iter().map(u8::to_string).collect();
        format!(
            "{} in {}",
            counts.join(" to "),
            format::duration(outcome.seconds())
        )
    }
}
