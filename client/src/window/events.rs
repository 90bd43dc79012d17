//! Decides which of the window's input events are the game's, and which the interface's.

use std::collections::HashSet;

use winit::{
    event::{KeyEvent, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};

use crate::{app::App, input::KeyOrButton};

/// A touchpad's travel that counts as one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 40.0;
/// These keys press a page's buttons, and must do so only once however long they are held.
const BUTTON_KEYS: [KeyCode; 3] = [KeyCode::Space, KeyCode::Enter, KeyCode::NumpadEnter];

#[derive(Default)]
pub(super) struct EventRouter {
    is_alt_down: bool,
    /// Held keys whose press was the game's. Their repeats must not type into what they opened.
    game_keys: HashSet<KeyCode>,
}

impl EventRouter {
    /// Gives an event to the app, and returns whether the interface should have it too.
    pub(super) fn route(&mut self, event: &WindowEvent, app: &mut App) -> bool {
        match *event {
            WindowEvent::ModifiersChanged(modifiers) => {
                self.is_alt_down = modifiers.state().alt_key();
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let was_looking = app.is_mouse_captured();
                app.handle_trigger(KeyOrButton::Mouse(button), state.is_pressed(), None);
                return !was_looking || !state.is_pressed();
            }
            WindowEvent::MouseWheel { delta, .. } => app.handle_wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches.into(),
                MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
            }),
            WindowEvent::KeyboardInput {
                ref event,
                is_synthetic,
                ..
            } => {
                return self.route_key(event, is_synthetic, app);
            }
            WindowEvent::Ime(_) => return app.ui_has_keyboard(),
            _ => {}
        }
        true
    }

    fn route_key(&mut self, event: &KeyEvent, is_synthetic: bool, app: &mut App) -> bool {
        let PhysicalKey::Code(key) = event.physical_key else {
            return app.ui_has_keyboard();
        };
        let is_down = event.state.is_pressed();
        if is_down && (event.repeat || is_synthetic) {
            let is_held_over = self.game_keys.contains(&key) || BUTTON_KEYS.contains(&key);
            return !is_held_over && app.ui_has_keyboard();
        }
        self.game_keys.remove(&key);
        if is_synthetic {
            return true;
        }

        let typed = event
            .logical_key
            .to_text()
            .filter(|text| !text.contains(char::is_control));
        let is_shortcut = is_down && app.handle_full_screen_shortcut(key, self.is_alt_down);
        let is_for_interface =
            !is_shortcut && app.handle_trigger(KeyOrButton::Key(key), is_down, typed);
        if is_down && !is_for_interface {
            self.game_keys.insert(key);
        }
        is_for_interface || !is_down
    }
}
