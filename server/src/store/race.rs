//! A finished race, as it is stored. The names of the fields are those of the spill file's JSON.

use std::time::SystemTime;

use korok_shared::rules::ModeKind;
use serde::{Deserialize, Serialize};

use crate::room::RaceResult;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FinishedRace {
    /// The time at which the race ended, in seconds since 1970.
    pub(super) ended_at: i64,
    pub(super) seed: String,
    /// The number of koroks that it took to win.
    pub(super) goal: u8,
    /// How long the race lasted.
    pub(super) seconds: f64,
    pub(super) timed_out: bool,
    /// A file from before there were modes has none.
    #[serde(default)]
    pub(super) mode: ModeKind,
    /// The result of each player, best first.
    pub(super) scores: Vec<PlayerResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PlayerResult {
    /// The player's public id on this server. The server's own bots have none.
    pub player: Option<String>,
    pub name: String,
    pub score: u8,
    pub won: bool,
}

impl FinishedRace {
    /// Records a race that has just ended.
    pub(crate) fn new(result: &RaceResult) -> Self {
        let outcome = &result.outcome;
        let scores = outcome.standings.iter().map(|(id, player)| PlayerResult {
            player: result.public_ids.get(id).cloned(),
            name: player.name.to_string(),
            score: player.score,
            won: result.round.winners.contains(id),
        });
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self {
            ended_at: since_1970.as_secs() as i64,
            seed: result.seed.to_string(),
            goal: result.goal,
            seconds: outcome.seconds(),
            timed_out: outcome.timed_out,
            mode: result.round.sides.mode,
            scores: scores.collect(),
        }
    }
}
