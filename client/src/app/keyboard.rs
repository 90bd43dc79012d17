//! Routes each key and mouse button either to the interface or to the game.

use super::{App, game::ActiveGame};
use crate::{
    input::{Action, InputDevice, KeyOrButton, PressEvent},
    ui::MenuPage,
};

impl App {
    /// Handles a key or mouse button, and returns whether the interface should have it too.
    pub(crate) fn handle_press(&mut self, event: PressEvent) -> bool {
        let PressEvent {
            source,
            is_down,
            text,
        } = event;
        // The keys of an on-screen keyboard must not take the touch controls away.
        if is_down && !self.is_typing {
            self.key_labels.device = InputDevice::Keyboard;
        }
        if let Some(text) = text {
            self.key_labels.learn(source, text);
        }
        if is_down && self.rebind_to(source) {
            return false;
        }

        let is_pointing = source == KeyOrButton::LEFT_BUTTON && !self.is_mouse_captured();
        let is_for_ui = self.ui_has_keyboard() || is_pointing;
        if is_down && source == KeyOrButton::ESCAPE {
            self.handle_escape();
        } else if let Some(action) = self.settings.bindings.action(source) {
            let is_typed_into_field = self.is_typing && text.is_some();
            if action == Action::Screenshot && is_down && !is_typed_into_field {
                self.wants_screenshot = true;
            } else if let Some(viewer) = self.viewer.as_mut().filter(|_| action.is_movement()) {
                viewer.camera.controls.set_held(action, is_down);
                return action != Action::Jump;
            } else if !is_for_ui || !is_down {
                // A release always reaches the game, so that no control is left held down.
                self.handle_game_action(action, is_down);
            }
        }
        is_for_ui
    }

    /// Toggles full screen on Alt+Enter, and on F11 unless that is bound to an action. Returns
    /// whether it did.
    pub(crate) fn handle_full_screen_shortcut(
        &mut self,
        key: KeyOrButton,
        is_alt_down: bool,
    ) -> bool {
        let is_shortcut = if key == KeyOrButton::F11 {
            let is_bound = self.settings.bindings.action(key).is_some();
            let is_rebinding = self
                .pages
                .last()
                .and_then(MenuPage::action_to_rebind)
                .is_some();
            !is_bound && !is_rebinding
        } else {
            key.is_enter() && is_alt_down
        };
        if is_shortcut {
            self.settings.full_screen = !self.settings.full_screen;
        }
        is_shortcut
    }

    /// Whether keys are for a page or a text field, and not for the game.
    pub(crate) fn ui_has_keyboard(&self) -> bool {
        let is_chatting = self.screen.game().is_some_and(ActiveGame::is_chatting);
        !self.pages.is_empty() || self.is_typing || is_chatting
    }

    /// Notes whether the window has the focus. It hears of no keys that come up while it has not.
    pub(crate) fn set_focused(&mut self, is_focused: bool) {
        self.is_focused = is_focused;
        self.release_controls();
    }

    pub(super) fn handle_game_action(&mut self, action: Action, is_down: bool) {
        if action == Action::Emote
            && is_down
            && self.screen.game().is_some_and(ActiveGame::is_multiplayer)
        {
            self.open_page(MenuPage::Emotes);
        } else if let Some(game) = self.screen.game_mut() {
            game.handle_action(action, is_down);
        }
    }

    pub(super) fn release_controls(&mut self) {
        if let Some(viewer) = &mut self.viewer {
            viewer.camera.controls.release_all();
        }
        if let Some(game) = self.screen.game_mut() {
            game.release_controls();
        }
    }

    /// Binds a key or button if the settings page is waiting for one, and returns whether it did.
    fn rebind_to(&mut self, source: KeyOrButton) -> bool {
        if source.can_be_bound()
            && let Some(page) = self.pages.last_mut()
            && let Some(action) = page.action_to_rebind()
            // For any other action, a click is meant for the page.
            && (source != KeyOrButton::LEFT_BUTTON || action == Action::Gust)
        {
            page.stop_rebinding();
            self.settings.bindings.bind(action, source);
            return true;
        }
        false
    }

    fn handle_escape(&mut self) {
        // In a text field of the lobby, Escape has only to take the focus away, which egui does.
        let is_in_lobby_field = self.is_typing
            && self
                .uncovered_game()
                .is_some_and(|game| !game.is_chatting());
        if !is_in_lobby_field {
            self.go_back();
        }
    }
}
