//! Chat messages, which are sanitised as they are read, whether from a keyboard or from the wire.

use std::{convert::Infallible, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::text::{LengthLimit, sanitize_and_truncate};

const MAX_LENGTH: LengthLimit = LengthLimit {
    graphemes: ChatMessage::MAX_CHARACTERS,
    bytes: 600,
};

/// One line of sanitised text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct ChatMessage(String);

impl ChatMessage {
    /// The most characters in a message, as a reader counts them. Any more are cut off.
    pub const MAX_CHARACTERS: usize = 150;

    /// Whether the message has no text.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<String> for ChatMessage {
    fn from(text: String) -> Self {
        Self(sanitize_and_truncate(&text, MAX_LENGTH))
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

    fn decode_chat(text: &str) -> String {
        let message: ChatMessage = codec::decode(&codec::encode(&text)).unwrap();
        message.to_string()
    }

    #[test]
    fn chat_from_the_wire_is_sanitised_and_truncated() {
        assert_eq!(
            decode_chat(" hi\r\n\u{1b}[2J\u{202e}<b>\"李雷\"</b> "),
            "hi [2J<b>\"李雷\"</b>"
        );
        assert_eq!(
            decode_chat(&"e\u{301}".repeat(500)),
            "\u{E9}".repeat(ChatMessage::MAX_CHARACTERS)
        );
    }
}
