//! Races between the server's bots, in a room on a virtual clock.

mod tally;

use korok_shared::{
    protocol::{Event, RacePhase, RaceReport},
    replay::Replay,
};
use serde::Serialize;

use crate::{
    config::Config,
    room::{AdminCommand, Room, RoomOutput},
};
use tally::{RaceStatistics, RaceTally};

/// Tiles are unloaded at one in this many of the room's requests, which is every ten seconds.
const UNLOAD_PERIOD: u32 = 20;

/// A race's result, and the statistics that the game is tuned by.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SimulatedRace {
    /// The winner, scores and duration, as for a race that was not simulated.
    #[serde(flatten)]
    pub report: RaceReport,
    #[serde(flatten)]
    statistics: RaceStatistics,
    /// The winner's position on the starting circle, counted from zero.
    winner_start: Option<u32>,
    /// The team that won, and the count that a team needed, in a mode that has teams.
    winning_team: Option<String>,
    team_goal: Option<u8>,
    /// The recording, if the options ask for one.
    #[doc(hidden)]
    #[serde(skip)]
    pub replay: Option<Box<Replay>>,
}

/// Runs one race after another. The same seed and options give the same races.
pub fn simulate(config: &Config) -> impl Iterator<Item = SimulatedRace> + use<> {
    let rng_seed = config.seed.as_ref().map_or(0, |seed| seed.number());
    let mut options = config.room_options(rng_seed);
    options.runs_unattended = true;
    let mut room = Room::new(options);
    std::iter::repeat_with(move || run_race(&mut room))
}

fn run_race(room: &mut Room) -> SimulatedRace {
    let mut tile_requests: u32 = 0;
    let mut replay = None;

    room.run_admin_command(AdminCommand::StartRace);
    let mut tally = RaceTally::new(room.game());
    loop {
        tally.sample_positions(room.game());
        for output in room.advance_to_next_update() {
            match output {
                // Tiles are generated on demand, since there is no real time to keep up with.
                RoomOutput::LoadTiles {
                    world, positions, ..
                } => {
                    tile_requests += 1;
                    if tile_requests.is_multiple_of(UNLOAD_PERIOD) {
                        world.unload_far_from(&positions);
                    }
                }
                RoomOutput::Event(Event::Phase(RacePhase::Results(outcome))) => {
                    let result = room.game().match_state().result.clone().unwrap_or_default();
                    let winning_team = result.winning_team;
                    return SimulatedRace {
                        report: RaceReport::of_round(&outcome, &result),
                        winning_team: winning_team
                            .map(|team| team.name(result.sides.mode).to_lowercase()),
                        team_goal: (!result.sides.members.is_empty()).then_some(result.sides.goal),
                        statistics: tally.finish(),
                        replay,
                        winner_start: result.winners.first().map(|id| id.0 - 1),
                    };
                }
                RoomOutput::SaveReplay(recorded) => replay = Some(recorded),
                RoomOutput::Event(event) => tally.add_event(&event),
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

        assert!(race.statistics.catches_by_kind.values().sum::<u32>() >= 4);
        assert_eq!(serde_json::to_value(&race).unwrap()["timed_out"], false);
        assert_eq!(simulate(&config).next().unwrap(), race);
    }
}
