//! What is on screen between races: the controls, the victory page, and what to press next.

use egui::{Align2, Context, vec2};
use korok_shared::{
    movement::Stance,
    protocol::{Outcome, Phase, Role},
};

use super::{
    Hud, Map, Prompt,
    style::{self, DEEP_LEAF, FADED, INK, MARGIN, key_cap, panel, text},
};

const MAX_RESULTS: usize = 8;
const ON_FOOT: [(&str, &str); 6] = [
    ("W A S D", "Run"),
    ("Space", "Jump, glide"),
    ("Wheel", "Camera"),
    ("Q", "Shout"),
    ("F", "Fly"),
    ("Esc", "Free the mouse"),
];
const IN_FLIGHT: [(&str, &str); 6] = [
    ("W A S D", "Fly"),
    ("Space", "Up"),
    ("Shift", "Down"),
    ("Wheel", "Forward, back"),
    ("Tab", "Follow a player"),
    ("F", "Land"),
];

pub(super) fn controls(context: &Context, hud: &Hud) {
    let rows = if hud.view.me.stance == Stance::Flying { IN_FLIGHT } else { ON_FOOT };
    panel(context, "controls", Align2::LEFT_BOTTOM, vec2(MARGIN, -MARGIN), |ui| {
        egui::Grid::new("keys").show(ui, |ui| {
            // Someone who is watching a race cannot land in it.
            for (key, action) in
                rows.into_iter().filter(|row| row.0 != "F" || !hud.board.phase.is_race())
            {
                key_cap(ui, key, 14.0);
                ui.label(text(action, 16.0, INK));
                ui.end_row();
            }
        });
    });
}

pub(super) fn victory(context: &Context, hud: &Hud, outcome: &Outcome, map: &mut Map) {
    panel(context, "victory", Align2::CENTER_CENTER, vec2(0.0, -40.0), |ui| {
        egui::Frame::new().inner_margin(egui::Margin::symmetric(10, 16)).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| results(ui, hud, outcome));
                ui.add_space(8.0);
                map.show(ui, hud, outcome);
            });
        });
    });
}

fn results(ui: &mut egui::Ui, hud: &Hud, outcome: &Outcome) {
    let title = match outcome.winner() {
        Some((id, _)) if *id == hud.me => "You win!".into(),
        Some((_, winner)) => format!("{} wins!", winner.name),
        None => "The koroks win!".into(),
    };
    let how = if outcome.timed_out { "Time ran out at" } else { "All caught in" };
    ui.label(text(title, 46.0, DEEP_LEAF));
    ui.label(text(format!("{how} {}", style::clock(outcome.seconds())), 20.0, FADED));
    ui.add_space(12.0);

    let rows = outcome.standings.iter().enumerate();
    let rows = rows.filter(|(place, (id, _))| *place < MAX_RESULTS || *id == hud.me);
    egui::Grid::new("rows").min_col_width(0.0).spacing([14.0, 10.0]).show(ui, |ui| {
        for (place, (id, player)) in rows {
            ui.label(text(place + 1, 24.0, FADED));
            style::dot(ui, player.colour, 18.0);
            ui.label(text(&player.name, 24.0, if *id == hud.me { DEEP_LEAF } else { INK }));
            ui.horizontal(|ui| style::leaves(ui, player.score, hud.board.goal, 28.0));
            let is_ready = hud.board.players.get(id).is_some_and(|now| now.ready);
            ui.label(text("ready", 16.0, if is_ready { FADED } else { style::CREAM }));
            ui.end_row();
        }
    });
}

/// The one thing to do next, if there is one.
pub(super) fn prompt(context: &Context, hud: &Hud) {
    let Some((key, words)) = next_step(hud) else { return };
    panel(context, "prompt", Align2::CENTER_BOTTOM, vec2(0.0, -2.0 * MARGIN), |ui| {
        ui.horizontal(|ui| {
            key.into_iter().for_each(|key| key_cap(ui, key, 21.0));
            ui.label(text(words, 23.0, INK));
        });
    });
}

fn next_step(hud: &Hud) -> Option<Prompt> {
    let board = &hud.board;
    let me = board.players.get(&hud.me)?;
    let host = board.players.values().find(|player| player.role == Role::Host);
    let press = |key: &'static str, words: &str| Some((Some(key), words.to_owned()));
    match (&board.phase, host, board.deadline) {
        _ if board.is_racing(hud.me) => {
            hud.advice
                .clone()
                .or(press("Click", "Look with the mouse").filter(|_| !hud.has_pointer))
        }
        (Phase::Countdown(_) | Phase::Hunt(_), ..) => press("Enter", "Join this race"),
        (Phase::Results(_), ..) if !me.ready => press("Enter", "Rematch"),
        _ if me.role == Role::Host => press("Enter", "Start the race"),
        _ if !me.ready => press("Enter", "Ready to race"),
        (_, Some(host), _) => Some((None, format!("Waiting for {} to start", host.name))),
        (.., Some(deadline)) => Some((
            None,
            format!("Starting in {:.0} s", (deadline.seconds() - hud.view.seconds).max(0.0)),
        )),
        _ => Some((None, "Waiting for the others".into())),
    }
}

pub(super) fn farewell(context: &Context, sentence: &str) {
    panel(context, "farewell", Align2::CENTER_CENTER, vec2(0.0, 0.0), |ui| {
        ui.set_width(520.0);
        ui.add(egui::Label::new(text(sentence, 24.0, INK)).wrap());
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            key_cap(ui, "Esc", 19.0);
            ui.label(text("Leave", 21.0, INK));
        });
    });
}
