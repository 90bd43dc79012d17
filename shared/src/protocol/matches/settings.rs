//! What the lobby can choose.

use serde::{Deserialize, Serialize};

use super::sides::Team;
use crate::{
    climate::Season,
    rules::{BotSkill, ModeKind, RuleSet},
};

/// What the next round is played by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchSettings {
    /// The game mode.
    pub mode: ModeKind,
    /// Party or classic rules.
    pub rules: RuleSet,
    /// The koroks that win a race. Other modes scale their goals by it.
    pub goal: u8,
    /// The season of every world. With none, each has that of its seed.
    pub season: Option<Season>,
    /// The number of rounds in a cup, or zero for no cup.
    pub cup_rounds: u8,
    /// The number of bots. A mode adds more if it has gaps to fill.
    pub bots: u8,
    /// How good those bots are.
    pub skill: BotSkill,
    /// The number of teams, in the mode that lets players choose one.
    pub teams: u8,
}

/// One of the [`MatchSettings`], with a value for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is the field of the same name")]
pub enum Setting {
    Mode(ModeKind),
    Rules(RuleSet),
    Goal(u8),
    Season(Option<Season>),
    CupRounds(u8),
    Bots(u8),
    Skill(BotSkill),
    Teams(u8),
}

impl Default for MatchSettings {
    fn default() -> Self {
        Self {
            mode: ModeKind::Race,
            rules: RuleSet::Classic,
            goal: 5,
            season: None,
            cup_rounds: 0,
            bots: 0,
            skill: BotSkill::Normal,
            teams: 2,
        }
    }
}

impl MatchSettings {
    /// The highest goal that a lobby can choose.
    pub const MAX_GOAL: u8 = 20;
    /// The most bots that a lobby can choose.
    pub const MAX_BOTS: u8 = 15;
    /// The most rounds in a cup.
    pub const MAX_CUP_ROUNDS: u8 = 12;

    /// These settings, with one of them changed.
    #[must_use]
    pub fn with(mut self, setting: Setting) -> Self {
        match setting {
            Setting::Mode(mode) => self.mode = mode,
            Setting::Rules(rules) => self.rules = rules,
            Setting::Goal(goal) => self.goal = goal,
            Setting::Season(season) => self.season = season,
            Setting::CupRounds(rounds) => self.cup_rounds = rounds,
            Setting::Bots(bots) => self.bots = bots,
            Setting::Skill(skill) => self.skill = skill,
            Setting::Teams(teams) => self.teams = teams,
        }
        self
    }

    /// The changes that would turn `other` into these settings.
    pub fn changes_from(self, other: Self) -> impl Iterator<Item = Setting> {
        let all = [
            Setting::Mode(self.mode),
            Setting::Rules(self.rules),
            Setting::Goal(self.goal),
            Setting::Season(self.season),
            Setting::CupRounds(self.cup_rounds),
            Setting::Bots(self.bots),
            Setting::Skill(self.skill),
            Setting::Teams(self.teams),
        ];
        all.into_iter()
            .filter(move |setting| other.with(*setting) != other)
    }
}

impl Setting {
    /// Whether a player may choose this value.
    pub fn is_in_range(self) -> bool {
        match self {
            Self::Goal(goal) => (1..=MatchSettings::MAX_GOAL).contains(&goal),
            Self::CupRounds(rounds) => rounds <= MatchSettings::MAX_CUP_ROUNDS,
            Self::Bots(bots) => bots <= MatchSettings::MAX_BOTS,
            Self::Teams(teams) => (2..=Team::ALL.len()).contains(&teams.into()),
            Self::Mode(_) | Self::Rules(_) | Self::Season(_) | Self::Skill(_) => true,
        }
    }
}
