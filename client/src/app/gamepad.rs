//! Routes the gamepad either to the open page, as key presses, or to the game.

use super::App;
use crate::{
    input::{
        GamepadBindings, InputDevice,
        gamepad::{Button, GamepadEvent, Sticks, menu_key_for_button},
    },
    ui::MenuPage,
};

/// A press of the direction pad, up or down, counts as this many notches of the mouse's wheel.
const NOTCHES_PER_PRESS: f64 = 2.0;
/// Pushing the left stick further than this leaves the lobby, as a movement key does.
const SETTING_OFF_TILT: f64 = 0.5;

impl App {
    /// The keys that the gamepad has pressed in a menu since the last call.
    pub(crate) fn take_menu_keys(&mut self) -> Vec<egui::Key> {
        std::mem::take(&mut self.menu_keys)
    }

    pub(super) fn poll_gamepads(&mut self) {
        while let Some(event) = self.gamepads.next_event() {
            if self.is_focused {
                self.handle_gamepad_event(event);
            }
        }
        let sticks = if self.is_focused && self.pages.is_empty() {
            self.gamepads.sticks
        } else {
            Sticks::default()
        };
        if let Some(game) = self.screen.game_mut() {
            game.controls.sticks = sticks;
            if sticks.left.length() > SETTING_OFF_TILT {
                game.is_mouse_look = true;
            }
        }
    }

    pub(super) fn handle_gamepad_event(&mut self, event: GamepadEvent) {
        self.key_labels.device = InputDevice::Gamepad;
        let is_page_open = !self.pages.is_empty();
        match event {
            GamepadEvent::Button(button, true) if is_page_open => self.press_on_page(button),
            GamepadEvent::Button(button, true) => self.press_in_game(button),
            // A release always reaches the game, so that no control is left held down.
            GamepadEvent::Button(button, false) => self.pass_to_game(button, false),
            GamepadEvent::Flick(direction) if is_page_open && self.viewer.is_none() => {
                self.menu_keys.extend(menu_key_for_button(direction));
            }
            GamepadEvent::Flick(_) => {}
        }
    }

    fn press_on_page(&mut self, button: Button) {
        if let Some(page) = self.pages.last_mut()
            && let Some(action) = page.action_to_rebind()
            && GamepadBindings::bindable_actions().any(|bindable| bindable == action)
            && self.settings.bindings.gamepad.bind(action, button)
        {
            page.stop_rebinding();
            return;
        }
        match button {
            Button::Start | Button::East => self.go_back(),
            _ => self.menu_keys.extend(menu_key_for_button(button)),
        }
    }

    fn press_in_game(&mut self, button: Button) {
        let Some(game) = self.screen.game_mut() else {
            return;
        };
        match button {
            Button::Start => self.open_page(MenuPage::Pause),
            Button::DPadUp => game.handle_wheel(NOTCHES_PER_PRESS),
            Button::DPadDown => game.handle_wheel(-NOTCHES_PER_PRESS),
            Button::East if game.hud_state.shows_results => self.go_back(),
            _ => self.pass_to_game(button, true),
        }
    }

    fn pass_to_game(&mut self, button: Button, is_down: bool) {
        if let Some(action) = self.settings.bindings.gamepad.action(button) {
            self.handle_game_action(action, is_down);
        }
    }
}
