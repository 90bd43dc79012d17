//! The lobby's account of the next round: how it is played, its settings, the teams to pick from,
//! and the changes that guests have proposed.

use egui::{Align, Layout, Ui, vec2};
use korok_shared::{
    protocol::matches::{MatchCommand, Setting, Team},
    rules::ModeKind,
};

use super::cup;
use crate::ui::{
    action::UiAction,
    fitting, format, modes,
    theme::{FADED, INK, text},
    view::HudView,
    widgets::{button, choice, paragraph},
};

/// Only this many different proposals are listed: those with the most support.
const MAX_PROPOSALS: usize = 2;
const BUTTON_SIZE: egui::Vec2 = vec2(92.0, 32.0);

pub(super) fn draw(ui: &mut Ui, hud: &HudView, actions: &mut Vec<UiAction>) {
    paragraph(ui, modes::current(hud).how_to_play(), 15.0, INK);
    if hud.scoreboard.phase.is_race() {
        return;
    }
    let label = if hud.is_host() { "Change" } else { "Propose" };
    if row_with_button(
        ui,
        &summary(hud),
        hud.has_say_in_settings().then_some(label),
    ) {
        actions.push(UiAction::OpenGameSetupPage);
    }
    draw_proposals(ui, hud, actions);
    if hud.match_state.settings.mode == ModeKind::Teams {
        draw_team_choice(ui, hud, actions);
    }
    cup::draw_ballot(ui, hud, ui.available_width(), actions);
}

/// The settings that the heading and the list of players do not show.
fn summary(hud: &HudView) -> String {
    let settings = hud.match_state.settings;
    let mut shown = vec![
        Setting::Rules(settings.rules),
        Setting::Season(Some(settings.season.unwrap_or(hud.season))),
    ];
    if settings.cup_rounds > 0 {
        shown.push(Setting::CupRounds(settings.cup_rounds));
    }
    shown
        .into_iter()
        .map(describe)
        .collect::<Vec<_>>()
        .join(" · ")
}

fn describe(setting: Setting) -> String {
    match setting {
        Setting::Mode(mode) => modes::of(mode).name().into(),
        Setting::Rules(set) => format!("{} rules", set.name()),
        Setting::Goal(goal) => format!("A goal of {goal}"),
        Setting::Season(Some(season)) => season.name().into(),
        Setting::Season(None) => "Any season".into(),
        Setting::CupRounds(0) => "No cup".into(),
        Setting::CupRounds(rounds) => format!("Cup of {rounds}"),
        Setting::Bots(bots) => format!("Bots: {bots}"),
        Setting::Skill(skill) => format!("{} bots", format::skill_name(skill)),
        Setting::Teams(teams) => format!("{teams} teams"),
    }
}

fn draw_proposals(ui: &mut Ui, hud: &HudView, actions: &mut Vec<UiAction>) {
    let proposals = &hud.match_state.proposals;
    let mut tally: Vec<(Setting, usize)> = Vec::new();
    for &proposal in proposals.values() {
        match tally.iter_mut().find(|(setting, _)| *setting == proposal) {
            Some((_, count)) => *count += 1,
            None => tally.push((proposal, 1)),
        }
    }
    tally.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    for (setting, count) in tally.into_iter().take(MAX_PROPOSALS) {
        let has_agreed = proposals.get(&hud.local_player) == Some(&setting);
        let line = format!("Proposed by {count}: {}", describe(setting));
        let is_clicked = ui.push_id(&line, |ui| {
            row_with_button(ui, &line, (!has_agreed).then_some("Agree"))
        });
        if is_clicked.inner {
            actions.push(UiAction::SendCommand(MatchCommand::Choose(setting).into()));
        }
    }
}

fn draw_team_choice(ui: &mut Ui, hud: &HudView, actions: &mut Vec<UiAction>) {
    let own_team = hud.match_state.sides.badge_of(hud.local_player);
    let teams = Team::ALL
        .into_iter()
        .take(hud.match_state.settings.teams.into());
    let options: Vec<_> = teams
        .map(|team| (Some(team), team.name(ModeKind::Teams)))
        .collect();
    let mut picked = own_team;
    ui.horizontal(|ui| choice(ui, &mut picked, &options));
    if let Some(team) = picked.filter(|_| picked != own_team) {
        actions.push(UiAction::SendCommand(MatchCommand::PickTeam(team).into()));
    }
}

/// Draws a line of text with perhaps a button at its right, and returns whether that was clicked.
fn row_with_button(ui: &mut Ui, line: &str, label: Option<&str>) -> bool {
    let size = vec2(ui.available_width(), BUTTON_SIZE.y);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let is_clicked = label.is_some_and(|label| button(ui, label, BUTTON_SIZE).clicked());
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let line = fitting::elided(ui.ctx(), line, 15.0, ui.available_width());
            ui.label(text(line, 15.0, FADED));
        });
        is_clicked
    });
    row.inner
}
