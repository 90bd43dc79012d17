//! The list of controls in the corner, for a player who is not racing.

use egui::{Align2, Context, vec2};
use korok_shared::movement::Stance;

use crate::{
    input::{Action, InputDevice},
    ui::{
        theme::{INK, MARGIN, text},
        view::{GameKind, HudView},
        widgets::{icons, panel},
    },
};

pub(super) fn draw(context: &Context, hud: &HudView) {
    // The stats panel needs the room, and touch controls have their labels on them.
    if hud.stats.is_some() || hud.is_using_touch() {
        return;
    }
    let offset = vec2(-MARGIN, -MARGIN);
    panel(context, "controls", Align2::RIGHT_BOTTOM, offset, |ui| {
        egui::Grid::new("keys").spacing([9.0, 3.0]).show(ui, |ui| {
            for (key, description) in rows(hud) {
                icons::key_cap(ui, &key, 13.0);
                ui.label(text(description, 15.0, INK));
                ui.end_row();
            }
        });
    });
}

/// The label of each control that is of use now, and what the control does.
fn rows(hud: &HudView) -> Vec<(String, &'static str)> {
    let key = |action| hud.action_labels.prompt_label(action);
    let is_using_gamepad = hud.action_labels.device == InputDevice::Gamepad;
    let wheel = if is_using_gamepad { "Pad up" } else { "Wheel" };
    let escape = if is_using_gamepad { "Start" } else { "Esc" };
    let is_flying = hud.session.me.stance == Stance::Flying;
    let is_between_races = !hud.scoreboard.phase.is_race();

    let mut rows = Vec::new();
    if is_flying {
        rows.push((key(Action::Forward), "Fly"));
        rows.push((key(Action::Jump), "Up"));
        rows.push((key(Action::Dive), "Down"));
        rows.push((wheel.into(), "Forward, back"));
        if hud.kind != GameKind::Explore {
            rows.push((key(Action::Follow), "Follow a player"));
        }
    } else {
        rows.push((key(Action::Forward), "Run"));
        rows.push((key(Action::Jump), "Jump, glide"));
        if hud.rules.is_party() {
            rows.push((key(Action::Dive), "Surf, dive"));
            rows.push((key(Action::Gust), "Gust"));
        }
        rows.push((wheel.into(), "Camera"));
    }
    if is_between_races {
        rows.push((key(Action::Fly), if is_flying { "Land" } else { "Fly" }));
    }
    match hud.kind {
        GameKind::Multiplayer => {
            rows.push((key(Action::Mark), "Point"));
            rows.push((key(Action::Chat), "Chat"));
            rows.push((key(Action::Emote), "Emote"));
        }
        GameKind::Explore => rows.push((key(Action::Screenshot), "Screenshot")),
        GameKind::Solo => {}
    }
    if hud.is_mouse_look && is_between_races && !is_using_gamepad {
        rows.push((escape.into(), "Free the mouse"));
    } else {
        rows.push((escape.into(), "Menu"));
    }
    rows
}
