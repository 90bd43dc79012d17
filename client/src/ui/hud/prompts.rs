//! The prompt at the foot of the window, which names the one thing to do next.

use egui::{Align2, Context, vec2};
use korok_shared::protocol::{Command, PlayerRole};

use super::race_buttons;
use crate::{
    input::Action,
    ui::{
        fitting,
        theme::{INK, MARGIN, text},
        view::{HudView, Prompt},
        widgets::{icons, panel},
    },
};

const FONT_SIZE: f32 = 23.0;
/// A prompt can hold a name, and must leave room for the panels in the corners.
const MAX_TEXT_WIDTH: f32 = 560.0;

pub(super) fn draw(context: &Context, hud: &HudView) {
    let Some(prompt) = current_prompt(context, hud) else {
        return;
    };
    let offset = vec2(0.0, -MARGIN);
    panel(context, "prompt", Align2::CENTER_BOTTOM, offset, |ui| {
        ui.horizontal(|ui| {
            if let Some(action) = prompt.action {
                icons::key_cap(ui, &hud.action_labels.prompt_label(action), 21.0);
            }
            let line = fitting::elided(context, &prompt.text, FONT_SIZE, MAX_TEXT_WIDTH);
            ui.label(text(line, FONT_SIZE, INK));
        });
    });
}

fn current_prompt(context: &Context, hud: &HudView) -> Option<Prompt> {
    if let Some(advice) = &hud.advice {
        return Some(advice.clone());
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
