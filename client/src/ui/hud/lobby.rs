//! The panels between races: who is here, the records, the invite, and the buttons to start.

use egui::{Align, Align2, Context, Layout, Ui, Vec2, vec2};
use korok_shared::{
    climate::Season,
    protocol::matches::{MatchCommand, Setting},
};

use super::{invite, match_setup, race_buttons, roster, state::HudState};
use crate::ui::{
    action::UiAction,
    fitting, format, screen,
    theme::{FADED, INK, MARGIN, heading, text},
    view::{GameKind, HudView},
    widgets::{button, choice, interactive_panel, name_field, paragraph, slider, styled_button},
};

const LOBBY_WIDTH: f32 = 400.0;
const MAX_INVITE_WIDTH: f32 = 330.0;
const MAX_RECORDS: usize = 5;

pub(super) fn draw(
    context: &Context,
    hud: &HudView,
    state: &mut HudState,
    actions: &mut Vec<UiAction>,
) {
    let offset = Vec2::splat(MARGIN);
    interactive_panel(context, "lobby", Align2::LEFT_TOP, offset, |ui| {
        ui.set_width(screen::fit_width(context, LOBBY_WIDTH));
        ui.add_space(4.0);
        draw_overview(ui, hud, state, actions);
        ui.add_space(6.0);
        ui.horizontal(|ui| draw_buttons(ui, hud, actions));
        ui.add_space(4.0);
    });

    // In a narrow window there is no room for the invite, which the menu has too.
    if let Some(hosting) = hud.hosting.as_ref().filter(|_| !screen::is_narrow(context)) {
        let free_width = context.content_rect().width() - LOBBY_WIDTH - 7.0 * MARGIN;
        let offset = vec2(-MARGIN, MARGIN);
        interactive_panel(context, "invite", Align2::RIGHT_TOP, offset, |ui| {
            ui.set_width(MAX_INVITE_WIDTH.min(free_width));
            ui.add_space(4.0);
            invite::draw(ui, hosting, &mut state.invite, hud.now_seconds, actions);
            ui.add_space(6.0);
        });
    }
}

/// Draws the players and the next round, or an explorer's hour and season; then name and records.
pub(crate) fn draw_overview(
    ui: &mut Ui,
    hud: &HudView,
    state: &mut HudState,
    actions: &mut Vec<UiAction>,
) {
    if hud.kind == GameKind::Explore {
        draw_time_of_day(ui, hud, &mut state.explore_hour);
        draw_season_choice(ui, hud, actions);
    } else {
        roster::draw(ui, hud, actions);
        match_setup::draw(ui, hud, actions);
    }
    if hud.kind == GameKind::Multiplayer && !hud.is_racing() {
        draw_name_row(ui, hud, state, actions);
    }
    if !screen::is_short(ui.ctx()) {
        draw_records(ui, hud);
    }
}

fn draw_season_choice(ui: &mut Ui, hud: &HudView, actions: &mut Vec<UiAction>) {
    let mut season = hud.season;
    let options = Season::ALL.map(|season| (season, season.name()));
    ui.horizontal(|ui| choice(ui, &mut season, &options));
    if season != hud.season {
        actions.push(UiAction::SendCommand(
            MatchCommand::Choose(Setting::Season(Some(season))).into(),
        ));
    }
}

/// Draws the field for the player's name. A new name is sent once they have left the field.
fn draw_name_row(ui: &mut Ui, hud: &HudView, state: &mut HudState, actions: &mut Vec<UiAction>) {
    let Some(me) = hud.me() else {
        return;
    };
    let mut typed = state
        .typed_name
        .take()
        .unwrap_or_else(|| me.name.to_string());
    let row = ui.horizontal(|ui| {
        ui.set_height(38.0);
        ui.label(text("Your name", 16.0, FADED));
        name_field(ui, &mut typed)
    });
    if row
        .inner
        .ctx
        .memory(|memory| memory.has_focus(row.inner.id))
    {
        state.typed_name = Some(typed);
    } else if typed != me.name.to_string() && !typed.trim().is_empty() {
        actions.push(UiAction::Rename(typed.into()));
    }
}

fn draw_buttons(ui: &mut Ui, hud: &HudView, actions: &mut Vec<UiAction>) {
    let size = vec2(0.0, 44.0);
    for race_button in race_buttons::available(hud) {
        if styled_button(ui, race_button.label, size, race_button.is_main).clicked() {
            actions.push(UiAction::SendCommand(race_button.command));
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let is_invite_in_menu = hud.hosting.is_some() && screen::is_narrow(ui.ctx());
        let label = if is_invite_in_menu { "Invite" } else { "Menu" };
        if button(ui, label, size).clicked() {
            actions.push(UiAction::OpenPausePage);
        }
    });
}

fn draw_time_of_day(ui: &mut Ui, hud: &HudView, hour: &mut f64) {
    ui.label(heading("Time of day", 24.0));
    ui.horizontal(|ui| slider(ui, hour, 0.0..=23.75, 0.25, format::time_of_day));
    paragraph(ui, format!("World {}", hud.world.seed()), 16.0, FADED);
}

/// Lists the players who have won most on this server.
fn draw_records(ui: &mut Ui, hud: &HudView) {
    let records = &hud.scoreboard.records;
    if records.is_empty() {
        return;
    }
    ui.add_space(4.0);
    let grid = egui::Grid::new("records").spacing([22.0, 1.0]);
    grid.show(ui, |ui| {
        for title in ["All-time", "Wins", "Best"] {
            ui.label(text(title, 14.0, FADED));
        }
        for record in records.iter().take(MAX_RECORDS) {
            ui.end_row();
            let name = fitting::name(ui.ctx(), &record.name);
            let best_time = record.best_seconds.map_or("–".into(), format::duration);
            for cell in [name, record.wins.to_string(), best_time] {
                ui.label(text(cell, 16.0, INK));
            }
        }
    });
}
