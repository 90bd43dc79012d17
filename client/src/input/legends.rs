//! What is written on the keys, for prompts.
//!
//! No platform says that through winit, so it is learnt from the keys as they are pressed.

use std::collections::HashMap;

use winit::keyboard::KeyCode;

use super::{Action, Bindings, KeyOrButton, gamepad};

/// Any one of these gives away a French keyboard, and with it the other three.
const AZERTY: [(KeyCode, &str); 4] = [
    (KeyCode::KeyQ, "A"),
    (KeyCode::KeyA, "Q"),
    (KeyCode::KeyW, "Z"),
    (KeyCode::KeyZ, "W"),
];

#[derive(Default)]
pub(crate) struct KeyLabels {
    learnt: HashMap<KeyCode, String>,
    /// The gamepad was touched more lately than the keyboard.
    pub is_using_gamepad: bool,
}

/// The name of each action's trigger, for one frame.
#[derive(Clone)]
pub(crate) struct ActionLabels {
    keys: Vec<String>,
    pub is_using_gamepad: bool,
}

impl KeyLabels {
    pub(crate) fn learn(&mut self, key: KeyCode, typed: &str) {
        let legend = typed.to_uppercase();
        if AZERTY.contains(&(key, &legend)) {
            self.learnt
                .extend(AZERTY.map(|(key, legend)| (key, legend.into())));
        } else if legend.chars().count() == 1 && legend.chars().all(char::is_alphabetic) {
            self.learnt.insert(key, legend);
        }
    }

    pub(crate) fn action_labels(&self, bindings: &Bindings) -> ActionLabels {
        let keys = Action::all()
            .map(|action| self.name(bindings.trigger(action)))
            .collect();
        ActionLabels {
            keys,
            is_using_gamepad: self.is_using_gamepad,
        }
    }

    fn name(&self, trigger: KeyOrButton) -> String {
        let key = match trigger {
            KeyOrButton::Mouse(button) => return format!("{button:?} click"),
            KeyOrButton::Key(key) if let Some(legend) = self.learnt.get(&key) => {
                return legend.clone();
            }
            KeyOrButton::Key(key) => format!("{key:?}"),
        };
        let bare = ["Key", "Digit", "Arrow"]
            .iter()
            .find_map(|prefix| key.strip_prefix(prefix));
        bare.or(key.strip_suffix("Left").filter(|it| *it != "Bracket"))
            .unwrap_or(&key)
            .into()
    }
}

impl ActionLabels {
    pub(crate) fn keyboard_label(&self, action: Action) -> &str {
        &self.keys[action as usize]
    }

    /// On whichever device is in use. [`Action::Forward`] stands for all four ways.
    pub(crate) fn prompt_label(&self, action: Action) -> String {
        match gamepad::name_of(action).filter(|_| self.is_using_gamepad) {
            Some(name) => name.into(),
            None if action == Action::Forward => self.keys[..=Action::Right as usize].join(" "),
            None => self.keyboard_label(action).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prompts_follow_the_layout_and_the_device() {
        let mut legends = KeyLabels::default();
        let run = |legends: &KeyLabels| {
            legends
                .action_labels(&Bindings::default())
                .prompt_label(Action::Forward)
        };
        assert_eq!(run(&legends), "W A S D");
        legends.learn(KeyCode::KeyZ, "w");
        assert_eq!(run(&legends), "Z Q S D");
        legends.is_using_gamepad = true;
        assert_eq!(run(&legends), "Left stick");
    }
}
