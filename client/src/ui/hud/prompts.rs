//! The prompt at the foot of the window, which names the one thing to do next.

use egui::{Align2, Context, Ui, vec2};
use korok_shared::protocol::{Command, PlayerRole};

use super::{race_buttons, touch};
use crate::{
    input::Action,
    ui::{
        action::UiAction,
        fitting, modes, screen,
        theme::{INK, MARGIN, text},
        view::{HudView, Prompt},
        widgets::{icons, interactive_panel, panel, primary_button},
    },
};

const FONT_SIZE: f32 = 23.0;
/// A prompt can hold a name, and must leave room for the panels in the corners.
const MAX_TEXT_WIDTH: f32 = 560.0;
const TOUCH_FONT_SIZE: f32 = 18.0;
/// A prompt on a touch screen must fit between the stick and the buttons.
const MAX_TOUCH_WIDTH: f32 = 380.0;
/// The room that is left for the name of a key.
const KEY_CAP_WIDTH: f32 = 90.0;

pub(super) fn draw(context: &Context, hud: &HudView, actions: &mut Vec<UiAction>) {
    let Some(prompt) = current_prompt(context, hud) else {
        return;
    };
    if hud.is_using_touch() {
        draw_for_touch(context, hud, &prompt, actions);
        return;
    }
    let offset = vec2(0.0, -MARGIN);
    panel(context, "prompt", Align2::CENTER_BOTTOM, offset, |ui| {
        let max_width = screen::fit_width(context, MAX_TEXT_WIDTH + KEY_CAP_WIDTH) - KEY_CAP_WIDTH;
        draw_line(ui, hud, &prompt, FONT_SIZE, max_width);
    });
}

/// Draws the prompt clear of the thumbs. The one that gets a race going is a button.
fn draw_for_touch(context: &Context, hud: &HudView, prompt: &Prompt, actions: &mut Vec<UiAction>) {
    let is_narrow = screen::is_narrow(context);
    let offset = vec2(
        0.0,
        -if is_narrow {
            touch::CONTROLS_HEIGHT
        } else {
            MARGIN
        },
    );
    if prompt.action == Some(Action::Ready) {
        interactive_panel(context, "ready", Align2::CENTER_BOTTOM, offset, |ui| {
            if primary_button(ui, &prompt.text, vec2(0.0, 46.0)).clicked() {
                actions.push(UiAction::SendCommand(Command::Ready));
            }
        });
    } else {
        panel(context, "prompt", Align2::CENTER_BOTTOM, offset, |ui| {
            let key_cap_width = if prompt.action.is_some() {
                KEY_CAP_WIDTH
            } else {
                0.0
            };
            draw_line(
                ui,
                hud,
                prompt,
                TOUCH_FONT_SIZE,
                MAX_TOUCH_WIDTH - key_cap_width,
            );
        });
    }
}

/// Tells a player with a touch screen, who has no keys to try, how to leave the lobby's panel.
pub(super) fn draw_walking_hint(context: &Context, hud: &HudView) {
    let hint =
        waiting_message(context, hud).unwrap_or_else(|| "Tap the world to go into it".into());
    let (anchor, offset) = if screen::is_narrow(context) {
        (Align2::CENTER_BOTTOM, vec2(0.0, -MARGIN))
    } else {
        (Align2::RIGHT_BOTTOM, vec2(-MARGIN, -MARGIN))
    };
    panel(context, "hint", anchor, offset, |ui| {
        draw_line(
            ui,
            hud,
            &Prompt::plain(hint),
            TOUCH_FONT_SIZE,
            MAX_TOUCH_WIDTH,
        );
    });
}

fn draw_line(ui: &mut Ui, hud: &HudView, prompt: &Prompt, font_size: f32, max_width: f32) {
    ui.horizontal(|ui| {
        if let Some(action) = prompt.action {
            icons::key_cap(ui, &hud.action_labels.prompt_label(action), font_size - 2.0);
        }
        let line = fitting::elided(ui.ctx(), &prompt.text, font_size, max_width);
        ui.label(text(line, font_size, INK));
    });
}

fn current_prompt(context: &Context, hud: &HudView) -> Option<Prompt> {
    if let Some(prompt) = modes::current(hud).prompt(hud).or(hud.advice.clone()) {
        return Some(prompt);
    }
    if hud.scoreboard.phase.is_race()
        && !hud.is_racing()
        && !hud.match_state.is_open_to_latecomers()
    {
        return Some(Prompt::with_action(
            Action::Follow,
            "Watch a player. You join the next round",
        ));
    }
    if let Some(button) = race_buttons::main_button(hud)
        && button.command == Command::Ready
    {
        return Some(Prompt::with_action(Action::Ready, button.label));
    }
    waiting_message(context, hud).map(Prompt::plain)
}

/// What the local player is waiting for, if they are a guest who is ready.
pub(super) fn waiting_message(context: &Context, hud: &HudView) -> Option<String> {
    let me = hud.me()?;
    if !me.ready || me.role != PlayerRole::Guest {
        return None;
    }
    let mut players = hud.scoreboard.players.values();
    let host = players.find(|player| player.role == PlayerRole::Host && !player.away);
    let message = if let Some(host) = host {
        let name = fitting::name(context, &host.name);
        format!("Waiting for {name} to start")
    } else if let Some(deadline) = hud.scoreboard.deadline {
        let seconds_left = (deadline.seconds() - hud.session.seconds).max(0.0);
        format!("Starting in {seconds_left:.0} s")
    } else {
        "Waiting for the others".into()
    };
    Some(message)
}
