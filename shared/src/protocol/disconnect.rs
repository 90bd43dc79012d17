//! The reasons for which a connection is closed.
//!
//! A reason travels as QUIC's closing code and text: a [`CloseCode`] for the program, and a
//! sentence for the player. That form never changes, so every release can read it.

use super::{GAME_VERSION, PROTOCOL_VERSION};

/// Why one end closes a connection. A client receives the sentence, not the variant.
///
/// A client itself gives only [`Self::Left`], and a server gives all the others.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence says what it is")]
pub enum DisconnectReason {
    #[error(
        "The server runs Korok Hunt {GAME_VERSION} (protocol {PROTOCOL_VERSION}) and your copy \
         speaks protocol {0}; update whichever is older."
    )]
    OtherProtocol(u32),
    #[error("Your copy grows different terrain from the server's; install the same release.")]
    OtherTerrain,
    #[error("The password is missing or wrong; ask the host for it, and join with that.")]
    WrongPassword,
    #[error("There have been too many wrong passwords from your address; wait a minute.")]
    TooManyGuesses,
    #[error("The server is full ({0} of {0} players); try again when someone has left.")]
    Full(u16),
    #[error("The server could not understand your game; install the same release as the host.")]
    Malformed,
    #[error("Your connection fell too far behind the game; check it and join again.")]
    TooSlow,
    #[error("Your game sent far more than a player can; join again with an unmodified one.")]
    TooFast,
    #[error("You joined again from somewhere else; carry on playing there.")]
    Replaced,
    #[error("The host removed you from the game; you can join it again in two minutes.")]
    Kicked,
    #[error("You are banned from this server; ask whoever runs it, or play on another.")]
    Banned,
    #[error("The host has ended the game; join again when it is back.")]
    Stopped,
    #[error("The player left.")]
    Left,
    #[error("There have been too many wrong passwords through the relay; wait a minute.")]
    TooManyRelayedGuesses,
}

impl DisconnectReason {
    /// The code that tells the client what it can do next.
    pub fn close_code(&self) -> CloseCode {
        match self {
            Self::WrongPassword => CloseCode::Password,
            Self::TooSlow | Self::TooManyRelayedGuesses => CloseCode::Reconnect,
            _ => CloseCode::None,
        }
    }

    /// The reason as it travels on a stream: the close code in one byte, and then the sentence.
    pub fn encode(&self) -> Vec<u8> {
        [&[self.close_code() as u8], self.to_string().as_bytes()].concat()
    }

    /// Whether a sentence from a server is one of those that say that the releases differ.
    pub(crate) fn describes_release_mismatch(sentence: &str) -> bool {
        sentence.starts_with("The server runs Korok Hunt ")
            || sentence == Self::OtherTerrain.to_string()
            || sentence == Self::Malformed.to_string()
    }
}

/// What a client can do about a [`DisconnectReason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CloseCode {
    /// The client can do nothing by itself.
    None = 1,
    /// The client should ask the player for a password.
    Password = 2,
    /// The client should connect again.
    Reconnect = 3,
}

impl CloseCode {
    /// Reads a code from the wire. A later release may send others, which count as [`Self::None`].
    pub(crate) fn from_wire(code: u64) -> Self {
        [Self::Password, Self::Reconnect]
            .into_iter()
            .find(|known| *known as u64 == code)
            .unwrap_or(Self::None)
    }
}

#[cfg(test)]
mod tests {
    use super::{DisconnectReason::*, *};

    #[test]
    fn a_mismatch_of_releases_is_recognised_by_its_sentence() {
        for (reason, is_mismatch) in [
            (OtherProtocol(7), true),
            (OtherTerrain, true),
            (Malformed, true),
            (Full(8), false),
            (Banned, false),
        ] {
            let sentence = reason.to_string();
            assert_eq!(
                DisconnectReason::describes_release_mismatch(&sentence),
                is_mismatch
            );
        }
    }
}
