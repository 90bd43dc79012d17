//! The game modes. Each is one file, which chooses its teams and its goal, and says who has won.
//!
//! A mode holds no state of its own: it reads and changes the [`Game`] that it is given.

mod hide;
mod race;
mod teams;
mod together;

use korok_shared::{
    protocol::{
        Contest, PlayerId,
        matches::{Sides, Team},
    },
    rules::{ModeKind, Rules},
};

use super::{Game, avatar::PlayerStep};

/// The place, counted from zero, that a side which lost is given in a cup.
const LOSERS_PLACE: usize = 2;

pub(super) trait GameMode {
    /// Changes whatever differs from a race in the rules, and in the hour at which a round starts.
    fn tune(&self, _rules: &mut Rules, _start_hour: &mut f64) {}

    /// The number of players that a round needs, given so many. Bots make up the difference.
    fn player_count(&self, _game: &Game, given: usize) -> usize {
        given
    }

    /// The teams and the goal of the next round.
    fn choose_sides(&self, game: &Game) -> Sides;

    /// Acts as the countdown ends.
    fn begin_hunt(&self, _game: &mut Game) {}

    /// Acts in each tick of the hunt, after the players have moved.
    fn tick(&self, _game: &mut Game) {}

    /// Acts on one step of a player who is in the round.
    fn apply_step(&self, _game: &mut Game, _step: &PlayerStep) {}

    /// Whether the round has ended, though no korok won it and its time is not up.
    fn is_over(&self, _contest: Contest<'_>) -> bool {
        false
    }

    /// The team that has won a round that has ended.
    fn winning_team(&self, contest: Contest<'_>) -> Option<Team>;

    /// A player's place in a round that has ended, given their position on its scoreboard. Both
    /// count from zero, and those in place zero have won.
    fn place(&self, game: &Game, contest: Contest<'_>, id: PlayerId, position: usize) -> usize;

    /// Acts once the result of a round has been announced.
    fn end_round(&self, _game: &mut Game, _hunt_ticks: u64) {}
}

pub(super) fn of(kind: ModeKind) -> &'static dyn GameMode {
    match kind {
        ModeKind::Race => &race::RaceMode,
        ModeKind::Teams => &teams::TeamsMode,
        ModeKind::Together => &together::TogetherMode,
        ModeKind::Hide => &hide::HideMode,
    }
}
