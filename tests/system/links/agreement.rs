//! A chaos test: players come and go and their links fail at random, and at the end of every race
//! all clients must still agree with the server.

use std::{collections::BTreeMap, ops::Range};

use korok::net::ConnectOptions;
use korok_shared::{
    bot::Bot,
    math::Rng,
    protocol::{Event, Player, RacePhase},
    rules::RuleSet,
};
use korok_tests::{
    LinkConditions, SimHost, TestClient, TestServer, bot_script, idle_script, sleep_seconds,
    wait_until,
};

const SOAK_RACES_PER_WORLD: u64 = 10;
const GOAL: u8 = 2;
const FLAKY_PLAYERS: usize = 4;

#[tokio::test(start_paused = true)]
async fn races_with_random_joins_leaves_and_faults_end_in_agreement() {
    check_worlds(0..3, 4).await;
}

#[tokio::test(start_paused = true)]
#[ignore = "soak"]
async fn the_first_five_hundred_races_end_in_agreement() {
    check_worlds(0..50, SOAK_RACES_PER_WORLD).await;
}

#[tokio::test(start_paused = true)]
#[ignore = "soak"]
async fn the_second_five_hundred_races_end_in_agreement() {
    check_worlds(50..100, SOAK_RACES_PER_WORLD).await;
}

/// Counts which show that a run really compared clients and really broke connections.
#[derive(Default)]
struct RunCounts {
    clients_compared: usize,
    reconnections: u32,
    thefts: usize,
}

async fn check_worlds(seeds: Range<u64>, races_per_world: u64) {
    let races = (seeds.end - seeds.start) * races_per_world;
    let mut coverage = RunCounts::default();
    for seed in seeds {
        check_world(seed, races_per_world, &mut coverage).await;
    }
    println!(
        "{races} races: {} clients agreed, after {} reconnections and {} thefts",
        coverage.clients_compared, coverage.reconnections, coverage.thefts
    );
    assert!(coverage.clients_compared as u64 > 2 * races);
    assert!(coverage.reconnections > 0 && coverage.thefts > 0);
}

async fn check_world(seed: u64, races: u64, coverage: &mut RunCounts) {
    let mut scenario = AgreementScenario::start(seed).await;
    let mut owners = BTreeMap::new();
    for race in 0..races {
        let label = format!("world {seed}, race {race}");
        for event in scenario.play_race().await {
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
        scenario.assert_agreement(&label).await;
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
    async fn start(seed: u64) -> Self {
        let server = TestServer::start(seed, |config| {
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
        let flaky_players = (0..FLAKY_PLAYERS)
            .map(|index| FlakyPlayer::new(&server, LinkConditions::PLAYABLE[index % 3]))
            .collect();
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
    async fn play_race(&mut self) -> Vec<Event> {
        let is_start = |event: &Event| matches!(event, Event::Gathered(_));
        let is_end = |event: &Event| matches!(event, Event::Phase(RacePhase::Results(_)));

        self.steady_client.take_events();
        let mut events = Vec::new();
        while !events.iter().any(is_end) {
            self.enter_race(events.iter().any(is_start));
            let player = &mut self.flaky_players[self.rng.below(FLAKY_PLAYERS)];
            player.act_at_random(&self.server, &mut self.rng).await;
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
    async fn assert_agreement(&self, label: &str) {
        for player in &self.flaky_players {
            player.host.set_offline(false);
        }
        // A newcomer is welcomed with the server's own scoreboard, so theirs is the reference.
        let (newcomer, _) = self
            .server
            .add_client(LinkConditions::PERFECT, idle_script())
            .await;
        wait_until(&format!("agreement in {label}"), 30.0, || {
            self.clients()
                .all(|client| client.scoreboard() == newcomer.scoreboard())
        })
        .await;

        let phase = newcomer.scoreboard().phase;
        let RacePhase::Results(outcome) = phase else {
            panic!("{label}: {phase:?}");
        };
        let has_reached_goal = |(_, player): &&(_, Player)| player.score >= GOAL;
        let at_goal: Vec<_> = outcome.standings.iter().filter(has_reached_goal).collect();
        assert_eq!(at_goal, Vec::from_iter(outcome.winner()), "{label}");
        for client in self.clients() {
            assert!(client.is_playing(), "{label}");
            assert_eq!(client.session.lock().correction_count(), 0, "{label}");
        }
    }
}

/// A player who keeps one identity while their client stops and starts and their link fails.
struct FlakyPlayer {
    host: SimHost,
    options: ConnectOptions,
    client: Option<TestClient>,
    /// How often this player's earlier clients reconnected.
    past_reconnections: u32,
}

impl FlakyPlayer {
    fn new(server: &TestServer, conditions: LinkConditions) -> Self {
        let host = server.add_host(conditions);
        Self {
            options: server.connect_options(&host),
            host,
            client: None,
            past_reconnections: 0,
        }
    }

    /// Half of the time this causes a fault, and otherwise it recovers from one.
    async fn act_at_random(&mut self, server: &TestServer, rng: &mut Rng) {
        match rng.below(12) {
            0 => self.leave(),
            1 => self.crash(),
            2 | 3 => self.host.set_offline(true),
            4 => self.host.change_address(),
            5 => {
                let conditions = LinkConditions::PLAYABLE[rng.below(3)];
                self.host.set_conditions(conditions);
            }
            _ => {
                self.host.set_offline(false);
                if self.client.is_none() {
                    let script = bot_script(rng.next_u64());
                    self.client = server.join(self.options.clone(), script).await.ok();
                }
            }
        }
    }

    fn leave(&mut self) {
        drop(self.take_client());
    }

    fn crash(&mut self) {
        if let Some(client) = self.take_client() {
            client.crash();
        }
    }

    fn take_client(&mut self) -> Option<TestClient> {
        let client = self.client.take()?;
        self.past_reconnections += client.session.net_stats().reconnections;
        Some(client)
    }
}
