//! The race: everyone hunts for themselves, and the first to reach their goal wins.

use korok_shared::protocol::{
    Contest, PlayerId,
    matches::{Sides, Team},
};

use super::GameMode;
use crate::game::Game;

pub(super) struct RaceMode;

impl GameMode for RaceMode {
    fn choose_sides(&self, _game: &Game) -> Sides {
        Sides::default()
    }

    fn winning_team(&self, _contest: Contest<'_>) -> Option<Team> {
        None
    }

    /// No one wins a race in which nothing was caught.
    fn place(&self, _game: &Game, contest: Contest<'_>, id: PlayerId, position: usize) -> usize {
        let has_scored = contest
            .count_and_goal(id)
            .is_some_and(|(count, _)| count > 0);
        if has_scored {
            position
        } else {
            position.max(1)
        }
    }
}
