//! Gamepad bindings: which action each button does during play.

use std::{fmt, str::FromStr};

use gilrs::Button;

use super::action::Action;

/// Each button that can be bound, what most gamepads call it, and its default action. Start, and up
/// and down on the direction pad, are fixed.
const BUTTONS: [(Button, &str, Option<Action>); 13] = [
    (Button::South, "A", Some(Action::Jump)),
    (Button::East, "B", Some(Action::Dive)),
    (Button::West, "X", Some(Action::Interact)),
    (Button::North, "Y", Some(Action::Shout)),
    (Button::LeftTrigger, "LB", Some(Action::Fly)),
    (Button::RightTrigger, "RB", Some(Action::Mark)),
    (Button::LeftTrigger2, "LT", Some(Action::Dive)),
    (Button::RightTrigger2, "RT", Some(Action::Gust)),
    (Button::Select, "Select", Some(Action::Ready)),
    (Button::DPadLeft, "Pad left", Some(Action::Emote)),
    (Button::DPadRight, "Pad right", Some(Action::Follow)),
    (Button::LeftThumb, "L3", None),
    (Button::RightThumb, "R3", None),
];

/// One action or none for each button. Several buttons may have the same action.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GamepadBindings {
    by_button: [ButtonAction; BUTTONS.len()],
}

/// What one button does, as the settings file has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ButtonAction(Option<Action>);

impl Default for GamepadBindings {
    fn default() -> Self {
        Self {
            by_button: BUTTONS.map(|(_, _, action)| ButtonAction(action)),
        }
    }
}

impl GamepadBindings {
    /// The actions that a button can be bound to. The sticks do the rest.
    pub(crate) fn bindable_actions() -> impl Iterator<Item = Action> {
        Action::all().filter(|action| {
            BUTTONS
                .iter()
                .any(|(_, _, default)| *default == Some(*action))
        })
    }

    pub(crate) fn action(&self, button: Button) -> Option<Action> {
        self.by_button[index_of(button)?].0
    }

    /// The name of the first button that does an action.
    pub(super) fn label(&self, action: Action) -> Option<&'static str> {
        Some(BUTTONS[self.first_index_of(action)?].1)
    }

    /// Moves an action to a button, whose old action takes its place. Returns whether the button
    /// can be bound.
    pub(crate) fn bind(&mut self, action: Action, button: Button) -> bool {
        let Some(index) = index_of(button) else {
            return false;
        };
        match self.first_index_of(action) {
            Some(old_index) => self.by_button.swap(index, old_index),
            None => self.by_button[index] = ButtonAction(Some(action)),
        }
        true
    }

    /// Each button's name under `pad` in the settings file, with what it does.
    pub(crate) fn entries_mut(&mut self) -> impl Iterator<Item = (String, &mut ButtonAction)> {
        let names = BUTTONS.map(|(_, label, _)| label.trim_start_matches("Pad ").to_lowercase());
        names.into_iter().zip(&mut self.by_button)
    }

    fn first_index_of(&self, action: Action) -> Option<usize> {
        self.by_button
            .iter()
            .position(|bound| bound.0 == Some(action))
    }
}

fn index_of(button: Button) -> Option<usize> {
    BUTTONS
        .iter()
        .position(|(bindable, _, _)| *bindable == button)
}

impl fmt::Display for ButtonAction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.map_or("none", Action::settings_key))
    }
}

impl FromStr for ButtonAction {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let choices = || {
            GamepadBindings::bindable_actions()
                .map(Some)
                .chain([None])
                .map(Self)
        };
        let named = choices().find(|choice| choice.to_string().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| {
            let names: Vec<_> = choices().map(|choice| choice.to_string()).collect();
            format!("choose one of {}", names.join(", "))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_another_actions_button_swaps_the_two_and_start_cannot_be_taken() {
        let mut bindings = GamepadBindings::default();

        assert!(bindings.bind(Action::Gust, Button::West));
        assert!(!bindings.bind(Action::Jump, Button::Start));

        assert_eq!(bindings.action(Button::West), Some(Action::Gust));
        assert_eq!(bindings.label(Action::Interact), Some("RT"));
        assert_eq!(bindings.label(Action::Jump), Some("A"));
    }
}
