//! A finished race, as it is stored.

use std::time::SystemTime;

use korok_shared::protocol::{PlayerId, RaceOutcome};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FinishedRace {
    /// In seconds since 1970.
    pub(super) ended_at: i64,
    pub(super) seed: String,
    pub(super) goal: u8,
    pub(super) seconds: f64,
    pub(super) timed_out: bool,
    /// Best first.
    pub(super) scores: Vec<Score>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Score {
    /// Who they are to this server, unless they are one of its own bots.
    pub player: Option<String>,
    pub name: String,
    pub score: u8,
    pub won: bool,
}

impl FinishedRace {
    /// A race that has just ended. `public_id` tells who each player is, unless they are a bot.
    pub(crate) fn new(
        seed: String,
        goal: u8,
        outcome: &RaceOutcome,
        public_id: impl Fn(PlayerId) -> Option<String>,
    ) -> Self {
        let winner = outcome.winner().map(|(id, _)| *id);
        let scores = outcome.standings.iter().map(|(id, player)| Score {
            player: public_id(*id),
            name: player.name.to_string(),
            score: player.score,
            won: winner == Some(*id),
        });
        Self {
            ended_at: SystemTime::UNIX_EPOCH
                .elapsed()
                .unwrap_or_default()
                .as_secs() as i64,
            seed,
            goal,
            seconds: outcome.seconds(),
            timed_out: outcome.timed_out,
            scores: scores.collect(),
        }
    }
}
