//! Players' names, which are made safe to show and easy to tell apart.

use std::{collections::HashSet, convert::Infallible, fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::text::{LengthLimit, has_no_glyph, sanitize_and_truncate, truncate};

const MAX_LENGTH: LengthLimit = LengthLimit {
    graphemes: 16,
    bytes: 128,
};
/// The room that a space and a number take at the end of a name, at least.
const MIN_SUFFIX_LENGTH: usize = 4;

/// The names that a server gives to bots, and to players who send a blank name.
const FALLBACK_NAMES: [&str; 16] = [
    "Acorn", "Bramble", "Clover", "Dewdrop", "Fern", "Hazel", "Juniper", "Lichen", "Minnow",
    "Nettle", "Pebble", "Robin", "Sorrel", "Thistle", "Willow", "Wren",
];
/// The names that a new player is offered. They are a separate list, so that no bot has one.
const SUGGESTED_NAMES: [&str; 16] = [
    "Alder", "Aspen", "Briar", "Brook", "Cedar", "Cricket", "Finch", "Heather", "Ivy", "Lark",
    "Linden", "Maple", "Moss", "Poppy", "Reed", "Rowan",
];

/// One short line of visible text. Every way of making a name sanitises it, including decoding.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct PlayerName(String);

impl PlayerName {
    /// Picks a name to suggest to a new player.
    pub fn random() -> Self {
        Self(SUGGESTED_NAMES[fastrand::usize(..SUGGESTED_NAMES.len())].into())
    }

    /// Whether a reader would take the two names for the same.
    pub fn looks_like(&self, other: &Self) -> bool {
        self.comparison_key() == other.comparison_key()
    }

    /// Returns this name, with a number after it if it looks like one of `taken`.
    ///
    /// A blank name is replaced by the first free name of a fixed list, from `fallback_index` on.
    pub fn made_unique<'a>(
        &self,
        taken: impl Iterator<Item = &'a PlayerName>,
        fallback_index: usize,
    ) -> PlayerName {
        let taken_keys: HashSet<_> = taken.map(Self::comparison_key).collect();
        let is_free = |name: &Self| !taken_keys.contains(&name.comparison_key());

        let mut name = if self.comparison_key().is_empty() {
            (0..FALLBACK_NAMES.len())
                .map(|offset| Self::fallback(fallback_index + offset))
                .find(is_free)
                .unwrap_or_else(|| Self::fallback(fallback_index))
        } else {
            self.clone()
        };

        let stem = name.clone();
        let mut number = 1;
        while !is_free(&name) {
            number += 1;
            name = stem.numbered(number);
        }
        name
    }

    fn numbered(&self, number: u32) -> Self {
        let suffix = format!(" {number}");
        let suffix_length = suffix.len().max(MIN_SUFFIX_LENGTH);
        let limit = LengthLimit {
            graphemes: MAX_LENGTH.graphemes - suffix_length,
            bytes: MAX_LENGTH.bytes - suffix_length,
        };
        Self(truncate(&self.0, limit) + &suffix)
    }

    fn fallback(index: usize) -> Self {
        Self(FALLBACK_NAMES[index % FALLBACK_NAMES.len()].into())
    }

    /// The name in lower case and Unicode's NFKC form, without spaces or invisible marks.
    fn comparison_key(&self) -> String {
        self.0
            .nfkc()
            .filter(|&character| character != ' ' && !has_no_glyph(character))
            .flat_map(char::to_lowercase)
            .collect()
    }
}

impl From<String> for PlayerName {
    fn from(text: String) -> Self {
        Self(sanitize_and_truncate(&text, MAX_LENGTH))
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

    fn decode_name(text: &str) -> PlayerName {
        codec::decode(&codec::encode(&text)).unwrap()
    }

    #[test]
    fn a_name_with_a_number_of_four_digits_still_fits() {
        let name = decode_name("Abcdefghijklmnop").numbered(1000).to_string();
        assert_eq!(decode_name(&name).to_string(), "Abcdefghijk 1000");
    }

    #[test]
    fn names_from_the_wire_are_sanitised() {
        for (sent, shown) in [
            ("Zoë", "Zoë"),
            ("李雷", "李雷"),
            ("👩‍🌾", "👩‍🌾"),
            ("علی\u{200C}رضا", "علی\u{200C}رضا"),
            (" a\r\nb ", "a b"),
            ("\x1b[31mred\u{202E}", "[31mred"),
            (&"e\u{301}".repeat(40), &"é".repeat(16)),
        ] {
            assert_eq!(decode_name(sent).to_string(), shown);
        }
    }

    #[test]
    fn lookalikes_and_blanks_get_another_name() {
        let taken = [
            decode_name("Zoë"),
            decode_name("zoë 2"),
            decode_name("Acorn"),
        ];
        for (wanted, given) in [
            ("Ана", "Ана"),
            ("ZOE\u{308}", "ZOË 3"),
            ("Z\u{200B}oë", "Zoë 3"),
            ("Z\u{200C}oë", "Z\u{200C}oë 3"),
            ("\u{200C}", "Bramble"),
            ("  ", "Bramble"),
            ("\u{200D}", "Bramble"),
        ] {
            assert_eq!(
                decode_name(wanted).made_unique(taken.iter(), 0).to_string(),
                given
            );
        }
    }
}
