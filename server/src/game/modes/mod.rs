//! The game modes. Each is one file, which owns its scoring and decides when a round ends.

mod race;

use korok_shared::{
    protocol::{Player, PlayerId, Scoreboard},
    rules::{ModeKind, Rules},
};

pub(super) trait GameMode: Send {
    /// Whether that many more catches by a player would end the round in their favour.
    fn would_win(&self, scoreboard: &Scoreboard, player: PlayerId, catches: usize) -> bool;

    /// Whether the round ends without a winning catch, after the hunt has lasted so long.
    fn is_time_up(&self, rules: &Rules, hunt_ticks: u64) -> bool;

    /// Those who took part in a round that has ended, best first.
    fn final_standings(&self, scoreboard: &Scoreboard) -> Vec<(PlayerId, Player)>;
}

pub(super) fn create(kind: ModeKind) -> Box<dyn GameMode> {
    match kind {
        ModeKind::Race => Box::new(race::RaceMode),
    }
}
