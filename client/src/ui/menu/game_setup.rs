//! The page on which the host sets the next round up, or a guest proposes a change to it.

use std::ops::RangeInclusive;

use egui::{Context, Ui};
use korok_shared::{
    climate::Season,
    protocol::matches::{MatchCommand, MatchSettings, Team},
    rules::{ModeKind, RuleSet},
};

use crate::ui::{
    action::UiAction,
    format, modes,
    theme::{FADED, INK},
    view::HudView,
    widgets::{choice, footer, form_row, page_with_footer, paragraph, stepper},
};

/// The sentence on a mode always has this much room, so that the rows under it stay in place.
const SENTENCE_HEIGHT: f32 = 44.0;

pub(super) fn draw(context: &Context, hud: &HudView, actions: &mut Vec<UiAction>) {
    let state = &hud.match_state;
    let proposal = state.proposals.get(&hud.local_player);
    let shown = proposal.map_or(state.settings, |setting| state.settings.with(*setting));
    let mut edited = shown;
    let form = |ui: &mut Ui| {
        draw_mode_rows(ui, &mut edited);
        draw_other_rows(ui, &mut edited);
        if !hud.is_host() {
            paragraph(
                ui,
                "A change is made once most players agree to it. You can propose one at a time.",
                16.0,
                FADED,
            );
        }
    };
    let mut is_done = !hud.has_say_in_settings();
    page_with_footer(context, "Next round", 640.0, form, |ui| {
        is_done |= footer(ui, None, Some("Done")).confirm;
    });
    for setting in edited.changes_from(shown) {
        actions.push(UiAction::SendCommand(MatchCommand::Choose(setting).into()));
    }
    if is_done {
        actions.push(UiAction::Back);
    }
}

fn draw_mode_rows(ui: &mut Ui, settings: &mut MatchSettings) {
    let options = ModeKind::ALL.map(|mode| (mode, modes::of(mode).name()));
    ui.horizontal(|ui| choice(ui, &mut settings.mode, &options));
    ui.scope(|ui| {
        ui.set_min_height(SENTENCE_HEIGHT);
        paragraph(ui, modes::of(settings.mode).how_to_play(), 16.0, INK);
    });
    ui.add_enabled_ui(settings.mode == ModeKind::Teams, |ui| {
        number_row(ui, "Teams", &mut settings.teams, 2..=Team::ALL.len() as u8);
    });
    ui.add_enabled_ui(settings.mode != ModeKind::Hide, |ui| {
        number_row(ui, "Goal", &mut settings.goal, 1..=MatchSettings::MAX_GOAL);
    });
}

fn draw_other_rows(ui: &mut Ui, settings: &mut MatchSettings) {
    number_row(
        ui,
        "Rounds in a cup",
        &mut settings.cup_rounds,
        0..=MatchSettings::MAX_CUP_ROUNDS,
    );
    number_row(ui, "Bots", &mut settings.bots, 0..=MatchSettings::MAX_BOTS);
    form_row(ui, "Their skill", |ui| {
        choice(ui, &mut settings.skill, &format::skill_choices());
    });
    let rules: Vec<_> = RuleSet::ALL.iter().map(|&set| (set, set.name())).collect();
    form_row(ui, "Rules", |ui| choice(ui, &mut settings.rules, &rules));
    let mut seasons = vec![(None, "Any")];
    seasons.extend(Season::ALL.map(|season| (Some(season), season.name())));
    ui.horizontal(|ui| choice(ui, &mut settings.season, &seasons));
}

/// A server may have been started with a value beyond the range, which stays until it is stepped.
fn number_row(ui: &mut Ui, label: &str, value: &mut u8, range: RangeInclusive<u8>) {
    let mut stepped = *value;
    let describe = |number: u8| {
        if number == 0 {
            "None".into()
        } else {
            number.to_string()
        }
    };
    form_row(ui, label, |ui| {
        stepper(
            ui,
            &mut stepped,
            *range.start()..=*range.end().max(value),
            1.0,
            describe,
        );
    });
    if stepped != *value {
        *value = stepped.min(*range.end());
    }
}
