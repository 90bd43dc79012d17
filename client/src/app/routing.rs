//! Decides whether a key, a click or a button is the interface's or the game's.

use gilrs::Button;
use glam::DVec2;
use winit::keyboard::KeyCode;

use super::{App, Place, Play};
use crate::{
    input::{
        Action, KeyOrButton,
        gamepad::{self, GamepadEvent},
    },
    ui::Page,
};

impl App {
    /// `typed` is what a key says on this layout. Returns whether the interface should have it too.
    pub(crate) fn handle_trigger(
        &mut self,
        trigger: KeyOrButton,
        is_down: bool,
        typed: Option<&str>,
    ) -> bool {
        self.legends.is_using_gamepad = false;
        if let (KeyOrButton::Key(key), Some(typed)) = (trigger, typed) {
            self.legends.learn(key, typed);
        }
        if is_down
            && trigger.can_be_bound()
            && let Some(page) = self.pages.last_mut()
            && let Some(action) = page.rebinding()
        {
            page.stop_rebinding();
            self.settings.bindings.bind(action, trigger);
            return false;
        }
        let (is_the_interfaces, was_typing) = (self.ui_has_keyboard(), self.is_typing);
        match self.settings.bindings.action(trigger) {
            // In a game's own text field, Escape has only to take the focus away.
            _ if trigger == KeyOrButton::Key(KeyCode::Escape) && is_down => {
                let is_in_a_field =
                    was_typing && self.playing().is_some_and(|play| play.desk.draft.is_none());
                if !is_in_a_field {
                    self.back();
                }
            }
            Some(Action::Screenshot) if is_down && !(was_typing && typed.is_some()) => {
                self.wants_screenshot = true
            }
            Some(action) if !is_the_interfaces || !is_down => self.act(action, is_down),
            _ => {}
        }
        is_the_interfaces
    }

    /// Toggles full screen on Alt+Enter, and on F11 unless that is bound to an action.
    /// Returns whether it did.
    pub(crate) fn handle_full_screen_shortcut(&mut self, key: KeyCode, is_alt_down: bool) -> bool {
        let is_shortcut = match key {
            KeyCode::Enter | KeyCode::NumpadEnter => is_alt_down,
            KeyCode::F11 => {
                self.settings
                    .bindings
                    .action(KeyOrButton::Key(key))
                    .is_none()
                    && self.pages.last().and_then(Page::rebinding).is_none()
            }
            _ => false,
        };
        self.settings.full_screen ^= is_shortcut;
        is_shortcut
    }

    /// Whether keys are for a page or a text field, and not for the game.
    pub(crate) fn ui_has_keyboard(&self) -> bool {
        let is_chatting = matches!(&self.place, Place::Game(play) if play.desk.draft.is_some());
        !self.pages.is_empty() || self.is_typing || is_chatting
    }

    /// Whether the mouse turns the view, and so must be held on to.
    pub(crate) fn is_mouse_captured(&self) -> bool {
        let wants_to = matches!(&self.place, Place::Game(play) if play.is_looking);
        wants_to && self.is_focused && self.pages.is_empty()
    }

    /// `counts` is the mouse's raw movement, right and down.
    pub(crate) fn handle_mouse_motion(&mut self, counts: DVec2) {
        let counts = counts * self.settings.look_gain();
        self.playing()
            .into_iter()
            .for_each(|play| play.mouse(counts));
    }

    pub(crate) fn handle_wheel(&mut self, notches: f64) {
        if self.is_mouse_captured() {
            self.playing()
                .into_iter()
                .for_each(|play| play.wheel(notches));
        }
    }

    pub(crate) fn set_focused(&mut self, is_focused: bool) {
        self.is_focused = is_focused;
        self.release_keys();
    }

    /// The keys that the gamepad has pressed in a menu since the last call.
    pub(crate) fn take_menu_keys(&mut self) -> Vec<egui::Key> {
        std::mem::take(&mut self.menu_keys)
    }

    pub(super) fn poll_pad(&mut self) {
        while let Some(touch) = self.pad.next_event() {
            self.is_focused.then(|| self.touch(touch));
        }
        let sticks = if self.is_focused && self.pages.is_empty() {
            self.pad.sticks
        } else {
            Default::default()
        };
        if let Place::Game(play) = &mut self.place {
            play.controls.sticks = sticks;
            play.is_looking |= sticks[0].length() > 0.5;
        }
    }

    pub(super) fn touch(&mut self, touch: GamepadEvent) {
        self.legends.is_using_gamepad = true;
        match (touch, self.pages.is_empty()) {
            (GamepadEvent::Button(Button::Start, true), true) => self.open(Page::Pause),
            (GamepadEvent::Button(Button::Start | Button::East, true), false) => self.back(),
            (GamepadEvent::Button(button, true) | GamepadEvent::Flick(button), false) => {
                self.menu_keys.extend(gamepad::menu_key_for_button(button))
            }
            (GamepadEvent::Button(button @ (Button::DPadUp | Button::DPadDown), true), true) => {
                let notches = if button == Button::DPadUp { 2.0 } else { -2.0 };
                self.playing()
                    .into_iter()
                    .for_each(|play| play.wheel(notches));
            }
            (GamepadEvent::Button(Button::East, true), true)
                if self.playing().is_some_and(|play| play.desk.shows_results) =>
            {
                self.back()
            }
            (GamepadEvent::Button(button, is_down), _) => gamepad::action_for_button(button)
                .into_iter()
                .for_each(|it| self.act(it, is_down)),
            (GamepadEvent::Flick(_), true) => {}
        }
    }

    pub(super) fn release_keys(&mut self) {
        if let Place::Game(play) = &mut self.place {
            play.release_keys();
        }
    }

    fn act(&mut self, action: Action, is_down: bool) {
        if let Place::Game(play) = &mut self.place {
            play.act(action, is_down);
        }
    }

    /// The game, if there is one and no page is over it.
    fn playing(&mut self) -> Option<&mut Play> {
        match &mut self.place {
            Place::Game(play) if self.pages.is_empty() => Some(play),
            _ => None,
        }
    }
}
