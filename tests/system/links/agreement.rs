//! A chaos test: players come and go and their links fail at random, and at the end of every race
//! all clients must still agree with the server.

use std::{collections::BTreeMap, ops::Range};

use korok_shared::{
    bot::Bot,
    math::Rng,
    player_key::PlayerKey,
    protocol::{
        Event, PlayerName, RaceOutcome, RacePhase,
        matches::{RoundResult, Team},
    },
    rules::{ModeKind, RuleSet},
};
use korok_tests::{
    LinkConditions, TestClient, TestServer, bot_script, idle_script, sleep_seconds, wait_until,
};

use super::flaky_player::FlakyPlayer;

const SOAK_RACES_PER_WORLD: u64 = 10;
const GOAL: u8 = 2;
const FLAKY_PLAYERS: usize = 4;

#[tokio::test(start_paused = true)]
async fn races_with_random_joins_leaves_and_faults_end_in_agreement() {
    check_worlds(ModeKind::Race, 0..3, 4).await;
}

#[tokio::test(start_paused = true)]
async fn rounds_of_the_other_modes_do_too_even_when_the_host_or_a_whole_side_leaves() {
    for mode in [ModeKind::Teams, ModeKind::Together, ModeKind::Hide] {
        check_worlds(mode, 2..3, 4).await;
    }
}

#[tokio::test(start_paused = true)]
#[ignore = "soak"]
async fn a_hundred_rounds_of_each_other_mode_end_in_agreement() {
    for mode in [ModeKind::Teams, ModeKind::Together, ModeKind::Hide] {
        check_worlds(mode, 0..10, SOAK_RACES_PER_WORLD).await;
    }
}

#[tokio::test(start_paused = true)]
#[ignore = "soak"]
async fn the_first_five_hundred_races_end_in_agreement() {
    check_worlds(ModeKind::Race, 0..50, SOAK_RACES_PER_WORLD).await;
}

#[tokio::test(start_paused = true)]
#[ignore = "soak"]
async fn the_second_five_hundred_races_end_in_agreement() {
    check_worlds(ModeKind::Race, 50..100, SOAK_RACES_PER_WORLD).await;
}

/// Counts which show that a run really compared clients and really broke connections.
#[derive(Default)]
struct RunCounts {
    clients_compared: usize,
    reconnections: u32,
    thefts: usize,
    /// The rounds that ended because a whole side had left.
    forfeits: usize,
}

async fn check_worlds(mode: ModeKind, seeds: Range<u64>, races_per_world: u64) {
    let races = (seeds.end - seeds.start) * races_per_world;
    let mut coverage = RunCounts::default();
    for seed in seeds {
        check_world(mode, seed, races_per_world, &mut coverage).await;
    }
    println!(
        "{races} races: {} clients agreed, after {} reconnections and {} thefts",
        coverage.clients_compared, coverage.reconnections, coverage.thefts
    );
    assert!(coverage.clients_compared as u64 > races);
    match mode {
        ModeKind::Race => assert!(coverage.thefts > 0 && coverage.reconnections > 0),
        ModeKind::Teams | ModeKind::Hide => assert!(coverage.forfeits > 0),
        ModeKind::Together => {}
    }
}

async fn check_world(mode: ModeKind, seed: u64, races: u64, coverage: &mut RunCounts) {
    let mut scenario = AgreementScenario::start(mode, seed).await;
    let mut owners = BTreeMap::new();
    for race in 0..races {
        let label = format!("{mode}, world {seed}, round {race}");
        let has_walkout = mode != ModeKind::Race && race % 2 == 0;
        for event in scenario.play_race(has_walkout).await {
            let Some(catch) = event.as_catch() else {
                continue;
            };
            // A korok changes hands only by being stolen from the player who has it.
            for korok in catch.koroks() {
                let last_owner = owners.insert(korok, catch.player);
                assert_eq!(last_owner, catch.victim(), "{label}: {korok:?}");
            }
            coverage.thefts += usize::from(catch.victim().is_some());
        }
        let (outcome, result) = scenario.assert_agreement(&label).await;
        let is_forfeit = assert_right_winners(&outcome, &result, &label);
        coverage.forfeits += usize::from(is_forfeit);
        coverage.clients_compared += scenario.clients().count();
    }
    for player in &mut scenario.flaky_players {
        player.leave();
        coverage.reconnections += player.past_reconnections;
    }
}

/// One server, with one client that never fails and several that do.
struct AgreementScenario {
    flaky_players: Vec<FlakyPlayer>,
    steady_client: TestClient,
    rng: Rng,
    server: TestServer,
}

