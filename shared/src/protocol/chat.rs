//! A line of chat. It is made harmless as it is read, whether from a keyboard or from the wire.

use std::{convert::Infallible, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::name::tidied;

const MAX_BYTES: usize = 600;

/// One line of printable text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct ChatMessage(String);

impl ChatMessage {
    /// As a reader counts them. The rest are cut off.
    pub const MAX_CHARACTERS: usize = 150;

    /// Whether there is nothing in it to read.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<String> for ChatMessage {
    fn from(text: String) -> Self {
        Self(tidied(&text, Self::MAX_CHARACTERS, MAX_BYTES))
    }
}

impl FromStr for ChatMessage {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::from(text.to_owned()))
    }
}

impl fmt::Display for ChatMessage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::codec;

    #[test]
    fn whatever_is_on_the_wire_is_read_as_one_short_harmless_line() {
        let read = |text: &str| {
            codec::decode::<ChatMessage>(&codec::encode(&text))
                .unwrap()
                .to_string()
        };
        assert_eq!(
            read(" hi\r\n\u{1b}[2J\u{202e}<b>\"李雷\"</b> "),
            "hi [2J<b>\"李雷\"</b>"
        );
        assert_eq!(
            read(&"e\u{301}".repeat(500)),
            "é".repeat(ChatMessage::MAX_CHARACTERS)
        );
    }
}
