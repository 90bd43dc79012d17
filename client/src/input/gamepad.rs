//! Gamepads. All that are plugged in act as one.

use gilrs::{Axis, Button, EventType, Gilrs};
use glam::DVec2;

use super::Action;

/// Each action's button, and what most pads call it.
const BUTTONS: [(Button, Action, &str); 8] = [
    (Button::South, Action::Jump, "A"),
    (Button::East, Action::Dive, "B"),
    (Button::West, Action::Interact, "X"),
    (Button::North, Action::Shout, "Y"),
    (Button::RightTrigger, Action::Mark, "RB"),
    (Button::LeftTrigger, Action::Fly, "LB"),
    (Button::DPadRight, Action::Follow, "Pad right"),
    (Button::Select, Action::Ready, "Select"),
];
/// The left stick steps through a menu when it is pushed past the first, and may again once it has
/// come back within the second.
const FLICK: (f64, f64) = (0.65, 0.35);

/// What a gamepad did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GamepadEvent {
    Button(Button, bool),
    /// The left stick was pushed the way of this button of the direction pad.
    Flick(Button),
}

#[derive(Default)]
pub(crate) struct Gamepads {
    /// None if the system has no gamepad support.
    gilrs: Option<Gilrs>,
    /// The left and the right, each as right and up.
    pub sticks: [DVec2; 2],
    is_flicked: bool,
    /// The buttons that are down, each with the number of its gamepad.
    held: Vec<(usize, Button)>,
    /// Buttons of an unplugged gamepad, whose release has yet to be reported.
    stranded: Vec<Button>,
}

impl Gamepads {
    pub(crate) fn open() -> Self {
        Self {
            gilrs: Gilrs::new().ok(),
            ..Self::default()
        }
    }

    pub(crate) fn next_event(&mut self) -> Option<GamepadEvent> {
        loop {
            if let Some(button) = self.stranded.pop() {
                return Some(GamepadEvent::Button(button, false));
            }
            let event = self.gilrs.as_mut()?.next_event()?;
            if let Some(touch) = self.translate(event.id.into(), event.event) {
                return Some(touch);
            }
        }
    }

    fn translate(&mut self, gamepad: usize, event: EventType) -> Option<GamepadEvent> {
        match event {
            EventType::ButtonPressed(button, _) => {
                if !self.held.contains(&(gamepad, button)) {
                    self.held.push((gamepad, button));
                }
                Some(GamepadEvent::Button(button, true))
            }
            EventType::ButtonReleased(button, _) => {
                self.held.retain(|held| *held != (gamepad, button));
                Some(GamepadEvent::Button(button, false))
            }
            EventType::AxisChanged(axis, value, _) => self.tilt(axis, value.into()),
            // gilrs reports no releases for a gamepad that has gone.
            EventType::Disconnected => {
                let held = self.held.extract_if(.., |(owner, _)| *owner == gamepad);
                self.stranded.extend(held.map(|(_, button)| button));
                self.sticks = Default::default();
                self.is_flicked = false;
                None
            }
            _ => None,
        }
    }

    fn tilt(&mut self, axis: Axis, value: f64) -> Option<GamepadEvent> {
        *match axis {
            Axis::LeftStickX => &mut self.sticks[0].x,
            Axis::LeftStickY => &mut self.sticks[0].y,
            Axis::RightStickX => &mut self.sticks[1].x,
            Axis::RightStickY => &mut self.sticks[1].y,
            _ => return None,
        } = value;
        let (push, was_flicked) = (self.sticks[0], self.is_flicked);
        self.is_flicked = push.length() > if was_flicked { FLICK.1 } else { FLICK.0 };
        let way = match (push.x.abs() > push.y.abs(), push.element_sum() > 0.0) {
            (true, true) => Button::DPadRight,
            (true, false) => Button::DPadLeft,
            (false, true) => Button::DPadUp,
            (false, false) => Button::DPadDown,
        };
        (self.is_flicked && !was_flicked).then_some(GamepadEvent::Flick(way))
    }
}

/// In play.
pub(crate) fn action_for_button(button: Button) -> Option<Action> {
    BUTTONS.iter().find(|row| row.0 == button).map(|row| row.1)
}

/// In a menu, a gamepad is a few keys.
pub(crate) fn menu_key_for_button(button: Button) -> Option<egui::Key> {
    Some(match button {
        Button::DPadUp => egui::Key::ArrowUp,
        Button::DPadDown => egui::Key::ArrowDown,
        Button::DPadLeft => egui::Key::ArrowLeft,
        Button::DPadRight => egui::Key::ArrowRight,
        Button::South => egui::Key::Enter,
        _ => return None,
    })
}

pub(super) fn name_of(action: Action) -> Option<&'static str> {
    let stick = (action == Action::Forward).then_some("Left stick");
    stick.or(BUTTONS.iter().find(|row| row.1 == action).map(|row| row.2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_push_of_the_stick_is_one_step_through_a_menu_however_it_trembles() {
        let mut pad = Gamepads::default();
        let pushes = [-0.3, -0.7, -0.6, -0.9, -0.1, 0.8];
        let flicks: Vec<_> = pushes
            .iter()
            .filter_map(|&it| pad.tilt(Axis::LeftStickY, it))
            .collect();
        assert_eq!(
            flicks,
            [Button::DPadDown, Button::DPadUp].map(GamepadEvent::Flick)
        );
    }

    #[test]
    fn unplugging_a_gamepad_releases_the_buttons_that_it_held_and_no_others() {
        let (mut pad, code) = (Gamepads::default(), Button::South.to_nec().unwrap());
        pad.translate(0, EventType::ButtonPressed(Button::South, code));
        pad.translate(0, EventType::ButtonPressed(Button::North, code));
        pad.translate(0, EventType::ButtonReleased(Button::North, code));
        pad.translate(1, EventType::ButtonPressed(Button::West, code));

        pad.translate(0, EventType::Disconnected);

        let touches: Vec<_> = std::iter::from_fn(|| pad.next_event()).collect();
        assert_eq!(touches, [GamepadEvent::Button(Button::South, false)]);
    }
}
