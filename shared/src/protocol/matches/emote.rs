//! Emotes: a few fixed things to say, for players who cannot easily type.

use serde::{Deserialize, Serialize};

/// One thing to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "`text` has the words of each")]
pub enum Emote {
    Hello,
    OverHere,
    Help,
    WellDone,
    Laugh,
    OhNo,
    Thanks,
    Again,
}

impl Emote {
    /// Every emote, in the order in which they are offered.
    pub const ALL: [Self; 8] = [
        Self::Hello,
        Self::OverHere,
        Self::Help,
        Self::WellDone,
        Self::Laugh,
        Self::OhNo,
        Self::Thanks,
        Self::Again,
    ];

    /// The words that everyone is shown.
    pub fn text(self) -> &'static str {
        match self {
            Self::Hello => "Hello!",
            Self::OverHere => "Over here!",
            Self::Help => "Help me!",
            Self::WellDone => "Well done!",
            Self::Laugh => "Ha ha!",
            Self::OhNo => "Oh no!",
            Self::Thanks => "Thanks!",
            Self::Again => "Again!",
        }
    }
}