impl AgreementScenario {
    async fn start(mode: ModeKind, seed: u64) -> Self {
        let host_key = PlayerKey::random();
        let server = TestServer::start(seed, |config| {
            config.mode = mode;
            config.host =
                (mode != ModeKind::Race).then(|| (host_key.clone(), PlayerName::default()));
            config.seed = Some(seed.into());
            config.goal = GOAL;
            config.rules = if seed.is_multiple_of(3) {
                RuleSet::Classic
            } else {
                RuleSet::Party
            };
            config.bots = (seed % 2) as u8;
        });
        let (steady_client, _) = server
            .add_client(LinkConditions::GOOD, bot_script(seed))
            .await;
        let count = if mode == ModeKind::Race {
            FLAKY_PLAYERS
        } else {
            FLAKY_PLAYERS - 1
        };
        let mut flaky_players: Vec<_> = (0..count)
            .map(|index| FlakyPlayer::new(&server, LinkConditions::PLAYABLE[index % 3]))
            .collect();
        flaky_players[0].options.key = host_key;
        Self {
            flaky_players,
            steady_client,
            rng: Rng::new(&[seed]),
            server,
        }
    }

    /// Returns every client that is running now.
    fn clients(&self) -> impl Iterator<Item = &TestClient> {
        self.flaky_players
            .iter()
            .filter_map(|player| player.client.as_ref())
            .chain([&self.steady_client])
    }

    /// Plays until the results are announced, and returns the events that the steady client saw.
    ///
    /// In a walkout everyone starts the round, and then all but the steady client leave for good.
    async fn play_race(&mut self, has_walkout: bool) -> Vec<Event> {
        if has_walkout {
            for player in &mut self.flaky_players {
                player.host.set_conditions(LinkConditions::GOOD);
                player.recover(&self.server, &mut self.rng).await;
            }
        }
        let is_start = |event: &Event| matches!(event, Event::Gathered(_));
        let is_end = |event: &Event| matches!(event, Event::Phase(RacePhase::Results(_)));

        self.steady_client.take_events();
        let mut events = Vec::new();
        while !events.iter().any(is_end) {
            self.enter_race(events.iter().any(is_start));
            if !has_walkout {
                let index = self.rng.below(self.flaky_players.len());
                self.flaky_players[index]
                    .act_at_random(&self.server, &mut self.rng)
                    .await;
            } else if events.iter().any(is_start) && self.rng.chance(0.1) {
                for player in &mut self.flaky_players {
                    player.leave();
                }
            }
            sleep_seconds(self.rng.range(0.1, 1.5)).await;
            events.extend(self.steady_client.take_events());
        }
        events
    }

    /// Has each client get ready for this race, or enter it late, but never start the next one.
    fn enter_race(&self, has_race_begun: bool) {
        for client in self.clients() {
            let session = client.session.lock();
            let is_for_this_race = !has_race_begun || session.scoreboard().phase.is_race();
            if is_for_this_race && let Some(command) = Bot::command(&session) {
                client.send_command(command);
            }
        }
    }

    /// Ends every outage, and checks that every client comes to hold the server's scoreboard.
    async fn assert_agreement(&self, label: &str) -> (RaceOutcome, RoundResult) {
        for player in &self.flaky_players {
            player.host.set_offline(false);
        }
        // A newcomer is welcomed with the server's own scoreboard, so theirs is the reference.
        let (newcomer, _) = self
            .server
            .add_client(LinkConditions::PERFECT, idle_script())
            .await;
        wait_until(&format!("agreement in {label}"), 30.0, || {
            self.clients().all(|client| {
                client.scoreboard() == newcomer.scoreboard()
                    && client.session.lock().match_state() == newcomer.session.lock().match_state()
            })
        })
        .await;

        let phase = newcomer.scoreboard().phase;
        let RacePhase::Results(outcome) = phase else {
            panic!("{label}: {phase:?}");
        };
        for client in self.clients() {
            assert!(client.is_playing(), "{label}");
            assert_eq!(client.session.lock().correction_count(), 0, "{label}");
        }
        let result = newcomer.session.lock().match_state().result.clone();
        (outcome, result.unwrap())
    }
}

/// Checks the winners against the counts, and returns whether they won because the rest had left.
fn assert_right_winners(outcome: &RaceOutcome, result: &RoundResult, label: &str) -> bool {
    let sides = &result.sides;
    let ids_where = |is_counted: &dyn Fn(Option<Team>, u8) -> bool| -> Vec<_> {
        let counted = outcome
            .standings
            .iter()
            .filter(|(id, player)| is_counted(sides.team_of(*id), player.score));
        counted.map(|(id, _)| *id).collect()
    };
    let has_reached_goal = |team: Team| sides.count(team) >= sides.goal;
    let is_forfeit = sides.mode != ModeKind::Race
        && !outcome.timed_out
        && !Team::ALL.into_iter().any(has_reached_goal);
    let hiders = ids_where(&|team, _| team == Some(Team::HIDERS));
    let expected = match sides.mode {
        ModeKind::Race => ids_where(&|_, score| score >= GOAL),
        ModeKind::Hide if hiders.is_empty() => {
            assert_eq!(result.winning_team, Some(Team::SEEKERS), "{label}");
            assert_ne!(result.winners, [], "{label}");
            return is_forfeit;
        }
        ModeKind::Hide => hiders,
        _ if is_forfeit => ids_where(&|_, _| true),
        _ => ids_where(&|team, _| team.is_some_and(has_reached_goal)),
    };
    assert_eq!(result.winners, expected, "{label}");
    is_forfeit
}
