//! The page of the daily hunt, on which the player picks a day.

use egui::{Context, vec2};
use korok_shared::daily::Day;

use crate::ui::{
    action::{JournalAction, UiAction},
    daily,
    journal_view::JournalView,
    theme::{FADED, INK, text},
    widgets::{button, footer, page_with_footer, paragraph},
};

pub(super) fn draw(
    context: &Context,
    day: &mut Day,
    journal: &JournalView<'_>,
    actions: &mut Vec<UiAction>,
) {
    let shown = *day;
    let form = |ui: &mut egui::Ui| {
        ui.horizontal(|ui| {
            let size = vec2(44.0, 34.0);
            if button(ui, "‹", size).clicked() {
                *day = shown.previous().max(Day::first());
            }
            let label = if shown == journal.today {
                "Today".into()
            } else {
                shown.to_string()
            };
            ui.add_sized([120.0, size.y], egui::Label::new(text(label, 20.0, INK)));
            if button(ui, "›", size).clicked() {
                *day = shown.next().min(journal.today);
            }
            daily::draw_share_button(ui, journal, shown, vec2(84.0, size.y));
        });
        daily::draw_medals(ui, journal, shown);
        paragraph(
            ui,
            "Catch five koroks, alone against the clock. Everyone has the same course, and a new one comes at midnight UTC.",
            16.0,
            FADED,
        );
    };
    page_with_footer(context, "Daily hunt", 400.0, form, |ui| {
        let clicks = footer(ui, Some("Back"), Some("Start"));
        if clicks.back {
            actions.push(UiAction::Back);
        } else if clicks.confirm {
            actions.push(JournalAction::PlayDaily(shown).into());
        }
    });
}
