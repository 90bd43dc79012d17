//! What a player can do, and which key or mouse button does it.
//!
//! Keys are known by their place on the keyboard, so that WASD is the same shape on any layout.

use std::{fmt, str::FromStr};

use serde::{Deserialize, de::value::StrDeserializer};
use winit::{event::MouseButton, keyboard::KeyCode};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Forward,
    Left,
    Back,
    Right,
    Jump,
    Dive,
    Interact,
    Shout,
    Mark,
    Chat,
    Ready,
    Fly,
    Follow,
    LookUp,
    LookLeft,
    LookDown,
    LookRight,
    Screenshot,
    ToggleStats,
}

/// In the order of [`Action`]: its key in the settings file, its words, and its usual key.
const ACTIONS: [(Action, &str, &str, KeyCode); 19] = [
    (Action::Forward, "forward", "Forward", KeyCode::KeyW),
    (Action::Left, "left", "Left", KeyCode::KeyA),
    (Action::Back, "back", "Back", KeyCode::KeyS),
    (Action::Right, "right", "Right", KeyCode::KeyD),
    (Action::Jump, "jump", "Jump, glide", KeyCode::Space),
    (Action::Dive, "dive", "Dive", KeyCode::ShiftLeft),
    (Action::Interact, "act", "Shake, lift", KeyCode::KeyE),
    (Action::Shout, "shout", "Shout", KeyCode::KeyQ),
    (Action::Mark, "mark", "Point", KeyCode::KeyG),
    (Action::Chat, "chat", "Chat", KeyCode::KeyT),
    (Action::Ready, "ready", "Ready, start", KeyCode::Enter),
    (Action::Fly, "fly", "Fly, land", KeyCode::KeyF),
    (Action::Follow, "follow", "Follow", KeyCode::Tab),
    (Action::LookUp, "look-up", "Look up", KeyCode::ArrowUp),
    (
        Action::LookLeft,
        "look-left",
        "Look left",
        KeyCode::ArrowLeft,
    ),
    (
        Action::LookDown,
        "look-down",
        "Look down",
        KeyCode::ArrowDown,
    ),
    (
        Action::LookRight,
        "look-right",
        "Look right",
        KeyCode::ArrowRight,
    ),
    (Action::Screenshot, "screenshot", "Screenshot", KeyCode::F12),
    (Action::ToggleStats, "figures", "Figures", KeyCode::F3),
];
/// The left button is the interface's own, as Escape is.
const BUTTONS: [MouseButton; 4] = [
    MouseButton::Right,
    MouseButton::Middle,
    MouseButton::Back,
    MouseButton::Forward,
];

impl Action {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        ACTIONS.iter().map(|row| row.0)
    }

    pub(crate) fn key(self) -> &'static str {
        ACTIONS[self as usize].1
    }

    pub(crate) fn label(self) -> &'static str {
        ACTIONS[self as usize].2
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyOrButton {
    Key(KeyCode),
    Mouse(MouseButton),
}

impl KeyOrButton {
    pub(crate) fn can_be_bound(self) -> bool {
        match self {
            Self::Key(key) => key != KeyCode::Escape,
            Self::Mouse(button) => BUTTONS.contains(&button),
        }
    }
}

impl fmt::Display for KeyOrButton {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(formatter, "{key:?}"),
            Self::Mouse(button) => write!(formatter, "Mouse{button:?}"),
        }
    }
}

impl FromStr for KeyOrButton {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let key_named = |name| KeyCode::deserialize(StrDeserializer::<KeyNames>::new(name));
        let names = key_named("").err().unwrap_or_default().0;
        let keys = names
            .iter()
            .filter_map(|name| key_named(name).ok().map(Self::Key));
        let typed = text.replace([' ', '-', '_'], "");
        let is_typed = |trigger: &Self| {
            ["", "Key", "Digit", "Arrow"].iter().any(|it| {
                trigger
                    .to_string()
                    .eq_ignore_ascii_case(&format!("{it}{typed}"))
            })
        };
        let found = keys
            .chain(BUTTONS.map(Self::Mouse))
            .filter(|it| it.can_be_bound())
            .find(is_typed);
        found.ok_or("name a key, such as W, Space, ShiftLeft or MouseRight".into())
    }
}

/// winit lists its keys nowhere, but serde is given the list when it is asked for one that is not.
#[derive(Debug, Default)]
struct KeyNames(&'static [&'static str]);

impl serde::de::Error for KeyNames {
    fn custom<T>(_: T) -> Self {
        Self::default()
    }

    fn unknown_variant(_: &str, names: &'static [&'static str]) -> Self {
        Self(names)
    }
}

impl fmt::Display for KeyNames {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("no such key")
    }
}

impl std::error::Error for KeyNames {}

/// Every action has one trigger, and no two have the same.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bindings([KeyOrButton; ACTIONS.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(ACTIONS.map(|row| KeyOrButton::Key(row.3)))
    }
}

impl Bindings {
    pub(crate) fn trigger(&self, action: Action) -> KeyOrButton {
        self.0[action as usize]
    }

    /// The twin of a key, such as the other Shift, does the same unless it has a use of its own.
    pub(crate) fn action(&self, trigger: KeyOrButton) -> Option<Action> {
        let bound = |trigger| Action::all().find(|&action| self.trigger(action) == trigger);
        bound(trigger).or_else(|| match trigger {
            KeyOrButton::Key(KeyCode::NumpadEnter) => bound(KeyOrButton::Key(KeyCode::Enter)),
            KeyOrButton::Key(KeyCode::ShiftRight) => bound(KeyOrButton::Key(KeyCode::ShiftLeft)),
            _ => None,
        })
    }

    /// An action that had this trigger gets the one that is freed.
    pub(crate) fn bind(&mut self, action: Action, trigger: KeyOrButton) {
        match self.0.iter().position(|bound| *bound == trigger) {
            Some(other) => self.0.swap(action as usize, other),
            None => self.0[action as usize] = trigger,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_read_however_it_is_spelt() {
        let (w, shift) = (
            KeyOrButton::Key(KeyCode::KeyW),
            KeyOrButton::Key(KeyCode::ShiftLeft),
        );
        let right = KeyOrButton::Mouse(MouseButton::Right);
        for (text, trigger) in [
            ("KeyW", w),
            ("w", w),
            ("shift left", shift),
            ("mouse-right", right),
        ] {
            assert_eq!(text.parse(), Ok(trigger));
        }
        assert!(
            ["", "Escape", "Wobble"]
                .iter()
                .all(|text| text.parse::<KeyOrButton>().is_err())
        );
    }

    #[test]
    fn taking_another_actions_key_swaps_the_two() {
        assert!(
            Action::all()
                .enumerate()
                .all(|(index, action)| action as usize == index)
        );
        let mut bindings = Bindings::default();
        bindings.bind(Action::Jump, KeyOrButton::Key(KeyCode::KeyE));
        assert_eq!(
            bindings.action(KeyOrButton::Key(KeyCode::KeyE)),
            Some(Action::Jump)
        );
        assert_eq!(
            bindings.action(KeyOrButton::Key(KeyCode::Space)),
            Some(Action::Interact)
        );
    }
}
