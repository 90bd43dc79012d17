//! Passes the window's input events to the app, and decides which of them egui sees as well.

use std::collections::HashSet;

use winit::{
    event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};

use crate::{
    app::App,
    input::{KeyOrButton, PressEvent},
    platform,
};

/// The travel on a touchpad that counts as one notch of a mouse wheel.
const PIXELS_PER_NOTCH: f64 = 40.0;
/// These keys press a page's buttons, and must do so only once however long they are held.
const NON_REPEATING_KEYS: [KeyCode; 3] = [KeyCode::Space, KeyCode::Enter, KeyCode::NumpadEnter];

#[derive(Default)]
pub(super) struct EventRouter {
    is_alt_down: bool,
    /// Held keys whose press went to the game. The chat key's repeats, for one, must not type into
    /// the field that it opened.
    keys_held_by_game: HashSet<KeyCode>,
}

impl EventRouter {
    /// Gives an event to the app, and returns whether the interface should have it too.
    pub(super) fn route(&mut self, event: &WindowEvent, app: &mut App) -> bool {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => {
                self.is_alt_down = modifiers.state().alt_key();
                true
            }
            WindowEvent::MouseInput { state, button, .. } => {
                route_mouse_button(*button, state.is_pressed(), app)
            }
            WindowEvent::MouseWheel { delta, .. } => {
                app.handle_wheel(wheel_notches(*delta));
                true
            }
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } => self.route_key(event, *is_synthetic, app),
            WindowEvent::Touch(_) => {
                app.note_touch();
                true
            }
            WindowEvent::DroppedFile(path) => {
                platform::open_dropped_file(path.clone());
                false
            }
            WindowEvent::Ime(_) => app.ui_has_keyboard(),
            _ => true,
        }
    }

    /// winit makes up a synthetic event for each held key when the window gains or loses the focus.
    fn route_key(&mut self, event: &KeyEvent, is_synthetic: bool, app: &mut App) -> bool {
        let PhysicalKey::Code(key) = event.physical_key else {
            return app.ui_has_keyboard();
        };
        let is_down = event.state.is_pressed();
        if is_down && (event.repeat || is_synthetic) {
            let may_repeat =
                !self.keys_held_by_game.contains(&key) && !NON_REPEATING_KEYS.contains(&key);
            return may_repeat && app.ui_has_keyboard();
        }
        self.keys_held_by_game.remove(&key);
        if is_synthetic {
            return true;
        }

        let text = event
            .logical_key
            .to_text()
            .filter(|text| !text.contains(char::is_control));
        let source = KeyOrButton::Key(key);
        let is_for_ui = if is_down && app.handle_full_screen_shortcut(source, self.is_alt_down) {
            false
        } else {
            app.handle_press(PressEvent {
                source,
                is_down,
                text,
            })
        };
        if is_down && !is_for_ui {
            self.keys_held_by_game.insert(key);
        }
        // The interface sees every release, so that it never takes a key to be stuck.
        is_for_ui || !is_down
    }
}

/// A captured pointer is hidden, so its clicks must not press whatever is under it.
fn route_mouse_button(button: MouseButton, is_down: bool, app: &mut App) -> bool {
    let was_captured = app.is_mouse_captured();
    app.handle_press(PressEvent {
        source: KeyOrButton::Mouse(button),
        is_down,
        text: None,
    });
    !was_captured || !is_down
}

fn wheel_notches(delta: MouseScrollDelta) -> f64 {
    match delta {
        MouseScrollDelta::LineDelta(_, notches) => notches.into(),
        MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
    }
}
