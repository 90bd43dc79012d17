//! Teams: two to four of them race, each with one count.

use std::{cmp::Reverse, collections::BTreeMap};

use korok_shared::{
    protocol::{
        Contest, PlayerId, PlayerRole,
        matches::{Sides, Team},
    },
    rules::ModeKind,
};

use super::{GameMode, LOSERS_PLACE};
use crate::game::Game;

/// A team's goal grows with its size to this power, since teammates compete for the same koroks.
const GOAL_EXPONENT: f64 = 0.8;

pub(super) struct TeamsMode;

impl GameMode for TeamsMode {
    /// Every team is made as large as the one that the most people have picked.
    fn player_count(&self, game: &Game, given: usize) -> usize {
        let teams = teams_in_play(game);
        let picks = picks(game);
        let most_picks = teams.iter().map(|team| size_of(*team, &picks)).max();
        given
            .div_ceil(teams.len())
            .max(most_picks.unwrap_or(0))
            .max(1)
            * teams.len()
    }

    /// Those who have not picked go to the smallest team, people before bots.
    fn choose_sides(&self, game: &Game) -> Sides {
        let teams = teams_in_play(game);
        let mut members = picks(game);
        let mut players: Vec<_> = game.scoreboard.players.iter().collect();
        players.sort_by_key(|(_, player)| player.role == PlayerRole::Rival);
        let mut sizes: Vec<_> = teams.iter().map(|team| size_of(*team, &members)).collect();
        for (&id, _) in players {
            members.entry(id).or_insert_with(|| {
                let smallest = (0..teams.len())
                    .min_by_key(|&index| sizes[index])
                    .unwrap_or(0);
                sizes[smallest] += 1;
                teams[smallest]
            });
        }
        let size = members.len().div_ceil(teams.len()).max(1) as f64;
        Sides {
            mode: ModeKind::Teams,
            members,
            counts: [0; 4],
            goal: (f64::from(game.scoreboard.goal) * size.powf(GOAL_EXPONENT)).round() as u8,
        }
    }

    /// The last team that has anyone left wins.
    fn is_over(&self, contest: Contest<'_>) -> bool {
        ranked_teams(contest).len() < 2
    }

    fn winning_team(&self, contest: Contest<'_>) -> Option<Team> {
        let ranked = ranked_teams(contest);
        let has_won = |team: &Team| ranked.len() == 1 || contest.sides.count(*team) > 0;
        ranked.first().copied().filter(has_won)
    }

    fn place(&self, _game: &Game, contest: Contest<'_>, id: PlayerId, _position: usize) -> usize {
        let team = contest.sides.team_of(id);
        if team.is_some() && team == self.winning_team(contest) {
            return 0;
        }
        let rank = ranked_teams(contest)
            .into_iter()
            .position(|other| Some(other) == team);
        LOSERS_PLACE + rank.unwrap_or(0).saturating_sub(1)
    }
}

fn teams_in_play(game: &Game) -> &'static [Team] {
    &Team::ALL[..usize::from(game.match_state.settings.teams).clamp(2, Team::ALL.len())]
}

fn picks(game: &Game) -> BTreeMap<PlayerId, Team> {
    let picks = game
        .avatars
        .iter()
        .filter_map(|(id, avatar)| Some((*id, avatar.picked_team?)));
    picks
        .filter(|(_, team)| teams_in_play(game).contains(team))
        .collect()
}

fn size_of(team: Team, members: &BTreeMap<PlayerId, Team>) -> usize {
    members.values().filter(|member| **member == team).count()
}

/// The teams that have anyone left, best first. A tie goes to the team that got there first.
fn ranked_teams(contest: Contest<'_>) -> Vec<Team> {
    let last_catch = |team: Team| {
        let members = contest.members(team);
        members
            .map(|id| contest.scoreboard.players[&id].scored_at)
            .max()
    };
    let mut teams = Team::ALL.to_vec();
    teams.retain(|team| contest.members(*team).next().is_some());
    teams.sort_by_cached_key(|team| (Reverse(contest.sides.count(*team)), last_catch(*team)));
    teams
}
