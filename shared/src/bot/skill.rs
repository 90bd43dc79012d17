//! The tuning of each of a bot's difficulty levels. Even the hardest has a person's limits.

use crate::rules::BotSkill;

/// The numbers that make up a difficulty level.
pub(super) struct SkillProfile {
    /// The share of a cue's range within which the bot can make it out.
    pub sight_range_share: f64,
    /// The shortest time from first sight to setting off.
    pub min_reaction_seconds: f64,
    /// The longest time from first sight to setting off.
    pub max_reaction_seconds: f64,
    /// The fastest that the bot turns, in radians per second.
    pub turn_speed: f64,
    /// The bot's speed while it searches, as a share of a run.
    pub search_pace: f64,
    /// How long the bot stands and watches a caught korok dance.
    pub celebration_seconds: f64,
    /// The bot's speed on its way to a beacon, as a share of a run. It surfs only at a full run.
    pub beacon_pace: f64,
    /// The chance that the bot goes for an opponent who is worth a gust.
    pub aggression: f64,
    /// The chance that the bot jumps over a gust that it sees coming.
    pub dodge_chance: f64,
    /// Whether the bot leaves people alone: it neither gusts them nor takes their loose koroks.
    pub is_kind: bool,
}

impl BotSkill {
    pub(super) fn profile(self) -> SkillProfile {
        match self {
            Self::Easy => SkillProfile {
                sight_range_share: 0.42,
                min_reaction_seconds: 1.2,
                max_reaction_seconds: 2.0,
                turn_speed: 2.0,
                search_pace: 0.48,
                celebration_seconds: 4.0,
                beacon_pace: 0.62,
                aggression: 0.3,
                dodge_chance: 0.0,
                is_kind: true,
            },
            Self::Normal => SkillProfile {
                sight_range_share: 0.6,
                min_reaction_seconds: 0.8,
                max_reaction_seconds: 1.7,
                turn_speed: 2.8,
                search_pace: 0.62,
                celebration_seconds: 3.0,
                beacon_pace: 1.0,
                aggression: 0.9,
                dodge_chance: 0.25,
                is_kind: false,
            },
            Self::Hard => SkillProfile {
                sight_range_share: 0.85,
                min_reaction_seconds: 0.5,
                max_reaction_seconds: 1.0,
                turn_speed: 4.0,
                search_pace: 1.0,
                celebration_seconds: 0.5,
                beacon_pace: 1.0,
                aggression: 1.0,
                dodge_chance: 0.5,
                is_kind: false,
            },
        }
    }
}

/// A way of playing that the rules should not reward. Balance is measured against these.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotExploit {
    /// The bot follows the leader instead of searching, and goes for whatever it sees on the way.
    ShadowsTheLeader,
    /// The bot ignores every cue, and only chases koroks in the open.
    OnlyChases,
}
