//! The labels that prompts show for keys and buttons.
//!
//! winit does not say what is printed on a physical key, on any platform. So the keyboard layout is
//! learnt from what each key types when it is pressed.

use std::collections::HashMap;

use winit::keyboard::KeyCode;

use super::{
    action::Action,
    bindings::Bindings,
    gamepad_bindings::GamepadBindings,
    key_or_button::{KEY_NAME_PREFIXES, KeyOrButton},
};

/// Any one of these labels shows that the keyboard is French, and so implies the other three.
const AZERTY_LABELS: [(KeyCode, &str); 4] = [
    (KeyCode::KeyQ, "A"),
    (KeyCode::KeyA, "Q"),
    (KeyCode::KeyW, "Z"),
    (KeyCode::KeyZ, "W"),
];
const MOVEMENT_ACTIONS: [Action; 4] = [Action::Forward, Action::Left, Action::Back, Action::Right];

/// The kind of device that the player used last, which prompts are written for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum InputDevice {
    /// The keyboard, with the mouse.
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

/// What is known so far about the labels on the player's keys.
#[derive(Default)]
pub(crate) struct KeyLabels {
    learnt: HashMap<KeyCode, String>,
    pub device: InputDevice,
}

impl KeyLabels {
    /// Notes that pressing a key typed `text`. Only letters are learnt.
    pub(crate) fn learn(&mut self, pressed: KeyOrButton, text: &str) {
        let KeyOrButton::Key(key) = pressed else {
            return;
        };
        let label = text.to_uppercase();
        if AZERTY_LABELS.contains(&(key, &label)) {
            for (key, label) in AZERTY_LABELS {
                self.learnt.insert(key, label.into());
            }
        } else if label.chars().count() == 1 && label.chars().all(char::is_alphabetic) {
            self.learnt.insert(key, label);
        }
    }

    pub(crate) fn action_labels(&self, bindings: &Bindings) -> ActionLabels {
        let by_action = Action::all()
            .map(|action| self.label(bindings.binding(action)))
            .collect();
        ActionLabels {
            by_action,
            gamepad: bindings.gamepad.clone(),
            device: self.device,
        }
    }

    fn label(&self, binding: KeyOrButton) -> String {
        match binding {
            KeyOrButton::Mouse(button) => format!("{button:?} click"),
            KeyOrButton::Key(key) => match self.learnt.get(&key) {
                Some(label) => label.clone(),
                None => default_label(key),
            },
        }
    }
}

/// Shortens a key's name: `KeyW` becomes `W`, and `ShiftLeft` becomes `Shift`.
fn default_label(key: KeyCode) -> String {
    let name = format!("{key:?}");
    for prefix in KEY_NAME_PREFIXES {
        if let Some(rest) = name.strip_prefix(prefix) {
            return rest.into();
        }
    }
    match name.strip_suffix("Left") {
        Some(rest) if key != KeyCode::BracketLeft => rest.into(),
        _ => name,
    }
}

/// The word on an action's touch button.
fn touch_label(action: Action) -> &'static str {
    match action {
        Action::Forward => "Stick",
        Action::Jump => "Jump",
        Action::Dive => "Dive",
        Action::Interact => "Search",
        Action::Fly => "Fly",
        Action::Ready => "Tap",
        other => other.label(),
    }
}

/// The label of each action's key or button, as of one frame.
#[derive(Clone)]
pub(crate) struct ActionLabels {
    by_action: Vec<String>,
    gamepad: GamepadBindings,
    pub device: InputDevice,
}

impl ActionLabels {
    /// The label of an action on the settings page, which shows a gamepad's while one is in use.
    pub(crate) fn binding_label(&self, action: Action) -> &str {
        match self.device {
            InputDevice::Gamepad => self.gamepad.label(action).unwrap_or("None"),
            InputDevice::Keyboard | InputDevice::Touch => self.keyboard_label(action),
        }
    }

    fn keyboard_label(&self, action: Action) -> &str {
        &self.by_action[action as usize]
    }

    /// The label on whichever device is in use. [`Action::Forward`] stands for all four directions.
    pub(crate) fn prompt_label(&self, action: Action) -> String {
        let device_label = match self.device {
            InputDevice::Keyboard => None,
            InputDevice::Gamepad if action == Action::Forward => Some("Left stick"),
            InputDevice::Gamepad => self.gamepad.label(action),
            InputDevice::Touch => Some(touch_label(action)),
        };
        if let Some(label) = device_label {
            return label.into();
        }
        if action == Action::Forward {
            return MOVEMENT_ACTIONS
                .map(|direction| self.keyboard_label(direction))
                .join(" ");
        }
        self.keyboard_label(action).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn movement_prompt(labels: &KeyLabels) -> String {
        labels
            .action_labels(&Bindings::default())
            .prompt_label(Action::Forward)
    }

    #[test]
    fn prompts_follow_the_layout_and_the_device() {
        let mut labels = KeyLabels::default();
        assert_eq!(movement_prompt(&labels), "W A S D");
        labels.learn(KeyOrButton::Key(KeyCode::KeyZ), "w");
        assert_eq!(movement_prompt(&labels), "Z Q S D");
        labels.device = InputDevice::Gamepad;
        assert_eq!(movement_prompt(&labels), "Left stick");
    }
}
