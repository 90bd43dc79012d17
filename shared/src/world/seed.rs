//! World seeds. A seed is any number, or any text, which is hashed to a number.

use std::{convert::Infallible, fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::{hash::sha256, text::is_invisible};

/// Longer text is displayed as its number instead.
const MAX_LABEL_BYTES: usize = 64;

/// The value that a world is generated from. Typing its displayed text gives the same world again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Seed {
    /// The text that is displayed, saved and sent.
    label: String,
    number: u64,
}

impl Seed {
    /// Picks a new seed that is short enough to read out to a friend.
    pub fn random() -> Self {
        Self::from(fastrand::u64(..1_000_000))
    }

    /// The seed as a key for [`Rng`](crate::math::Rng).
    pub fn number(&self) -> u64 {
        self.number
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self {
            label: number.to_string(),
            number,
        }
    }
}

impl From<String> for Seed {
    fn from(text: String) -> Self {
        // A seed that is copied from a web page may come with no-break spaces.
        let label: String = text.trim().replace('\u{A0}', " ").nfc().collect();
        if let Ok(number) = label.parse::<u64>() {
            return Self::from(number);
        }
        let number = hash_text(&label);
        // Text that is unfit to show or send goes by its number, which names the same world.
        if label.len() > MAX_LABEL_BYTES || label.contains(is_invisible) {
            return Self::from(number);
        }
        Self { label, number }
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.label
    }
}

impl FromStr for Seed {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::from(text.to_owned()))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.label)
    }
}

/// The first eight bytes of the text's SHA-256, as a big-endian number.
fn hash_text(text: &str) -> u64 {
    let mut bytes = [0; 8];
    bytes.copy_from_slice(&sha256(text.as_bytes())[..8]);
    u64::from_be_bytes(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seed(text: &str) -> Seed {
        text.parse().unwrap()
    }

    #[test]
    fn spellings_of_one_seed_agree() {
        for (one, other) in [(" 42\n", "42"), ("+042", "42"), ("Zoe\u{308}", "Zoë")] {
            assert_eq!(seed(one), seed(other));
        }
        assert_ne!(seed("-42").number(), seed("42").number());
    }

    #[test]
    fn the_displayed_text_of_a_seed_gives_the_same_world() {
        for text in ["-7", "1e99", "misty hills", &"9".repeat(500), "a\x1b[2Jb"] {
            let shown = seed(text).to_string();
            assert!(shown.len() <= MAX_LABEL_BYTES && !shown.contains('\x1b'));
            assert_eq!(seed(&shown).number(), seed(text).number());
        }
    }
}
