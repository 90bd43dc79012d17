//! The race: everyone hunts for themselves, and the first to reach their goal wins.

use korok_shared::{
    protocol::{Player, PlayerId, Scoreboard},
    rules::Rules,
};

use super::GameMode;

pub(super) struct RaceMode;

impl GameMode for RaceMode {
    fn would_win(&self, scoreboard: &Scoreboard, player: PlayerId, catches: usize) -> bool {
        let player = scoreboard.players.get(&player);
        player.is_some_and(|player| usize::from(scoreboard.koroks_needed(player)) <= catches)
    }

    fn is_time_up(&self, rules: &Rules, hunt_ticks: u64) -> bool {
        hunt_ticks >= rules.time_limit_ticks
    }

    fn final_standings(&self, scoreboard: &Scoreboard) -> Vec<(PlayerId, Player)> {
        let standings = scoreboard.standings().into_iter();
        standings
            .filter(|(_, player)| !player.watching)
            .map(|(id, player)| (id, player.clone()))
            .collect()
    }
}
