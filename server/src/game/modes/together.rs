//! Together: everyone shares one count, and must reach its goal before sunset.
//!
//! The goal follows the group, in the manner of a staircase procedure: it rises after a win and
//! falls after a loss, so that any group comes to win about half of its rounds, and narrowly.

use korok_shared::{
    protocol::{
        Contest, PlayerId,
        matches::{MatchEvent, Sides, Team},
    },
    rules::{ModeKind, RuleSet, Rules},
    time::TICKS_PER_SECOND,
};

use super::{GameMode, LOSERS_PLACE};
use crate::game::Game;

const ROUND_SECONDS: u64 = 180;
const START_HOUR: f64 = 15.0;
const SUNSET_HOUR: f64 = 18.0;
/// The goal is this many times that of a race, times the number of players to the power below.
const PARTY_GOAL_FACTOR: f64 = 1.78;
const CLASSIC_GOAL_FACTOR: f64 = 1.6;
const GOAL_EXPONENT: f64 = 0.8;
/// After a win, the goal rises by at least this share.
const MIN_RISE: f64 = 0.04;
const DIFFICULTY_RANGE: std::ops::Range<f64> = 0.3..2.0;

pub(super) struct TogetherMode;

impl GameMode for TogetherMode {
    fn tune(&self, rules: &mut Rules, start_hour: &mut f64) {
        *start_hour = START_HOUR;
        rules.time_limit_ticks = ROUND_SECONDS * TICKS_PER_SECOND;
        rules.seconds_per_hour_of_day = ROUND_SECONDS as f64 / (SUNSET_HOUR - START_HOUR);
    }

    fn player_count(&self, _game: &Game, given: usize) -> usize {
        given.max(2)
    }

    fn choose_sides(&self, game: &Game) -> Sides {
        Sides {
            mode: ModeKind::Together,
            members: game
                .avatars
                .keys()
                .map(|id| (*id, Team::EVERYONE))
                .collect(),
            counts: [0; 4],
            goal: goal_for(game, game.avatars.len()),
        }
    }

    /// The goal falls when someone leaves, but never so far that their leaving wins the round.
    fn tick(&self, game: &mut Game) {
        let sides = &game.match_state.sides;
        let players = game.contest().members(Team::EVERYONE).count();
        let goal = goal_for(game, players).max(sides.count(Team::EVERYONE).saturating_add(1));
        if goal < sides.goal {
            game.emit(MatchEvent::Sides(Sides {
                goal,
                ..sides.clone()
            }));
        }
        if game.rules.is_party() && players >= 2 {
            game.keep_a_puzzle_for_two();
        }
    }

    fn winning_team(&self, contest: Contest<'_>) -> Option<Team> {
        (contest.sides.count(Team::EVERYONE) >= contest.sides.goal).then_some(Team::EVERYONE)
    }

    fn place(&self, _game: &Game, contest: Contest<'_>, _id: PlayerId, _position: usize) -> usize {
        match self.winning_team(contest) {
            Some(_) => 0,
            None => LOSERS_PLACE,
        }
    }

    /// The next goal is half way to what the group's pace would have reached by sunset.
    fn end_round(&self, game: &mut Game, hunt_ticks: u64) {
        let sides = &game.match_state.sides;
        let share_caught = f64::from(sides.count(Team::EVERYONE)) / f64::from(sides.goal.max(1));
        let share_of_time = hunt_ticks.max(1) as f64 / game.rules.time_limit_ticks as f64;
        let mut change = (share_caught / share_of_time - 1.0) / 2.0;
        if share_caught >= 1.0 {
            change = change.max(MIN_RISE);
        }
        game.difficulty =
            (game.difficulty * (1.0 + change)).clamp(DIFFICULTY_RANGE.start, DIFFICULTY_RANGE.end);
    }
}

fn goal_for(game: &Game, players: usize) -> u8 {
    let factor = match game.rules.set {
        RuleSet::Party => PARTY_GOAL_FACTOR,
        _ => CLASSIC_GOAL_FACTOR,
    };
    let goal = f64::from(game.scoreboard.goal) * factor * (players as f64).powf(GOAL_EXPONENT);
    ((goal * game.difficulty).round() as u8).max(1)
}
