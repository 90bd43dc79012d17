//! Teams. Every mode but the race has them: everyone is on one in `together`, and in `hide` the
//! seekers and the hiders are two.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{protocol::ids::PlayerId, rules::ModeKind};

/// A team, which is named for the shape of its badge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Team {
    /// The badge is a circle.
    Suns,
    /// The badge is a triangle.
    Peaks,
    /// The badge is a diamond.
    Gems,
    /// The badge is a square.
    Towers,
}

impl Team {
    /// Every team. A game with fewer has the first ones.
    pub const ALL: [Self; 4] = [Self::Suns, Self::Peaks, Self::Gems, Self::Towers];
    /// The one team of `together`.
    pub const EVERYONE: Self = Self::Suns;
    /// The team in `hide` that seeks.
    pub const SEEKERS: Self = Self::Suns;
    /// The team in `hide` that hides.
    pub const HIDERS: Self = Self::Peaks;

    /// The index of the team's colour among the palette's player colours.
    pub fn colour(self) -> u8 {
        match self {
            Self::Suns => 6,
            Self::Peaks => 1,
            Self::Gems => 5,
            Self::Towers => 7,
        }
    }

    /// What the team is called in a mode.
    pub fn name(self, mode: ModeKind) -> &'static str {
        match (mode, self) {
            (ModeKind::Together, _) => "Everyone",
            (ModeKind::Hide, Self::SEEKERS) => "Seekers",
            (ModeKind::Hide, _) => "Hiders",
            (_, Self::Suns) => "Suns",
            (_, Self::Peaks) => "Peaks",
            (_, Self::Gems) => "Gems",
            (_, Self::Towers) => "Towers",
        }
    }
}

/// Who is on which team, and what each team has caught.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sides {
    /// The mode that the teams are for.
    pub mode: ModeKind,
    /// Each player's team. Someone who leaves in a round stays here, as their catches stay counted.
    pub members: BTreeMap<PlayerId, Team>,
    /// The count of each of [`Team::ALL`].
    pub counts: [u8; 4],
    /// The count that wins.
    pub goal: u8,
}

impl Sides {
    /// A player's team, if they have one.
    pub fn team_of(&self, id: PlayerId) -> Option<Team> {
        self.members.get(&id).copied()
    }

    /// A player's team, in the mode in which players wear their team's badge and colour.
    pub fn badge_of(&self, id: PlayerId) -> Option<Team> {
        self.team_of(id).filter(|_| self.mode == ModeKind::Teams)
    }

    /// What a team has caught.
    pub fn count(&self, team: Team) -> u8 {
        self.counts[team as usize]
    }

    /// The teams that have members.
    pub fn teams(&self) -> impl Iterator<Item = Team> {
        Team::ALL
            .into_iter()
            .filter(|team| self.members.values().any(|member| member == team))
    }

    /// Whether two ids are of one player, or of two on one team.
    pub fn are_allies(&self, one: PlayerId, other: PlayerId) -> bool {
        one == other
            || self
                .team_of(one)
                .is_some_and(|team| self.team_of(other) == Some(team))
    }

    pub(in crate::protocol) fn add_to_count(&mut self, member: PlayerId, change: i8) {
        if let Some(team) = self.team_of(member) {
            self.counts[team as usize] = self.count(team).saturating_add_signed(change);
        }
    }
}
