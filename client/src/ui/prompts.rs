//! What to press: the list of controls between races, and the one thing to do next.

use egui::{Align2, Context, vec2};
use korok_shared::{
    movement::Stance,
    protocol::{Command, PlayerRole},
};

use super::{
    Hud, Mode, fitting, lobby,
    style::{INK, MARGIN, key_cap, panel, text},
};
use crate::input::Action;

/// A prompt can hold a name, and must leave room for the panels in the corners.
const MAX_PROMPT_WIDTH: f32 = 560.0;

pub(super) fn controls(context: &Context, hud: &Hud) {
    let (is_flying, has_company) = (
        hud.view.me.stance == Stance::Flying,
        hud.mode == Mode::Friends,
    );
    let key = |action| hud.keys.prompt_label(action);
    let [wheel, escape] = if hud.keys.is_using_gamepad {
        ["Pad up", "Start"]
    } else {
        ["Wheel", "Esc"]
    }
    .map(String::from);
    let is_between_races = !hud.board.phase.is_race();
    let rows = [
        (
            key(Action::Forward),
            if is_flying { "Fly" } else { "Run" },
            true,
        ),
        (
            key(Action::Jump),
            if is_flying { "Up" } else { "Jump, glide" },
            true,
        ),
        (key(Action::Dive), "Down", is_flying),
        (
            wheel,
            if is_flying { "Forward, back" } else { "Camera" },
            true,
        ),
        (
            key(Action::Follow),
            "Follow a player",
            is_flying && hud.mode != Mode::Explore,
        ),
        (
            key(Action::Fly),
            if is_flying { "Land" } else { "Fly" },
            is_between_races,
        ),
        (key(Action::Mark), "Point", has_company),
        (key(Action::Chat), "Chat", has_company),
        (
            key(Action::Screenshot),
            "Screenshot",
            hud.mode == Mode::Explore,
        ),
        (
            escape,
            if hud.is_looking && is_between_races && !hud.keys.is_using_gamepad {
                "Free the mouse"
            } else {
                "Menu"
            },
            true,
        ),
    ];
    // The figures need the room.
    if hud.figures.is_some() {
        return;
    }
    panel(
        context,
        "controls",
        Align2::RIGHT_BOTTOM,
        vec2(-MARGIN, -MARGIN),
        |ui| {
            egui::Grid::new("keys").spacing([9.0, 3.0]).show(ui, |ui| {
                for (key, words, _) in rows.iter().filter(|row| row.2) {
                    key_cap(ui, key, 13.0);
                    ui.label(text(words, 15.0, INK));
                    ui.end_row();
                }
            });
        },
    );
}

pub(super) fn prompt(context: &Context, hud: &Hud) {
    let Some((key, words)) = next(context, hud) else {
        return;
    };
    panel(
        context,
        "prompt",
        Align2::CENTER_BOTTOM,
        vec2(0.0, -MARGIN),
        |ui| {
            ui.horizontal(|ui| {
                key.inspect(|key| key_cap(ui, key, 21.0));
                let words = fitting::elided(context, &words, 23.0, MAX_PROMPT_WIDTH);
                ui.label(text(words, 23.0, INK));
            });
        },
    );
}

fn next(context: &Context, hud: &Hud) -> Option<(Option<String>, String)> {
    let ready = lobby::next_step(hud).filter(|(_, command)| *command == Command::Ready);
    let ready = ready.map(|(words, _)| (Some(Action::Ready), words.into()));
    let (action, words) = hud
        .advice
        .clone()
        .or(ready)
        .or(waiting(context, hud).map(|words| (None, words)))?;
    Some((action.map(|action| hud.keys.prompt_label(action)), words))
}

/// What someone who is ready is waiting for.
pub(super) fn waiting(context: &Context, hud: &Hud) -> Option<String> {
    hud.board
        .players
        .get(&hud.me)
        .filter(|me| me.ready && me.role == PlayerRole::Guest)?;
    let host = hud
        .board
        .players
        .values()
        .find(|player| player.role == PlayerRole::Host && !player.away);
    Some(match (host, hud.board.deadline) {
        (Some(host), _) => format!(
            "Waiting for {} to start",
            fitting::name(context, &host.name)
        ),
        (_, Some(deadline)) => {
            format!(
                "Starting in {:.0} s",
                (deadline.seconds() - hud.view.seconds).max(0.0)
            )
        }
        _ => "Waiting for the others".into(),
    })
}
