//! The results of a race. They stay up until they are dismissed, or the next race begins.

use egui::{Align, Align2, Context, Layout, Ui, Vec2, vec2};
use korok_shared::{
    protocol::{Command, Player, PlayerId, PlayerRole, RaceOutcome, matches::Team},
    rules::ModeKind,
};

use super::{cup, prompts, race_buttons, state::HudState};
use crate::{
    input::Action,
    ui::{
        action::{JournalAction, UiAction},
        daily, fitting,
        journal_view::JournalView,
        modes, screen,
        theme::{CREAM, DEEP_LEAF, FADED, INK, heading, text},
        view::HudView,
        widgets::{badges, button, icons, interactive_panel, styled_button},
    },
};

/// The table shows this many players, and the local player too if they are further down.
const MAX_ROWS: usize = 7;
const MAX_ROWS_IF_SHORT: usize = 4;
/// A title that would be wider than this is set in smaller type.
const MAX_TITLE_WIDTH: f32 = 400.0;
/// A longer name than this is set in smaller type.
const MAX_LARGE_NAME_BYTES: usize = 12;
/// A longer goal than this is drawn with smaller leaves.
const MAX_LARGE_LEAVES: u8 = 6;
/// The map is left out of a window that is no wider than this.
const MIN_WINDOW_WIDTH_FOR_MAP: f32 = 900.0;
const NARROW_NAME_WIDTH: f32 = 110.0;
const BUTTON_SIZE: Vec2 = vec2(130.0, 46.0);
const MIN_BUTTON_ROW_WIDTH: f32 = 630.0;

pub(super) fn draw(
    context: &Context,
    hud: &HudView,
    journal: &JournalView<'_>,
    outcome: &RaceOutcome,
    state: &mut HudState,
    actions: &mut Vec<UiAction>,
) {
    let padding = egui::Frame::new().inner_margin(egui::Margin::symmetric(10, 14));
    let offset = vec2(
        0.0,
        if screen::is_short(context) {
            0.0
        } else {
            -20.0
        },
    );
    interactive_panel(context, "results", Align2::CENTER_CENTER, offset, |ui| {
        padding.show(ui, |ui| {
            let summary = ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    draw_heading(ui, hud, outcome);
                    match hud.daily {
                        Some(day) => daily::draw_medals(ui, journal, day),
                        None => draw_table(ui, hud, outcome),
                    }
                    ui.add_space(6.0);
                    ui.horizontal(|ui| draw_journal_buttons(ui, hud, journal, actions));
                });
                if context.content_rect().width() > MIN_WINDOW_WIDTH_FOR_MAP {
                    ui.add_space(8.0);
                    state.route_map.draw(ui, hud, outcome);
                }
            });
            ui.add_space(12.0);

            let min_width = screen::fit_width(context, MIN_BUTTON_ROW_WIDTH + 20.0) - 20.0;
            let row_width = summary.response.rect.width().max(min_width);
            cup::draw_ballot(ui, hud, row_width, actions);
            ui.add_space(4.0);
            let layout = Layout::right_to_left(Align::Center);
            ui.allocate_ui_with_layout(vec2(row_width, BUTTON_SIZE.y), layout, |ui| {
                draw_buttons(ui, hud, state, actions);
            });
            if let Some(message) = prompts::waiting_message(context, hud) {
                ui.label(text(message, 17.0, FADED));
            }
        });
    });
}

fn draw_journal_buttons(
    ui: &mut Ui,
    hud: &HudView,
    journal: &JournalView<'_>,
    actions: &mut Vec<UiAction>,
) {
    let size = vec2(84.0, 32.0);
    if journal.has_best_moment && button(ui, "Best moment", size).clicked() {
        actions.push(JournalAction::WatchBestMoment.into());
    }
    if let Some(day) = hud.daily {
        daily::draw_share_button(ui, journal, day, size);
    }
}

fn draw_heading(ui: &mut Ui, hud: &HudView, outcome: &RaceOutcome) {
    let title = cup::title(ui.ctx(), hud, outcome, true);
    let max_width = screen::fit_width(ui.ctx(), MAX_TITLE_WIDTH + 20.0) - 20.0;
    let is_too_large =
        fitting::width(ui.ctx(), &title, 46.0) > max_width || screen::is_short(ui.ctx());
    let title_size = if is_too_large { 32.0 } else { 46.0 };
    ui.label(heading(&title, title_size));

    let result = hud.result().cloned().unwrap_or_default();
    let line = match hud.daily {
        Some(day) => format!("The hunt of {day}"),
        None => modes::of(result.sides.mode).results_line(outcome, &result),
    };
    ui.label(text(
        line,
        if screen::is_narrow(ui.ctx()) {
            16.0
        } else {
            20.0
        },
        FADED,
    ));
    ui.add_space(10.0);
}

