//! The summary of a finished race that the command line prints, as text or as JSON.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;

use super::phase::RaceOutcome;

/// One of the `races` in JSON output. Keys may be added, but never changed or removed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RaceReport {
    winner: Option<String>,
    scores: BTreeMap<String, u8>,
    seconds: f64,
    timed_out: bool,
}

impl RaceReport {
    /// Creates a report from the stored parts of a race. The time is rounded to hundredths.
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

impl From<&RaceOutcome> for RaceReport {
    fn from(outcome: &RaceOutcome) -> Self {
        let winner = outcome.winner().map(|(_, player)| player.name.to_string());
        let scores = outcome
            .standings
            .iter()
            .map(|(_, player)| (player.name.to_string(), player.score))
            .collect();
        Self::new(winner, scores, outcome.seconds(), outcome.timed_out)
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
            .map(|(name, score)| format!("{name} {score}"))
            .collect();
        write!(
            formatter,
            "{winner} won {how} {:.0} s ({})",
            self.seconds,
            scores.join(", ")
        )
    }
}
