//! The list of saved replays, newest first.

use egui::{Align, Layout, Ui, Vec2, vec2};
use korok_shared::daily::Day;

use crate::ui::{
    action::{JournalAction, UiAction},
    fitting, format,
    journal_view::{JournalView, REPLAYS_PER_PAGE, ReplayRow},
    modes,
    theme::{FADED, INK, text},
    widgets::{button, paragraph, styled_button},
};

const BUTTON_SIZE: Vec2 = vec2(72.0, 34.0);

pub(super) fn draw(ui: &mut Ui, journal: &JournalView<'_>, actions: &mut Vec<UiAction>) {
    for row in journal.replays {
        let size = vec2(ui.available_width(), 46.0);
        ui.push_id(row.entry.saved_at_ms, |ui| {
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                draw_row(ui, row, actions);
            });
        });
    }
    ui.horizontal(|ui| {
        let (first, next) = (
            journal.first_replay,
            journal.first_replay + REPLAYS_PER_PAGE,
        );
        if first > 0 && button(ui, "Newer", BUTTON_SIZE).clicked() {
            actions.push(JournalAction::ListReplays(first.saturating_sub(REPLAYS_PER_PAGE)).into());
        }
        if next < journal.replay_count && button(ui, "Older", BUTTON_SIZE).clicked() {
            actions.push(JournalAction::ListReplays(next).into());
        }
    });
    paragraph(
        ui,
        "Each round that you play is saved here, and the oldest make room unless you keep them. \
         Drop a friend's replay on the game to watch it.",
        15.0,
        FADED,
    );
}

/// Draws a row from right to left, so that its words get whatever room is left over.
fn draw_row(ui: &mut Ui, row: &ReplayRow, actions: &mut Vec<UiAction>) {
    let entry = row.entry;
    if styled_button(
        ui,
        if entry.is_kept { "Kept" } else { "Keep" },
        BUTTON_SIZE,
        entry.is_kept,
    )
    .clicked()
    {
        actions.push(JournalAction::SetKept(entry, !entry.is_kept).into());
    }
    if button(ui, "Watch", BUTTON_SIZE).clicked() {
        actions.push(JournalAction::Watch(entry).into());
    }
    let day = Day::containing(entry.saved_at_ms / 1000);
    let (title, detail) = match &row.summary {
        Ok(summary) => {
            let mode = summary
                .mode
                .parse()
                .map_or(summary.mode.as_str(), |mode| modes::of(mode).name());
            let winners = if summary.winners.is_empty() {
                "no one".into()
            } else {
                summary.winners.join(", ")
            };
            (
                format!("{mode}, won by {winners}"),
                format!(
                    "{day} · {} · {}",
                    format::duration(summary.seconds),
                    summary.seed
                ),
            )
        }
        Err(error) => (day.to_string(), error.clone()),
    };
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (line, size, colour) in [(title, 17.0, INK), (detail, 14.0, FADED)] {
            ui.label(text(
                fitting::elided(ui.ctx(), &line, size, ui.available_width()),
                size,
                colour,
            ));
        }
    });
}
