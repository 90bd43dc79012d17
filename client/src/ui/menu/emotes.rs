//! The page of emotes. One press of a button, or of its number, says it and closes the page.

use egui::{Context, Key, vec2};
use korok_shared::protocol::matches::{Emote, MatchCommand};

use crate::{
    input::InputDevice,
    ui::{
        action::UiAction,
        view::UiView,
        widgets::{button, focus_by_default, page_panel},
    },
};

const NUMBER_KEYS: [Key; Emote::ALL.len()] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
];

pub(super) fn draw(context: &Context, view: &UiView<'_>, actions: &mut Vec<UiAction>) {
    let has_keys = view.action_labels.device == InputDevice::Keyboard;
    page_panel(context, "Say", 340.0, |ui| {
        let size = vec2(ui.available_width() / 2.0 - 6.0, 38.0);
        egui::Grid::new("emotes").show(ui, |ui| {
            for (index, (emote, key)) in Emote::ALL.into_iter().zip(NUMBER_KEYS).enumerate() {
                let label = if has_keys {
                    format!("{}  {}", key.name(), emote.text())
                } else {
                    emote.text().into()
                };
                let response = button(ui, &label, size);
                if index == 0 {
                    focus_by_default(&response);
                }
                if response.clicked() || ui.input(|input| input.key_pressed(key)) {
                    actions.extend([
                        UiAction::SendCommand(MatchCommand::Emote(emote).into()),
                        UiAction::Back,
                    ]);
                }
                if index % 2 == 1 {
                    ui.end_row();
                }
            }
        });
        if button(ui, "Nothing", vec2(ui.available_width(), size.y)).clicked() {
            actions.push(UiAction::Back);
        }
    });
}
