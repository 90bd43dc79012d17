//! Passes the mouse's motion and wheel to the game.

use glam::DVec2;

use super::App;
use crate::input::InputDevice;

impl App {
    /// Whether the mouse turns the camera, so that the window must hold on to it.
    pub(crate) fn is_mouse_captured(&self) -> bool {
        let is_mouse_look = self.screen.game().is_some_and(|game| game.is_mouse_look);
        let has_mouse = self.key_labels.device != InputDevice::Touch;
        is_mouse_look && has_mouse && self.is_focused && self.pages.is_empty()
    }

    /// Turns the camera by `counts`, which is the mouse's raw movement to the right and down.
    pub(crate) fn handle_mouse_motion(&mut self, counts: DVec2) {
        let counts = counts * self.settings.look_gain();
        if let Some(game) = self.uncovered_game() {
            game.handle_mouse_motion(counts);
        }
    }

    pub(crate) fn handle_wheel(&mut self, notches: f64) {
        if self.is_mouse_captured()
            && let Some(game) = self.uncovered_game()
        {
            game.handle_wheel(notches);
        }
    }
}
