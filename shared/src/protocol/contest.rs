//! Says how a round stands for a player, whether they play alone or for a team.

use super::{
    ids::PlayerId,
    matches::{HEAD_START_TICKS, Sides, Team, arena_metres},
    phase::RacePhase,
    scoreboard::Scoreboard,
};
use crate::{rules::ModeKind, time::Tick};

/// The scoreboard and the teams, read together.
#[derive(Clone, Copy)]
pub struct Contest<'a> {
    /// The players and their own scores.
    pub scoreboard: &'a Scoreboard,
    /// The teams and their counts.
    pub sides: &'a Sides,
}

impl Contest<'_> {
    /// What a player's team has caught, or they themselves if they have none, and what would win.
    pub fn count_and_goal(self, id: PlayerId) -> Option<(u8, u8)> {
        if let Some(team) = self.sides.team_of(id) {
            return Some((self.sides.count(team), self.sides.goal));
        }
        let player = self.scoreboard.players.get(&id)?;
        Some((player.score, self.scoreboard.goal_of(player)))
    }

    /// The number of catches that a player or their team still needs.
    pub fn needed(self, id: PlayerId) -> Option<u8> {
        let (count, goal) = self.count_and_goal(id)?;
        Some(goal.saturating_sub(count))
    }

    /// Whether one player needs fewer catches than another. It is false unless both are known.
    pub fn is_ahead(self, id: PlayerId, other: PlayerId) -> bool {
        matches!((self.needed(id), self.needed(other)), (Some(one), Some(other)) if one < other)
    }

    /// The fewest catches that anyone in the round needs.
    pub fn fewest_needed(self) -> Option<u8> {
        let players = self.scoreboard.players.iter();
        let racers = players.filter(|(_, player)| !player.watching);
        racers.filter_map(|(id, _)| self.needed(*id)).min()
    }

    /// Whether anyone in the round is ahead of a player.
    pub fn trails(self, id: PlayerId) -> bool {
        self.needed(id) > self.fewest_needed()
    }

    /// Whether a player or their team has made a catch, and needs just one more.
    pub fn is_at_match_point(self, id: PlayerId) -> bool {
        self.count_and_goal(id)
            .is_some_and(|(count, goal)| count > 0 && goal.saturating_sub(count) == 1)
    }

    /// The players of a team who are still on the server.
    pub fn members(self, team: Team) -> impl Iterator<Item = PlayerId> {
        let ids = self.scoreboard.players.keys().copied();
        ids.filter(move |id| self.sides.team_of(*id) == Some(team))
    }

    /// Whether a round of hide-and-seek is under way.
    pub fn is_hide_and_seek(self) -> bool {
        self.sides.mode == ModeKind::Hide && self.scoreboard.phase.is_race()
    }

    /// Whether a player is hiding in a round that is under way.
    pub fn is_hider(self, id: PlayerId) -> bool {
        self.is_hide_and_seek() && self.sides.team_of(id) == Some(Team::HIDERS)
    }

    /// Whether a player is seeking in a round that is under way.
    pub fn is_seeker(self, id: PlayerId) -> bool {
        self.is_hide_and_seek() && self.sides.team_of(id) == Some(Team::SEEKERS)
    }

    /// When the seekers are let go, if hiders have been.
    pub fn seeking_begins(self) -> Option<Tick> {
        match self.scoreboard.phase {
            RacePhase::Hunt(start) if self.is_hide_and_seek() => Some(start + HEAD_START_TICKS),
            _ => None,
        }
    }

    /// How far from the start hiders may go.
    pub fn arena_metres(self) -> f64 {
        arena_metres(self.sides.goal)
    }
}
