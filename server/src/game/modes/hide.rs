//! Hide-and-seek: some players are the koroks, and whoever is caught joins the seekers.
//!
//! This file has the roles and the end of a round. `hide_and_seek` has what the players can do.

use korok_shared::{
    protocol::{
        Contest, PlayerId,
        matches::{HEAD_START_TICKS, Sides, Team},
    },
    rules::{ModeKind, Rules},
    time::TICKS_PER_SECOND,
};

use super::{GameMode, LOSERS_PLACE};
use crate::game::{Game, avatar::PlayerStep};

const SEEKING_TICKS: u64 = 165 * TICKS_PER_SECOND;
/// A round begins with a seeker for each so many players.
const PLAYERS_PER_SEEKER: usize = 5;
/// Lines of sight are tested from each seeker to each hider, so any more players than this seek.
const MAX_HIDERS: usize = 24;

pub(super) struct HideMode;

impl GameMode for HideMode {
    fn tune(&self, rules: &mut Rules, _start_hour: &mut f64) {
        rules.time_limit_ticks = HEAD_START_TICKS + SEEKING_TICKS;
        // The light holds until the end.
        rules.seconds_per_hour_of_day *= 2.0;
    }

    fn player_count(&self, _game: &Game, given: usize) -> usize {
        given.max(2)
    }

    /// Those who have gone longest without beginning as a seeker do so next.
    fn choose_sides(&self, game: &Game) -> Sides {
        let mut players: Vec<_> = game.avatars.iter().collect();
        players
            .sort_by_key(|(id, avatar)| (!game.scoreboard.is_present(**id), avatar.last_sought_at));
        let hiders = (players.len() - players.len().div_ceil(PLAYERS_PER_SEEKER)).min(MAX_HIDERS);
        let seekers = players.len() - hiders;
        let team = |index: usize| {
            if index < seekers {
                Team::SEEKERS
            } else {
                Team::HIDERS
            }
        };
        Sides {
            mode: ModeKind::Hide,
            members: players
                .iter()
                .enumerate()
                .map(|(index, (id, _))| (**id, team(index)))
                .collect(),
            counts: [0; 4],
            goal: hiders as u8,
        }
    }

    fn begin_hunt(&self, game: &mut Game) {
        game.begin_head_start();
    }

    fn tick(&self, game: &mut Game) {
        game.update_hide_and_seek();
    }

    fn apply_step(&self, game: &mut Game, step: &PlayerStep) {
        if game.contest().is_hider(step.player) {
            game.apply_hiders_step(step);
        } else {
            game.apply_seekers_step(step);
        }
    }

    fn is_over(&self, contest: Contest<'_>) -> bool {
        [Team::SEEKERS, Team::HIDERS]
            .into_iter()
            .any(|team| contest.members(team).next().is_none())
    }

    fn winning_team(&self, contest: Contest<'_>) -> Option<Team> {
        match contest.members(Team::HIDERS).next() {
            Some(_) => Some(Team::HIDERS),
            None => Some(Team::SEEKERS),
        }
    }

    /// Being caught is no way to win: of the seekers, only those who began as one can. If all of
    /// those have left, the rest do.
    fn place(&self, game: &Game, contest: Contest<'_>, id: PlayerId, _position: usize) -> usize {
        let first_seekers = &game.hide_and_seek.first_seekers;
        let have_all_left = || {
            first_seekers
                .iter()
                .all(|id| !game.avatars.contains_key(id))
        };
        let has_won = match self.winning_team(contest) {
            Some(Team::SEEKERS) => first_seekers.contains(&id) || have_all_left(),
            team => contest.sides.team_of(id) == team,
        };
        if has_won { 0 } else { LOSERS_PLACE }
    }
}
