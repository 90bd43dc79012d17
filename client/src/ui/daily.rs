//! The parts of the daily hunt that its page and its results share: medals, streak, and sharing.

use egui::{Color32, Id, Sense, Stroke, Ui, Vec2};
use korok_shared::daily::Day;

use super::{
    format,
    journal_view::JournalView,
    theme::{CREAM, FADED, GOLD, INK, text},
    widgets::{button, icons},
};
use crate::journal::{MEDAL_NAMES, medal_for};

const MEDAL_COLOURS: [Color32; 3] = [
    GOLD,
    Color32::from_rgb(0xB9, 0xC2, 0xCC),
    Color32::from_rgb(0xC0, 0x7F, 0x45),
];
/// The button says "Copied" for this long.
const COPIED_SECONDS: f64 = 3.0;

/// Draws the medal times, with a check mark on each that the day's best run has earned.
pub(super) fn draw_medals(ui: &mut Ui, journal: &JournalView<'_>, day: Day) {
    let best = journal.progress.daily.get(&day);
    for (index, (name, colour)) in MEDAL_NAMES.into_iter().zip(MEDAL_COLOURS).enumerate() {
        let limit = journal.medal_seconds.map(|times| f64::from(times[index]));
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(26.0), Sense::hover());
            ui.painter()
                .circle(rect.center(), 12.0, colour, Stroke::new(1.5, INK));
            if best
                .zip(limit)
                .is_some_and(|(best, limit)| best.best_seconds <= limit)
            {
                icons::check_mark(ui.painter(), rect.center(), Stroke::new(6.0, INK));
                icons::check_mark(ui.painter(), rect.center(), Stroke::new(3.0, CREAM));
            }
            ui.label(text(name, 19.0, INK));
            ui.label(text(
                limit.map_or("A bot is running…".into(), format::duration),
                19.0,
                FADED,
            ));
        });
    }
    let best = best.map_or("Not finished yet".into(), |best| {
        format!("Your best is {}", format::exact_duration(best.best_seconds))
    });
    let line = match journal.progress.streak(journal.today) {
        0 => best,
        streak => format!("{best} · {streak}-day streak"),
    };
    ui.label(text(line, 17.0, INK));
}

/// Draws a button that copies a line to send to friends, once the day's hunt has been finished.
pub(super) fn draw_share_button(ui: &mut Ui, journal: &JournalView<'_>, day: Day, size: Vec2) {
    let Some(best) = journal.progress.daily.get(&day) else {
        return;
    };
    let id = Id::unique("daily copied");
    let now = ui.input(|input| input.time);
    let is_copied = ui
        .data(|data| data.get_temp::<f64>(id))
        .is_some_and(|at| now - at < COPIED_SECONDS);
    if button(ui, if is_copied { "Copied" } else { "Share" }, size).clicked() {
        let mut line = format!(
            "Korok Hunt, {day}: {}",
            format::exact_duration(best.best_seconds)
        );
        if let Some(medal) = journal
            .medal_seconds
            .and_then(|times| medal_for(best.best_seconds, times))
        {
            line += &format!(", {}", MEDAL_NAMES[medal].to_lowercase());
        }
        if let streak @ 2.. = journal.progress.streak(journal.today) {
            line += &format!(", {streak} days in a row");
        }
        ui.ctx()
            .copy_text(format!("{line}. {}", day.link(journal.page_url.as_deref())));
        ui.data_mut(|data| data.insert_temp(id, now));
    }
}
