//! Passes what the touch controls report to the game.

use super::App;
use crate::{input::InputDevice, ui::TouchInput};

impl App {
    /// Notes that the screen was touched, so that the touch controls appear.
    pub(crate) fn note_touch(&mut self) {
        self.key_labels.device = InputDevice::Touch;
    }

    pub(super) fn apply_touch(&mut self, input: TouchInput) {
        match input {
            TouchInput::Look(counts) => self.handle_mouse_motion(counts),
            TouchInput::Press(action, is_down) => self.handle_game_action(action, is_down),
            TouchInput::Move(tilt) => {
                if let Some(game) = self.uncovered_game() {
                    game.set_touch_stick(tilt);
                }
            }
            TouchInput::Zoom(notches) => {
                if let Some(game) = self.uncovered_game() {
                    game.handle_wheel(notches);
                }
            }
        }
    }
}
