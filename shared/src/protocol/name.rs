//! Players' names, made safe to show and easy to tell apart.

use std::{convert::Infallible, fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// As a reader counts characters.
const MAX_CHARACTERS: usize = 16;
/// One such character can be any number of bytes, so those are bounded too.
const MAX_BYTES: usize = 128;
const JOINER: char = '\u{200D}';
const NON_JOINER: char = '\u{200C}';
const MAX_EXCERPT_CHARACTERS: usize = 40;
const MADE_UP: [&str; 16] = [
    "Acorn", "Bramble", "Clover", "Dewdrop", "Fern", "Hazel", "Juniper", "Lichen", "Minnow",
    "Nettle", "Pebble", "Robin", "Sorrel", "Thistle", "Willow", "Wren",
];
/// What a new player is offered. Bots take theirs from the list above, so the two never clash.
const READY_MADE: [&str; 16] = [
    "Alder", "Aspen", "Briar", "Brook", "Cedar", "Cricket", "Finch", "Heather", "Ivy", "Lark",
    "Linden", "Maple", "Moss", "Poppy", "Reed", "Rowan",
];

/// One short line of visible text. Every way of making one cleans it, decoding too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct PlayerName(String);

impl PlayerName {
    /// Whether a reader would take the two for the same.
    pub fn looks_like(&self, other: &Self) -> bool {
        self.likeness() == other.likeness()
    }

    /// A ready-made one.
    pub fn random() -> Self {
        Self(READY_MADE[fastrand::usize(..READY_MADE.len())].into())
    }

    /// This name, changed as little as it takes to look unlike all of `taken`.
    ///
    /// An empty name becomes a made-up one, which `choice` picks.
    pub fn made_unique<'a>(
        &self,
        taken: impl Iterator<Item = &'a PlayerName>,
        choice: usize,
    ) -> PlayerName {
        let taken: Vec<_> = taken.map(PlayerName::likeness).collect();
        let is_free = |name: &PlayerName| !taken.contains(&name.likeness());
        let made_up = |step: usize| PlayerName(MADE_UP[(choice + step) % MADE_UP.len()].into());
        let mut name = if self.likeness().is_empty() {
            (0..MADE_UP.len())
                .map(made_up)
                .find(is_free)
                .unwrap_or_else(|| made_up(0))
        } else {
            self.clone()
        };
        let stem = shortened(&name.0, MAX_CHARACTERS - 4, MAX_BYTES - 4);
        let mut number = 1;
        while !is_free(&name) {
            number += 1;
            name = PlayerName(format!("{stem} {number}"));
        }
        name
    }

    /// What is left when case, normal form and invisible marks are set aside.
    fn likeness(&self) -> String {
        self.0
            .nfkc()
            .filter(|&c| c != ' ' && !is_blank(c))
            .flat_map(char::to_lowercase)
            .collect()
    }
}

/// `text` as one line with nothing in it that could steer a terminal or reorder other text.
pub fn sanitize_line(text: &str) -> String {
    let words = text
        .split_whitespace()
        .map(|word| word.replace(is_invisible, ""));
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The start of `text`, made printable, for quoting in a message of one short line.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(MAX_EXCERPT_CHARACTERS).collect();
    let ellipsis = if start.len() < text.len() { "…" } else { "" };
    sanitize_line(&start) + ellipsis
}

/// Whether a character draws nothing by itself, though it may change how its neighbours are drawn.
pub(super) fn is_blank(c: char) -> bool {
    is_invisible(c) || matches!(c, JOINER | NON_JOINER | '\u{FE00}'..='\u{FE0F}')
}

/// Controls, direction overrides and blanks. The joiner and the non-joiner are not among them:
/// emoji need the one, and Persian is spelt with the other.
pub(crate) fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{180E}' | '\u{200B}'
            | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}'
            | '\u{2060}'..='\u{206F}' | '\u{2800}' | '\u{3164}' | '\u{FEFF}' | '\u{FFA0}'
            | '\u{E0000}'..='\u{E0FFF}')
}

fn shortened(text: &str, characters: usize, bytes: usize) -> String {
    let ends = text
        .grapheme_indices(true)
        .map(|(start, character)| start + character.len());
    let end = ends.take(characters).take_while(|&end| end <= bytes).last();
    text[..end.unwrap_or(0)].trim_end().to_owned()
}

/// Printable, in one normal form, and within both limits.
pub(super) fn tidied(text: &str, characters: usize, bytes: usize) -> String {
    shortened(
        &sanitize_line(text).nfc().collect::<String>(),
        characters,
        bytes,
    )
}

impl From<String> for PlayerName {
    fn from(text: String) -> Self {
        Self(tidied(&text, MAX_CHARACTERS, MAX_BYTES))
    }
}

impl FromStr for PlayerName {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::from(text.to_owned()))
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::codec;

    fn name(text: &str) -> PlayerName {
        codec::decode(&codec::encode(&text)).unwrap()
    }

    #[test]
    fn names_from_the_wire_are_cleaned() {
        for (sent, shown) in [
            ("Zoë", "Zoë"),
            ("李雷", "李雷"),
            ("👩‍🌾", "👩‍🌾"),
            ("علی\u{200C}رضا", "علی\u{200C}رضا"),
            (" a\r\nb ", "a b"),
            ("\x1b[31mred\u{202E}", "[31mred"),
            (&"e\u{301}".repeat(40), &"é".repeat(16)),
        ] {
            assert_eq!(name(sent).to_string(), shown);
        }
    }

    #[test]
    fn lookalikes_and_blanks_get_another_name() {
        let taken = [name("Zoë"), name("zoë 2"), name("Acorn")];
        for (wanted, given) in [
            ("Ана", "Ана"),
            ("ZOE\u{308}", "ZOË 3"),
            ("Z\u{200B}oë", "Zoë 3"),
            ("Z\u{200C}oë", "Z\u{200C}oë 3"),
            ("\u{200C}", "Bramble"),
            ("  ", "Bramble"),
            ("\u{200D}", "Bramble"),
        ] {
            assert_eq!(name(wanted).made_unique(taken.iter(), 0).to_string(), given);
        }
    }
}