fn draw_table(ui: &mut Ui, hud: &HudView, outcome: &RaceOutcome) {
    let grid = egui::Grid::new("rows")
        .min_col_width(0.0)
        .spacing([12.0, 8.0]);
    let max_rows = if screen::is_short(ui.ctx()) {
        MAX_ROWS_IF_SHORT
    } else {
        MAX_ROWS
    };
    let mut rows: Vec<_> = outcome.standings.iter().collect();
    if let Some(cup) = hud.cup() {
        let standings = cup.standings();
        rows.sort_by_cached_key(|(id, _)| {
            standings
                .iter()
                .position(|(other, _)| other == id)
                .unwrap_or(usize::MAX)
        });
    }
    grid.show(ui, |ui| {
        for (rank, (id, player)) in rows.into_iter().enumerate() {
            if rank < max_rows || *id == hud.local_player {
                ui.label(text(rank + 1, 22.0, FADED));
                draw_player_cells(ui, hud, *id, player);
                ui.end_row();
            }
        }
    });
}

/// Draws the rest of a row. `player` is the player as they were when the race ended.
fn draw_player_cells(ui: &mut Ui, hud: &HudView, id: PlayerId, player: &Player) {
    let sides = hud
        .result()
        .map_or(&hud.match_state.sides, |result| &result.sides);
    badges::player_badge(ui, sides.badge_of(id), player.colour, 18.0);

    let is_name_long = player.name.to_string().len() > MAX_LARGE_NAME_BYTES;
    let name_size = if is_name_long { 18.0 } else { 22.0 };
    let name_colour = if id == hud.local_player {
        DEEP_LEAF
    } else {
        INK
    };
    let is_narrow = screen::is_narrow(ui.ctx());
    let name = if is_narrow {
        fitting::elided(
            ui.ctx(),
            &player.name.to_string(),
            name_size,
            NARROW_NAME_WIDTH,
        )
    } else {
        fitting::name(ui.ctx(), &player.name)
    };
    ui.label(text(name, name_size, name_colour));

    let goal = hud.scoreboard.goal_of(player);
    let leaf_size = if is_narrow || goal > MAX_LARGE_LEAVES {
        17.0
    } else {
        26.0
    };
    ui.horizontal(|ui| {
        if let Some(score) = hud.cup().and_then(|cup| cup.scores.get(&id)) {
            ui.label(text(format!("+{}", score.last_points), 17.0, FADED));
            ui.label(text(format!("{} pts", score.points), 22.0, INK));
        } else if sides.members.is_empty() {
            icons::score_leaves(ui, player.score, goal, leaf_size);
        } else if sides.mode == ModeKind::Hide && sides.team_of(id) == Some(Team::HIDERS) {
            ui.label(text("never found", 17.0, FADED));
        } else {
            icons::score_leaves(ui, player.score.min(1), 1, leaf_size);
            ui.label(text(player.score, 22.0, INK));
        }
    });

    let current = hud.scoreboard.players.get(&id);
    if !is_narrow {
        ui.horizontal(|ui| icons::win_count(ui, current.unwrap_or(player).wins));
    }

    // The word is hidden in the panel's own colour, so that the table keeps its width.
    let is_ready = current.is_some_and(|player| player.ready && player.role != PlayerRole::Rival);
    ui.label(text("ready", 15.0, if is_ready { FADED } else { CREAM }));
}

fn draw_buttons(ui: &mut Ui, hud: &HudView, state: &mut HudState, actions: &mut Vec<UiAction>) {
    let size = if screen::is_narrow(ui.ctx()) {
        vec2(104.0, 40.0)
    } else {
        BUTTON_SIZE
    };
    for race_button in race_buttons::available(hud) {
        let has_shortcut = race_button.command == Command::Ready;
        let label = if has_shortcut && !hud.is_using_touch() {
            let key = hud.action_labels.prompt_label(Action::Ready);
            format!("{}  ({key})", race_button.label)
        } else {
            race_button.label.into()
        };
        if styled_button(ui, &label, size, has_shortcut).clicked() {
            actions.push(UiAction::SendCommand(race_button.command));
        }
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        if button(ui, "Close", size).clicked() {
            state.shows_results = false;
        }
        let is_in_cup = hud.cup().is_some_and(|cup| !cup.is_over());
        if hud.has_say_in_settings()
            && !is_in_cup
            && ui.available_width() > size.x
            && button(ui, "Change", size).clicked()
        {
            state.shows_results = false;
            actions.push(UiAction::OpenGameSetupPage);
        }
    });
}
