//! Which touch buttons there are at the moment, and where.

use egui::{Context, Pos2, Vec2, vec2};
use korok_shared::movement::Stance;

use crate::{
    input::Action,
    ui::{
        screen,
        theme::MARGIN,
        view::{GameKind, HudView},
    },
};

/// A touch that is this near a button's edge still presses it.
const HIT_MARGIN: f32 = 5.0;
const SMALL_RADIUS: f32 = 29.0;
const SMALL_PITCH: f32 = 2.0 * (SMALL_RADIUS + HIT_MARGIN);

/// The buttons under the right thumb: each one's offset from the corner, and its radius.
const MAIN_SLOT: (Vec2, f32) = (vec2(-76.0, -76.0), 54.0);
const LEFT_SLOT: (Vec2, f32) = (vec2(-184.0, -60.0), 42.0);
const UPPER_SLOT: (Vec2, f32) = (vec2(-58.0, -180.0), 36.0);
const DIAGONAL_SLOT: (Vec2, f32) = (vec2(-152.0, -154.0), 40.0);

pub(super) struct TouchButton {
    pub label: String,
    pub centre: Pos2,
    pub radius: f32,
    pub effect: ButtonEffect,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ButtonEffect {
    /// The action is held for as long as the button is.
    Action(Action),
    /// The button does what Escape does.
    Back,
}

impl TouchButton {
    pub(super) fn is_hit_by(&self, position: Pos2) -> bool {
        position.distance(self.centre) < self.radius + HIT_MARGIN
    }
}

pub(super) fn layout(context: &Context, hud: &HudView) -> Vec<TouchButton> {
    let window = context.content_rect();
    let mut buttons = Vec::new();
    for ((offset, radius), action, label) in thumb_buttons(hud) {
        buttons.push(TouchButton {
            label,
            centre: window.right_bottom() + offset,
            radius,
            effect: ButtonEffect::Action(action),
        });
    }

    // The small buttons run down the side of an upright window, and along the top of any other.
    let is_narrow = screen::is_narrow(context);
    let top = match (hud.scoreboard.phase.is_race(), is_narrow) {
        (false, _) => MARGIN,
        (true, false) => 86.0,
        (true, true) => 190.0,
    };
    let step = if is_narrow { Vec2::DOWN } else { Vec2::LEFT };
    let first = window.right_top() + vec2(-MARGIN - SMALL_RADIUS, top + SMALL_RADIUS);
    for (index, (effect, label)) in small_buttons(hud).into_iter().enumerate() {
        buttons.push(TouchButton {
            label: label.into(),
            centre: first + step * SMALL_PITCH * index as f32,
            radius: SMALL_RADIUS,
            effect,
        });
    }
    buttons
}

fn thumb_buttons(hud: &HudView) -> Vec<((Vec2, f32), Action, String)> {
    if hud.session.me.stance == Stance::Flying {
        let mut buttons = vec![
            (MAIN_SLOT, Action::Jump, "Up".into()),
            (LEFT_SLOT, Action::Dive, "Down".into()),
        ];
        if hud.kind != GameKind::Explore {
            buttons.push((UPPER_SLOT, Action::Follow, "Follow".into()));
        }
        return buttons;
    }
    // Prompts name these buttons, so both take their words from the same place.
    let slots = [
        (MAIN_SLOT, Action::Jump),
        (LEFT_SLOT, Action::Interact),
        (UPPER_SLOT, Action::Dive),
        (
            DIAGONAL_SLOT,
            if hud.rules.is_party() || hud.contest().is_hider(hud.local_player) {
                Action::Gust
            } else {
                Action::Shout
            },
        ),
    ];
    let labelled = |(slot, action)| (slot, action, hud.action_labels.prompt_label(action));
    slots.map(labelled).into()
}

fn small_buttons(hud: &HudView) -> Vec<(ButtonEffect, &'static str)> {
    let mut buttons = vec![(ButtonEffect::Back, "Menu")];
    if hud.kind == GameKind::Multiplayer {
        buttons.push((ButtonEffect::Action(Action::Chat), "Chat"));
        buttons.push((ButtonEffect::Action(Action::Mark), "Point"));
        buttons.push((ButtonEffect::Action(Action::Emote), "Emote"));
    }
    if !hud.scoreboard.phase.is_race() {
        let is_flying = hud.session.me.stance == Stance::Flying;
        let label = if is_flying { "Land" } else { "Fly" };
        buttons.push((ButtonEffect::Action(Action::Fly), label));
    }
    buttons
}
