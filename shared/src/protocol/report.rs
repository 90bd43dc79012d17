//! The summary of a finished race that the command line prints, as text or as JSON.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;

use super::{matches::RoundResult, phase::RaceOutcome};
use crate::rules::ModeKind;

/// One of the `races` in JSON output. Keys may be added, but never changed or removed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RaceReport {
    /// Only a race has one winner, so this is `None` in any other mode.
    winner: Option<String>,
    scores: BTreeMap<String, u8>,
    seconds: f64,
    timed_out: bool,
    mode: &'static str,
    winners: Vec<String>,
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
            mode: ModeKind::Race.as_str(),
            winners: winner.iter().cloned().collect(),
            winner,
            scores,
            seconds: (seconds * 100.0).round() / 100.0,
            timed_out,
        }
    }

    /// The same report for a round of any mode, which these players won.
    #[doc(hidden)]
    #[must_use]
    pub fn in_mode(self, mode: ModeKind, winners: Vec<String>) -> Self {
        Self {
            winner: winners.first().filter(|_| mode == ModeKind::Race).cloned(),
            mode: mode.as_str(),
            winners,
            ..self
        }
    }

    /// Reports a round of any mode.
    #[doc(hidden)]
    pub fn of_round(outcome: &RaceOutcome, result: &RoundResult) -> Self {
        let winners = outcome
            .standings
            .iter()
            .filter(|(id, _)| result.winners.contains(id));
        let names = winners.map(|(_, player)| player.name.to_string());
        Self::from(outcome).in_mode(result.sides.mode, names.collect())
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
        let winner = match &self.winners[..] {
            [] => "No one".into(),
            names => names.join(" and "),
        };
        if self.mode != ModeKind::Race.as_str() {
            write!(formatter, "In {}, ", self.mode)?;
        }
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
