//! The menu within a game. It has all that the lobby has, for those who play without a mouse.

use egui::{Context, Ui, vec2};

use crate::ui::{
    action::{JournalAction, UiAction},
    hud::{HudState, invite, lobby, race_buttons},
    journal_view::JournalView,
    screen,
    theme::FADED,
    view::{GameKind, HudView},
    widgets::{button, focus_by_default, page_panel, paragraph, primary_button},
};

const BUTTON_WIDTH: f32 = 250.0;
const DETAILS_WIDTH: f32 = 430.0;

pub(super) fn draw(
    context: &Context,
    hud: &HudView,
    journal: &JournalView<'_>,
    state: &mut HudState,
    actions: &mut Vec<UiAction>,
) {
    // Only a solo game stops for the menu.
    let title = if hud.kind == GameKind::Solo {
        "Paused"
    } else {
        "Menu"
    };
    page_panel(context, title, BUTTON_WIDTH + DETAILS_WIDTH + 40.0, |ui| {
        if screen::is_narrow(context) {
            // A narrow lobby has no invite, so a host comes here for that.
            draw_invite(ui, hud, state, actions);
            draw_buttons(ui, hud, journal, state, actions);
            lobby::draw_overview(ui, hud, state, actions);
            return;
        }
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(BUTTON_WIDTH);
                draw_buttons(ui, hud, journal, state, actions);
            });
            ui.add_space(16.0);
            ui.vertical(|ui| {
                ui.set_width(DETAILS_WIDTH.min(ui.available_width()));
                lobby::draw_overview(ui, hud, state, actions);
                draw_invite(ui, hud, state, actions);
            });
        });
    });
}

fn draw_buttons(
    ui: &mut Ui,
    hud: &HudView,
    journal: &JournalView<'_>,
    state: &mut HudState,
    actions: &mut Vec<UiAction>,
) {
    let size = vec2(ui.available_width(), 48.0);

    let resume = primary_button(ui, "Resume", size);
    focus_by_default(&resume);
    if resume.clicked() {
        actions.push(UiAction::Back);
    }
    for race_button in race_buttons::available(hud) {
        if button(ui, race_button.label, size).clicked() {
            actions.push(UiAction::SendCommand(race_button.command));
            actions.push(UiAction::Back);
        }
    }
    if hud.outcome().is_some() && button(ui, "Results", size).clicked() {
        state.shows_results = true;
        actions.push(UiAction::Back);
    }
    if hud.outcome().is_some()
        && journal.has_best_moment
        && button(ui, "Best moment", size).clicked()
    {
        actions.push(JournalAction::WatchBestMoment.into());
    }
    if !hud.is_racing() && button(ui, "Outfit", size).clicked() {
        actions.push(UiAction::OpenWardrobePage);
    }
    if button(ui, "Settings", size).clicked() {
        actions.push(UiAction::OpenSettingsPage);
    }
    let leave_label = if hud.hosting.is_some() {
        "End the game"
    } else {
        "Leave"
    };
    if button(ui, leave_label, size).clicked() {
        actions.push(UiAction::LeaveGame);
    }
    if hud.kind == GameKind::Multiplayer && hud.is_racing() {
        paragraph(ui, "The race goes on meanwhile.", 16.0, FADED);
    }
}

fn draw_invite(ui: &mut Ui, hud: &HudView, state: &mut HudState, actions: &mut Vec<UiAction>) {
    if let Some(hosting) = &hud.hosting {
        ui.add_space(8.0);
        invite::draw(ui, hosting, &mut state.invite, hud.now_seconds, actions);
    }
}
