//! Gamepads, read through gilrs. All that are plugged in act as one.

pub(crate) use gilrs::Button;
use gilrs::{Axis, EventType, Gilrs};
use glam::DVec2;

/// The left stick steps through a menu when it is pushed further than this.
const FLICK_START: f64 = 0.65;
/// The stick must come back within this to step again. This hysteresis absorbs a trembling hand.
const FLICK_END: f64 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GamepadEvent {
    /// A button went down (`true`) or came up (`false`).
    Button(Button, bool),
    /// The left stick was pushed in the direction of this button of the D-pad.
    Flick(Button),
}

/// The tilt of the two sticks. In each, x is to the right and y is up, from -1 to 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sticks {
    pub left: DVec2,
    pub right: DVec2,
}

#[derive(Default)]
pub(crate) struct Gamepads {
    /// The gamepad library, or `None` if the system has no gamepad support.
    gilrs: Option<Gilrs>,
    pub sticks: Sticks,
    /// Whether the left stick has made its step through a menu, and has not come back yet.
    is_flicked: bool,
    held: Vec<HeldButton>,
    /// Buttons of an unplugged gamepad, whose release has yet to be reported.
    pending_releases: Vec<Button>,
}

#[derive(PartialEq)]
struct HeldButton {
    gamepad_id: usize,
    button: Button,
}

impl Gamepads {
    pub(crate) fn open() -> Self {
        Self {
            gilrs: Gilrs::new().ok(),
            ..Self::default()
        }
    }

    /// Returns the next event that is waiting, and keeps [`Self::sticks`] up to date on the way.
    pub(crate) fn next_event(&mut self) -> Option<GamepadEvent> {
        loop {
            if let Some(button) = self.pending_releases.pop() {
                return Some(GamepadEvent::Button(button, false));
            }
            let raw = self.gilrs.as_mut()?.next_event()?;
            if let Some(event) = self.handle_raw_event(raw.id.into(), raw.event) {
                return Some(event);
            }
        }
    }

    fn handle_raw_event(&mut self, gamepad_id: usize, event: EventType) -> Option<GamepadEvent> {
        match event {
            EventType::ButtonPressed(button, _) => {
                let pressed = HeldButton { gamepad_id, button };
                if !self.held.contains(&pressed) {
                    self.held.push(pressed);
                }
                Some(GamepadEvent::Button(button, true))
            }
            EventType::ButtonReleased(button, _) => {
                let released = HeldButton { gamepad_id, button };
                self.held.retain(|held| *held != released);
                Some(GamepadEvent::Button(button, false))
            }
            EventType::AxisChanged(axis, value, _) => self.handle_axis(axis, value.into()),
            EventType::Disconnected => {
                self.handle_disconnect(gamepad_id);
                None
            }
            _ => None,
        }
    }

    /// Releases what a gamepad held, because gilrs reports no releases for one that has gone.
    fn handle_disconnect(&mut self, gamepad_id: usize) {
        for held in self
            .held
            .extract_if(.., |held| held.gamepad_id == gamepad_id)
        {
            self.pending_releases.push(held.button);
        }
        self.sticks = Sticks::default();
        self.is_flicked = false;
    }

    fn handle_axis(&mut self, axis: Axis, value: f64) -> Option<GamepadEvent> {
        match axis {
            Axis::LeftStickX => self.sticks.left.x = value,
            Axis::LeftStickY => self.sticks.left.y = value,
            Axis::RightStickX => self.sticks.right.x = value,
            Axis::RightStickY => self.sticks.right.y = value,
            _ => return None,
        }
        let was_flicked = self.is_flicked;
        let threshold = if was_flicked { FLICK_END } else { FLICK_START };
        self.is_flicked = self.sticks.left.length() > threshold;
        if self.is_flicked && !was_flicked {
            Some(GamepadEvent::Flick(nearest_dpad_button(self.sticks.left)))
        } else {
            None
        }
    }
}

fn nearest_dpad_button(stick: DVec2) -> Button {
    let is_horizontal = stick.x.abs() > stick.y.abs();
    let is_right_or_up = stick.element_sum() > 0.0;
    match (is_horizontal, is_right_or_up) {
        (true, true) => Button::DPadRight,
        (true, false) => Button::DPadLeft,
        (false, true) => Button::DPadUp,
        (false, false) => Button::DPadDown,
    }
}

/// The key that a button stands for in a menu.
pub(crate) fn menu_key_for_button(button: Button) -> Option<egui::Key> {
    match button {
        Button::DPadUp => Some(egui::Key::ArrowUp),
        Button::DPadDown => Some(egui::Key::ArrowDown),
        Button::DPadLeft => Some(egui::Key::ArrowLeft),
        Button::DPadRight => Some(egui::Key::ArrowRight),
        Button::South => Some(egui::Key::Enter),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_push_of_the_stick_is_one_step_through_a_menu_however_it_trembles() {
        let mut gamepads = Gamepads::default();
        let mut flicks = Vec::new();
        for value in [-0.3, -0.7, -0.6, -0.9, -0.1, 0.8] {
            flicks.extend(gamepads.handle_axis(Axis::LeftStickY, value));
        }
        assert_eq!(
            flicks,
            [Button::DPadDown, Button::DPadUp].map(GamepadEvent::Flick)
        );
    }

    #[test]
    fn unplugging_a_gamepad_releases_the_buttons_that_it_held_and_no_others() {
        let mut gamepads = Gamepads::default();
        let code = Button::South.to_nec().unwrap();
        gamepads.handle_raw_event(0, EventType::ButtonPressed(Button::South, code));
        gamepads.handle_raw_event(0, EventType::ButtonPressed(Button::North, code));
        gamepads.handle_raw_event(0, EventType::ButtonReleased(Button::North, code));
        gamepads.handle_raw_event(1, EventType::ButtonPressed(Button::West, code));

        gamepads.handle_raw_event(0, EventType::Disconnected);

        let events: Vec<_> = std::iter::from_fn(|| gamepads.next_event()).collect();
        assert_eq!(events, [GamepadEvent::Button(Button::South, false)]);
    }
}
