//! Races between the server's bots, with no sockets and no waiting.

use std::collections::BTreeMap;

use korok_shared::{
    protocol::{Event, HidingKind, RacePhase, RaceReport},
    time::TICKS_PER_SECOND,
};
use serde::Serialize;

use crate::{Config, arena::Arena};

/// A race's result, and the figures that the game is tuned by.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SimulatedRace {
    /// What any race reports.
    #[serde(flatten)]
    pub report: RaceReport,
    first_catch_seconds: Option<f64>,
    catches_by_kind: BTreeMap<&'static str, u32>,
    catches_after_hint: u32,
    /// Which place on the starting circle the winner had, from zero.
    winner_start: Option<u32>,
}

/// Runs one race after another. The same seed and options give the same races.
pub fn simulate(config: &Config) -> impl Iterator<Item = SimulatedRace> + use<> {
    let mut arena = Arena::new(config, config.seed.as_ref().map_or(0, |seed| seed.number()));
    std::iter::repeat_with(move || race(&mut arena))
}

fn race(arena: &mut Arena) -> SimulatedRace {
    let mut first_catch_seconds = None;
    let mut catches_by_kind = BTreeMap::from(HidingKind::ALL.map(|kind| (kind.as_str(), 0)));
    let mut catches_after_hint = 0;
    let mut began = 0.0;
    arena.game.begin_race();
    loop {
        arena.tick();
        if arena.game.now().0.is_multiple_of(10 * TICKS_PER_SECOND) {
            arena.game.world().unload_far_from(&arena.game.places());
        }
        for event in arena.take_events() {
            match event {
                Event::Phase(RacePhase::Hunt(since)) => began = since.seconds(),
                Event::Caught {
                    tick, kind, hinted, ..
                } => {
                    first_catch_seconds
                        .get_or_insert(((tick.seconds() - began) * 100.0).round() / 100.0);
                    *catches_by_kind.entry(kind.as_str()).or_default() += 1;
                    catches_after_hint += u32::from(hinted);
                }
                Event::Phase(RacePhase::Results(outcome)) => {
                    let report = RaceReport::from(&outcome);
                    let winner_start = outcome.winner().map(|(id, _)| id.0 - 1);
                    return SimulatedRace {
                        report,
                        first_catch_seconds,
                        catches_by_kind,
                        catches_after_hint,
                        winner_start,
                    };
                }
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bots_finish_a_race_and_the_same_seed_gives_the_same_one() {
        let config = Config {
            seed: Some(7.into()),
            bots: 3,
            ..Config::default()
        };
        let race = simulate(&config).next().unwrap();

        assert!(race.catches_by_kind.values().sum::<u32>() >= 5);
        assert_eq!(serde_json::to_value(&race).unwrap()["timed_out"], false);
        assert_eq!(simulate(&config).next().unwrap(), race);
    }
}
