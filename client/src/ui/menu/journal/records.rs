//! The player's records: wins in each mode, best times, and the tally against each friend.

use egui::Ui;
use korok_shared::{
    protocol::PlayerName,
    rules::{ModeKind, RuleSet},
};

use crate::ui::{
    fitting, format,
    journal_view::JournalView,
    modes,
    theme::{FADED, INK, heading, text},
};

/// Only this many friends are listed: those who were met most often.
const MAX_FRIENDS: usize = 50;

pub(super) fn draw(ui: &mut Ui, journal: &JournalView<'_>) {
    let progress = journal.progress;
    let wins = ModeKind::ALL.map(|mode| {
        let tally = progress.mode_tally(mode);
        (
            modes::of(mode).name().into(),
            format!("{} of {}", tally.won, tally.won.saturating_add(tally.lost)),
        )
    });
    draw_table(ui, "Wins", wins.into());

    let mut bests = Vec::new();
    for rules in RuleSet::ALL {
        if let Some(seconds) = progress.best_race_seconds.get(&rules.to_string()) {
            bests.push((
                format!("{} race to five", rules.name()),
                format::exact_duration(*seconds),
            ));
        }
    }
    if let Some(seconds) = progress
        .daily
        .values()
        .map(|result| result.best_seconds)
        .reduce(f64::min)
    {
        bests.push(("Daily hunt".into(), format::exact_duration(seconds)));
        bests.push(("Days finished".into(), progress.daily.len().to_string()));
        bests.push(("Streak".into(), progress.streak(journal.today).to_string()));
    }
    draw_table(ui, "Bests", bests);

    let friends = progress
        .friend_tallies()
        .into_iter()
        .take(MAX_FRIENDS)
        .map(|(name, tally)| {
            let name = fitting::name(ui.ctx(), PlayerName::from(name.to_owned()));
            (name, format!("{} to {}", tally.won, tally.lost))
        });
    let friends = friends.collect();
    draw_table(ui, "You against friends", friends);
}

fn draw_table(ui: &mut Ui, title: &str, rows: Vec<(String, String)>) {
    ui.label(heading(title, 21.0));
    if rows.is_empty() {
        ui.label(text("None yet", 16.0, FADED));
    }
    egui::Grid::new(title)
        .min_col_width(170.0)
        .spacing([8.0, 1.0])
        .show(ui, |ui| {
            for (name, value) in rows {
                ui.label(text(name, 16.0, FADED));
                ui.label(text(value, 16.0, INK));
                ui.end_row();
            }
        });
}
