//! The mode of a game, and the tuning that both the server and its clients need.
//!
//! The server chooses the rules and sends them as an event, so a client predicts and draws by
//! whatever the server plays by.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::time::TICKS_PER_SECOND;

/// A game's mode and tuning. Start from [`Rules::CLASSIC`], and change what differs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// The game mode.
    #[doc(hidden)]
    pub mode: ModeKind,
    /// Whether the game has the party's gusts, puzzles and ways to move.
    pub set: RuleSet,
    /// How long everyone is held at the start. The numbers on screen count the last three seconds.
    pub countdown_ticks: u64,
    /// How long a hunt may last.
    pub time_limit_ticks: u64,
    /// How long an hour of the game's day lasts during a hunt.
    pub seconds_per_hour_of_day: f64,
    /// The speed of a run on gentle ground, in metres per second.
    pub run_speed: f64,
    /// The most koroks that a host can take off a player's goal, as a negative number.
    pub min_handicap: i8,
    /// The most koroks that a host can add to a player's goal.
    pub max_handicap: i8,
}

/// The sets of rules that a host chooses between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RuleSet {
    /// The classic race, with gusts, stealing, puzzles, wisps, the golden korok and more ways to move.
    #[default]
    Party,
    /// The race of the first release, in which players cannot touch each other.
    Classic,
}

impl RuleSet {
    /// Every set, with the default first.
    pub const ALL: &[Self] = &[Self::Party, Self::Classic];

    /// The set's name, with a capital letter.
    pub fn name(self) -> &'static str {
        match self {
            Self::Party => "Party",
            Self::Classic => "Classic",
        }
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name().to_lowercase())
    }
}

impl FromStr for RuleSet {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |set: &&Self| set.name().eq_ignore_ascii_case(text.trim());
        let set = Self::ALL.iter().find(is_named);
        set.copied().ok_or("choose party or classic")
    }
}

/// The game modes.
///
/// This is hidden from the public API so that it can be both exhaustive and free to grow. The
/// compiler then finds each `match` that a new mode needs, in the server and in the client.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ModeKind {
    /// Everyone hunts for themselves, and the first to reach their goal wins.
    #[default]
    Race,
    /// Two to four teams race, and each has one count.
    Teams,
    /// Everyone shares one count, and must reach its goal before sunset.
    Together,
    /// Some players are the koroks, and the rest seek them.
    Hide,
}

impl ModeKind {
    /// Every mode, with the default first.
    pub const ALL: [Self; 4] = [Self::Race, Self::Teams, Self::Together, Self::Hide];

    /// The mode's name on the command line and in JSON output.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Race => "race",
            Self::Teams => "teams",
            Self::Together => "together",
            Self::Hide => "hide",
        }
    }
}

impl fmt::Display for ModeKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

impl FromStr for ModeKind {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |mode: &Self| mode.as_str().eq_ignore_ascii_case(text.trim());
        Self::ALL
            .into_iter()
            .find(is_named)
            .ok_or("choose race, teams, together or hide")
    }
}

/// The difficulty of a bot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BotSkill {
    /// The bot is short-sighted and unhurried.
    Easy,
    /// The bot plays like someone who has played a few times.
    #[default]
    Normal,
    /// The bot is sharp-eyed, and always runs.
    Hard,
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

/// Why some [`Rules`] cannot be played by.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidRules(&'static str);

impl Rules {
    /// The rules of the first release. A session follows these until it is sent others.
    pub const CLASSIC: Self = Self {
        mode: ModeKind::Race,
        set: RuleSet::Classic,
        countdown_ticks: 3 * TICKS_PER_SECOND,
        time_limit_ticks: 8 * 60 * TICKS_PER_SECOND,
        // A race that starts at three in the afternoon reaches sunset in 150 seconds.
        seconds_per_hour_of_day: 50.0,
        run_speed: 10.0,
        min_handicap: -4,
        max_handicap: 5,
    };

    /// The rules that a server plays by unless it is told otherwise.
    pub const PARTY: Self = Self {
        set: RuleSet::Party,
        ..Self::CLASSIC
    };

    /// Whether these are [party rules](RuleSet::Party).
    pub fn is_party(&self) -> bool {
        self.set == RuleSet::Party
    }

    /// The handicaps that a host can give.
    pub const fn handicap_range(&self) -> RangeInclusive<i8> {
        self.min_handicap..=self.max_handicap
    }

    /// Checks that the numbers are within what a client can simulate and draw.
    pub fn validate(&self) -> Result<(), InvalidRules> {
        if !(1.0..=86_400.0).contains(&self.seconds_per_hour_of_day) {
            return Err(InvalidRules(
                "an hour of the day must last from 1 to 86,400 seconds",
            ));
        }
        if !(0.0..=40.0).contains(&self.run_speed) {
            return Err(InvalidRules(
                "the run speed must be from 0 to 40 metres per second",
            ));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Event;

    #[test]
    fn rules_that_would_break_prediction_or_the_sky_are_rejected() {
        let is_accepted = |rules| Event::Rules(rules).validated().is_ok();
        assert!(is_accepted(Rules::CLASSIC));
        for bad in [f64::NAN, f64::INFINITY, -1.0] {
            assert!(!is_accepted(Rules {
                run_speed: bad,
                ..Rules::CLASSIC
            }));
            assert!(!is_accepted(Rules {
                seconds_per_hour_of_day: bad,
                ..Rules::CLASSIC
            }));
        }
    }
}
