//! The page after a race. It stays until it is dismissed, or the next race begins.

use egui::{Align, Align2, Context, Layout, Ui, vec2};
use korok_shared::protocol::{PlayerRole, RaceOutcome};

use super::{
    Desk, Hud, Wish, fitting, lobby, prompts,
    style::{self, DEEP_LEAF, FADED, INK, text},
    widgets::button,
};
use crate::input::Action;

const MAX_ROWS: usize = 7;
/// A title that would be wider than this is set in smaller type.
const MAX_TITLE_WIDTH: f32 = 400.0;
/// A window narrower than this has no room for the map.
const MAP_NEEDS_WIDTH: f32 = 900.0;

pub(super) fn show(
    context: &Context,
    hud: &Hud,
    outcome: &RaceOutcome,
    desk: &mut Desk,
    wishes: &mut Vec<Wish>,
) {
    style::window(
        context,
        "results",
        Align2::CENTER_CENTER,
        vec2(0.0, -20.0),
        |ui| {
            egui::Frame::new()
                .inner_margin(egui::Margin::symmetric(10, 14))
                .show(ui, |ui| {
                    let top = ui.horizontal_top(|ui| {
                        ui.vertical(|ui| standings(ui, hud, outcome));
                        if context.content_rect().width() > MAP_NEEDS_WIDTH {
                            ui.add_space(8.0);
                            desk.map.show(ui, hud, outcome);
                        }
                    });
                    ui.add_space(12.0);
                    let size = vec2(130.0, 46.0);
                    let row = vec2(top.response.rect.width().max(480.0), size.y);
                    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                        for (is_green, step) in [
                            (true, lobby::next_step(hud)),
                            (false, lobby::new_world(hud)),
                        ] {
                            let Some((words, command)) = step else {
                                continue;
                            };
                            let is_keyed = command == korok_shared::protocol::Command::Ready;
                            let words = if is_keyed {
                                format!("{words}  ({})", hud.keys.prompt_label(Action::Ready))
                            } else {
                                words.into()
                            };
                            wishes.extend(
                                button(ui, &words, size, is_green && is_keyed)
                                    .clicked()
                                    .then_some(Wish::Ask(command)),
                            );
                        }
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            desk.shows_results &= !button(ui, "Close", size, false).clicked();
                        });
                    });
                    prompts::waiting(context, hud).map(|words| ui.label(text(words, 17.0, FADED)));
                });
        },
    );
}

fn standings(ui: &mut Ui, hud: &Hud, outcome: &RaceOutcome) {
    let title = match outcome.winner() {
        Some((id, _)) if *id == hud.me => "You win!".into(),
        Some((_, winner)) => format!("{} wins!", fitting::name(ui.ctx(), &winner.name)),
        None => "The koroks win!".into(),
    };
    let how = if outcome.timed_out {
        "Time ran out at"
    } else {
        "All caught in"
    };
    ui.label(text(
        &title,
        if fitting::width(ui.ctx(), &title, 46.0) > MAX_TITLE_WIDTH {
            32.0
        } else {
            46.0
        },
        DEEP_LEAF,
    ));
    ui.label(text(
        format!("{how} {}", style::clock(outcome.seconds())),
        20.0,
        FADED,
    ));
    ui.add_space(10.0);

    let rows = outcome.standings.iter().enumerate();
    let rows = rows.filter(|(place, (id, _))| *place < MAX_ROWS || *id == hud.me);
    egui::Grid::new("rows")
        .min_col_width(0.0)
        .spacing([12.0, 8.0])
        .show(ui, |ui| {
            for (place, (id, player)) in rows {
                let (now, goal) = (hud.board.players.get(id), hud.board.goal_of(player));
                ui.label(text(place + 1, 22.0, FADED));
                style::dot(ui, player.colour, 18.0);
                ui.label(text(
                    fitting::name(ui.ctx(), &player.name),
                    if player.name.to_string().len() > 12 {
                        18.0
                    } else {
                        22.0
                    },
                    if *id == hud.me { DEEP_LEAF } else { INK },
                ));
                ui.horizontal(|ui| {
                    style::leaves(ui, player.score, goal, if goal > 6 { 17.0 } else { 26.0 })
                });
                ui.horizontal(|ui| style::wins(ui, now.unwrap_or(player).wins));
                let is_ready = now.is_some_and(|now| now.ready && now.role != PlayerRole::Rival);
                ui.label(text(
                    "ready",
                    15.0,
                    if is_ready { FADED } else { style::CREAM },
                ));
                ui.end_row();
            }
        });
}
