//! What is written on the keys, for prompts.
//!
//! No platform says that through winit, so it is learnt from the keys as they are pressed.

use std::collections::HashMap;

use winit::keyboard::KeyCode;

use super::{Action, Bindings, Trigger, pad};

/// Any one of these gives away a French keyboard, and with it the other three.
const AZERTY: [(KeyCode, &str); 4] = [
    (KeyCode::KeyQ, "A"),
    (KeyCode::KeyA, "Q"),
    (KeyCode::KeyW, "Z"),
    (KeyCode::KeyZ, "W"),
];

#[derive(Default)]
pub(crate) struct Legends {
    learnt: HashMap<KeyCode, String>,
    /// The gamepad was touched more lately than the keyboard.
    pub is_on_pad: bool,
}

/// The name of each action's trigger, for one frame.
#[derive(Clone)]
pub(crate) struct KeyNames {
    keys: Vec<String>,
    pub is_on_pad: bool,
}

impl Legends {
    pub(crate) fn learn(&mut self, key: KeyCode, typed: &str) {
        let legend = typed.to_uppercase();
        if AZERTY.contains(&(key, &legend)) {
            self.learnt
                .extend(AZERTY.map(|(key, legend)| (key, legend.into())));
        } else if legend.chars().count() == 1 && legend.chars().all(char::is_alphabetic) {
            self.learnt.insert(key, legend);
        }
    }

    pub(crate) fn names(&self, bindings: &Bindings) -> KeyNames {
        let keys = Action::all()
            .map(|action| self.name(bindings.trigger(action)))
            .collect();
        KeyNames {
            keys,
            is_on_pad: self.is_on_pad,
        }
    }

    fn name(&self, trigger: Trigger) -> String {
        let key = match trigger {
            Trigger::Mouse(button) => return format!("{button:?} click"),
            Trigger::Key(key) if let Some(legend) = self.learnt.get(&key) => return legend.clone(),
            Trigger::Key(key) => format!("{key:?}"),
        };
        let bare = ["Key", "Digit", "Arrow"]
            .iter()
            .find_map(|prefix| key.strip_prefix(prefix));
        bare.or(key.strip_suffix("Left").filter(|it| *it != "Bracket"))
            .unwrap_or(&key)
            .into()
    }
}

impl KeyNames {
    pub(crate) fn key(&self, action: Action) -> &str {
        &self.keys[action as usize]
    }

    /// On whichever device is in use. [`Action::Forward`] stands for all four ways.
    pub(crate) fn prompt(&self, action: Action) -> String {
        match pad::name_of(action).filter(|_| self.is_on_pad) {
            Some(name) => name.into(),
            None if action == Action::Forward => self.keys[..=Action::Right as usize].join(" "),
            None => self.key(action).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prompts_follow_the_layout_and_the_device() {
        let mut legends = Legends::default();
        let run = |legends: &Legends| legends.names(&Bindings::default()).prompt(Action::Forward);
        assert_eq!(run(&legends), "W A S D");
        legends.learn(KeyCode::KeyZ, "w");
        assert_eq!(run(&legends), "Z Q S D");
        legends.is_on_pad = true;
        assert_eq!(run(&legends), "Left stick");
    }
}
