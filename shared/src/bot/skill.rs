//! How good a bot is. Even the best has a person's limits.

use std::str::FromStr;

/// The three levels of bot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BotSkill {
    /// Short-sighted and unhurried.
    Easy,
    /// Like someone who has played a few times.
    #[default]
    Normal,
    /// Sharp-eyed, and always running.
    Hard,
}

pub(super) struct Limits {
    /// The share of each kind's radius within which it can make a cue out.
    pub sight: f64,
    /// The shortest and longest time from first sight to setting off, in seconds.
    pub reaction: (f64, f64),
    /// In radians per second.
    pub turn_speed: f64,
    /// Its speed while it searches, as a share of a run.
    pub pace: f64,
    /// How long it watches a caught korok dance, in seconds.
    pub gloating: f64,
}

impl BotSkill {
    pub(super) fn limits(self) -> Limits {
        match self {
            Self::Easy => Limits {
                sight: 0.42,
                reaction: (1.2, 2.0),
                turn_speed: 2.0,
                pace: 0.48,
                gloating: 4.0,
            },
            Self::Normal => Limits {
                sight: 0.6,
                reaction: (0.8, 1.7),
                turn_speed: 2.8,
                pace: 0.62,
                gloating: 3.0,
            },
            Self::Hard => Limits {
                sight: 0.85,
                reaction: (0.5, 1.0),
                turn_speed: 4.0,
                pace: 1.0,
                gloating: 0.5,
            },
        }
    }
}

impl FromStr for BotSkill {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_lowercase().as_str() {
            "easy" => Ok(Self::Easy),
            "normal" => Ok(Self::Normal),
            "hard" => Ok(Self::Hard),
            _ => Err("choose easy, normal or hard"),
        }
    }
}

/// A way of playing that the rules should not reward. Balance is measured against these.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotExploit {
    /// Follows the leader instead of searching, and goes for whatever it sees on the way.
    ShadowsTheLeader,
    /// Ignores every cue.
    OnlyChases,
}
