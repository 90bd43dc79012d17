//! Counts what happens in a simulated race, for the statistics that the game is tuned by.

use std::collections::BTreeMap;

use korok_shared::protocol::{
    Event, HidingKind, PlayerId, RacePhase, Scoreboard,
    party::{Catch, KorokSource, PartyEvent, PuzzleKind},
};
use serde::Serialize;

use crate::game::Game;

/// An opponent within this distance counts as near.
const NEAR_RIVAL_METRES: f64 = 30.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct RaceStatistics {
    first_catch_seconds: Option<f64>,
    pub catches_by_kind: BTreeMap<&'static str, u32>,
    catches_after_hint: u32,
    lead_changes: u32,
    gusts_landed: u32,
    koroks_stolen: u32,
    near_rival_share: f64,
    first_at_match_point: Option<String>,
}

pub(super) struct RaceTally {
    statistics: RaceStatistics,
    /// The scoreboard as of the last event that was counted.
    scoreboard: Scoreboard,
    leader: Option<PlayerId>,
    position_samples: u32,
    samples_near_a_rival: u32,
}

impl RaceTally {
    pub(super) fn new(game: &Game) -> Self {
        let mut sources = HidingKind::ALL.map(KorokSource::Hidden).to_vec();
        if game.rules().is_party() {
            sources.extend(PuzzleKind::ALL.map(KorokSource::Puzzle));
            sources.push(KorokSource::Loose(PlayerId(0)));
        }
        Self {
            statistics: RaceStatistics {
                catches_by_kind: sources.iter().map(|source| (source.as_str(), 0)).collect(),
                ..RaceStatistics::default()
            },
            scoreboard: game.scoreboard().clone(),
            leader: None,
            position_samples: 0,
            samples_near_a_rival: 0,
        }
    }

    pub(super) fn add_event(&mut self, event: &Event) {
        self.scoreboard.apply(event);
        if let Some(catch) = event.as_catch() {
            self.add_catch(&catch);
        }
        if let Event::Party(PartyEvent::Shoved { .. }) = event {
            self.statistics.gusts_landed += 1;
        }
    }

    pub(super) fn sample_positions(&mut self, game: &Game) {
        if !matches!(game.scoreboard().phase, RacePhase::Hunt(_)) {
            return;
        }
        for (id, avatar) in game.avatars() {
            let mut others = game.avatars().iter().filter(|(other, _)| *other != id);
            let is_near = others.any(|(_, other)| {
                other.body.position.distance(avatar.body.position) < NEAR_RIVAL_METRES
            });
            self.position_samples += 1;
            self.samples_near_a_rival += u32::from(is_near);
        }
    }

    pub(super) fn finish(self) -> RaceStatistics {
        let share = f64::from(self.samples_near_a_rival) / f64::from(self.position_samples.max(1));
        RaceStatistics {
            near_rival_share: (share * 1000.0).round() / 1000.0,
            ..self.statistics
        }
    }

    fn add_catch(&mut self, catch: &Catch) {
        let Self {
            statistics,
            scoreboard,
            ..
        } = self;
        let seconds = scoreboard.hunt_seconds(catch.tick.seconds());
        statistics
            .first_catch_seconds
            .get_or_insert((seconds * 100.0).round() / 100.0);
        *statistics
            .catches_by_kind
            .entry(catch.source.as_str())
            .or_default() += 1;
        statistics.catches_after_hint += u32::from(catch.hinted);
        statistics.koroks_stolen += u32::from(catch.victim().is_some());

        // Drawing level does not take the lead, since a tie goes to whoever scored first.
        let Some(&(leader, player)) = scoreboard.standings().first() else {
            return;
        };
        statistics.lead_changes += u32::from(
            self.leader
                .replace(leader)
                .is_some_and(|last| last != leader),
        );
        if player.score > 0 && scoreboard.koroks_needed(player) <= 1 {
            statistics
                .first_at_match_point
                .get_or_insert_with(|| player.name.to_string());
        }
    }
}
