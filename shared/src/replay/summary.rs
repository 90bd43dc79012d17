//! Tells what happened in a replay, in words and as JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Moment, MomentKind, Replay};
use crate::{protocol::sanitize_line, rules::ModeKind};

/// The output of `korok-server replay --json`. Keys may be added, but never changed or removed.
#[derive(Clone, Debug, Serialize)]
#[allow(
    missing_docs,
    reason = "the keys are those of a race, in the command line's manual"
)]
pub struct ReplaySummary {
    pub seed: String,
    pub mode: String,
    pub rules: String,
    pub winner: Option<String>,
    pub winners: Vec<String>,
    pub scores: BTreeMap<String, u8>,
    pub seconds: f64,
    pub timed_out: bool,
    /// Each catch and theft, in order.
    pub events: Vec<SummaryEvent>,
}

/// One catch or theft.
#[derive(Clone, Debug, Serialize)]
pub struct SummaryEvent {
    /// The time since the hunt began.
    pub seconds: f64,
    /// What happened, in words.
    pub text: String,
}

impl Replay {
    /// What happened. All of its text is safe to print.
    pub fn summary(&self) -> ReplaySummary {
        let header = &self.header;
        let winners = self.players.iter().filter(|player| player.has_won);
        let winners: Vec<_> = winners.map(|player| player.name().to_string()).collect();
        let scores = self
            .players
            .iter()
            .filter_map(|player| Some((player.name().to_string(), player.score?)));
        let events = self.highlights().map(|moment| SummaryEvent {
            seconds: moment.seconds(),
            text: self.describe(moment),
        });
        ReplaySummary {
            seed: self.seed().to_string(),
            mode: sanitize_line(&header.mode),
            rules: sanitize_line(&header.rules),
            winner: winners
                .first()
                .filter(|_| header.mode == ModeKind::Race.as_str())
                .cloned(),
            winners,
            scores: scores.collect(),
            seconds: (header.seconds * 100.0).round() / 100.0,
            timed_out: header.timed_out,
            events: events.collect(),
        }
    }

    /// The catches and the thefts, in order.
    pub fn highlights(&self) -> impl DoubleEndedIterator<Item = &Moment> {
        self.moments.iter().filter(|moment| {
            matches!(
                moment.kind,
                MomentKind::Catch { .. } | MomentKind::Found { .. }
            )
        })
    }

    /// The last theft or, if there was none, the last catch.
    pub fn best_moment(&self) -> Option<&Moment> {
        self.highlights()
            .rfind(|moment| moment.is_theft())
            .or_else(|| self.highlights().next_back())
    }

    /// Says what a highlight was.
    pub fn describe(&self, moment: &Moment) -> String {
        let name = |index: u16| {
            self.players
                .get(usize::from(index))
                .map(|player| player.name())
                .unwrap_or_default()
        };
        let player = name(moment.player);
        match moment.kind {
            MomentKind::Catch {
                victim: Some(victim),
                ..
            } => format!("{player} stole a korok from {}", name(victim)),
            MomentKind::Found {
                seeker: Some(seeker),
            } => format!("{} found {player}", name(seeker)),
            MomentKind::Found { seeker: None } => format!("{player} strayed"),
            _ => format!("{player} caught a korok"),
        }
    }
}

impl Moment {
    /// Whether a korok was stolen.
    pub fn is_theft(&self) -> bool {
        matches!(
            self.kind,
            MomentKind::Catch {
                victim: Some(_),
                ..
            }
        )
    }
}
