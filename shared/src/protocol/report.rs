//! A finished race, as the command line prints it.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;

use super::RaceOutcome;

/// One of the `races` in JSON output. Keys may be added, but never changed or removed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RaceReport {
    winner: Option<String>,
    scores: BTreeMap<String, u8>,
    seconds: f64,
    timed_out: bool,
}

impl From<&RaceOutcome> for RaceReport {
    fn from(outcome: &RaceOutcome) -> Self {
        let scores = outcome
            .standings
            .iter()
            .map(|(_, it)| (it.name.to_string(), it.score));
        let winner = outcome.winner().map(|(_, player)| player.name.to_string());
        Self::new(
            winner,
            scores.collect(),
            outcome.seconds(),
            outcome.timed_out,
        )
    }
}

impl RaceReport {
    /// From its parts, as they were stored.
    pub fn new(
        winner: Option<String>,
        scores: BTreeMap<String, u8>,
        seconds: f64,
        timed_out: bool,
    ) -> Self {
        Self {
            winner,
            scores,
            seconds: (seconds * 100.0).round() / 100.0,
            timed_out,
        }
    }
}

impl fmt::Display for RaceReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let winner = self.winner.as_deref().unwrap_or("No one");
        let how = if self.timed_out {
            "when time ran out at"
        } else {
            "in"
        };
        let scores: Vec<_> = self
            .scores
            .iter()
            .map(|(name, n)| format!("{name} {n}"))
            .collect();
        write!(
            formatter,
            "{winner} won {how} {:.0} s ({})",
            self.seconds,
            scores.join(", ")
        )
    }
}
