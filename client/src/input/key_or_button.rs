//! A keyboard key or a mouse button, its name in the settings file, and the event of pressing it.
//!
//! Keys are physical keys, known by their position, so that WASD is the same shape on any layout.

use std::{error::Error, fmt, str::FromStr};

use serde::{Deserialize, de::value::StrDeserializer};
use winit::{event::MouseButton, keyboard::KeyCode};

const BINDABLE_MOUSE_BUTTONS: [MouseButton; 5] = [
    MouseButton::Left,
    MouseButton::Right,
    MouseButton::Middle,
    MouseButton::Back,
    MouseButton::Forward,
];
/// The prefixes of key names that people leave out: `KeyW` is `W`, and `ArrowUp` is `Up`.
pub(super) const KEY_NAME_PREFIXES: [&str; 3] = ["Key", "Digit", "Arrow"];

/// Something that can be pressed, on the keyboard or the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyOrButton {
    Key(KeyCode),
    Mouse(MouseButton),
}

impl KeyOrButton {
    pub(crate) const ESCAPE: Self = Self::Key(KeyCode::Escape);
    /// This button belongs to the interface, except while the mouse turns the camera.
    pub(crate) const LEFT_BUTTON: Self = Self::Mouse(MouseButton::Left);
    pub(crate) const F11: Self = Self::Key(KeyCode::F11);

    /// Whether this is the main Enter key or the keypad's.
    pub(crate) fn is_enter(self) -> bool {
        matches!(self, Self::Key(KeyCode::Enter | KeyCode::NumpadEnter))
    }

    pub(crate) fn can_be_bound(self) -> bool {
        match self {
            Self::Key(_) => self != Self::ESCAPE,
            Self::Mouse(button) => BINDABLE_MOUSE_BUTTONS.contains(&button),
        }
    }

    /// Whether `text` is this one's name in any case, with or without its prefix.
    fn is_named(self, text: &str) -> bool {
        let name = self.to_string();
        name.eq_ignore_ascii_case(text)
            || KEY_NAME_PREFIXES
                .iter()
                .any(|prefix| name.eq_ignore_ascii_case(&format!("{prefix}{text}")))
    }
}

/// A key or a mouse button going down or coming up. A held key's repeats are not events.
#[derive(Clone, Copy)]
pub(crate) struct PressEvent<'a> {
    pub source: KeyOrButton,
    pub is_down: bool,
    /// The text that the key types on this keyboard layout, if any.
    pub text: Option<&'a str>,
}

/// Writes the name that is saved in the settings file.
impl fmt::Display for KeyOrButton {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(formatter, "{key:?}"),
            Self::Mouse(button) => write!(formatter, "Mouse{button:?}"),
        }
    }
}

/// Reads the name of anything that can be bound. Spaces, `-` and `_` are ignored.
impl FromStr for KeyOrButton {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.replace([' ', '-', '_'], "");
        let keys = all_key_codes().map(Self::Key);
        let buttons = BINDABLE_MOUSE_BUTTONS.map(Self::Mouse);
        keys.chain(buttons)
            .find(|candidate| candidate.can_be_bound() && candidate.is_named(&name))
            .ok_or_else(|| "name a key, such as W, Space, ShiftLeft or MouseRight".into())
    }
}

/// Every key that winit knows.
///
/// winit has no list of its keys. But when serde is asked for a variant that does not exist, it
/// passes the names of all the variants to the error type, and [`UnknownKeyError`] keeps them.
fn all_key_codes() -> impl Iterator<Item = KeyCode> {
    let error = deserialize_key_code("").err().unwrap_or_default();
    let names = error.valid_names.iter();
    names.filter_map(|name| deserialize_key_code(name).ok())
}

fn deserialize_key_code(name: &str) -> Result<KeyCode, UnknownKeyError> {
    KeyCode::deserialize(StrDeserializer::new(name))
}

#[derive(Debug, Default)]
struct UnknownKeyError {
    valid_names: &'static [&'static str],
}

impl serde::de::Error for UnknownKeyError {
    fn custom<T>(_message: T) -> Self {
        Self::default()
    }

    fn unknown_variant(_variant: &str, valid_names: &'static [&'static str]) -> Self {
        Self { valid_names }
    }
}

impl fmt::Display for UnknownKeyError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("no such key")
    }
}

impl Error for UnknownKeyError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_read_however_it_is_spelt() {
        for (text, expected) in [
            ("KeyW", KeyOrButton::Key(KeyCode::KeyW)),
            ("w", KeyOrButton::Key(KeyCode::KeyW)),
            ("shift left", KeyOrButton::Key(KeyCode::ShiftLeft)),
            ("mouse-right", KeyOrButton::Mouse(MouseButton::Right)),
        ] {
            assert_eq!(text.parse(), Ok(expected));
        }
    }

    #[test]
    fn an_unknown_or_reserved_key_is_refused() {
        for text in ["", "Escape", "Wobble"] {
            assert!(text.parse::<KeyOrButton>().is_err(), "{text}");
        }
    }
}
