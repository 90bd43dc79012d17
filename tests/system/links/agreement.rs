//! Whole races, with people coming and going and their links failing, must end in agreement.

use std::collections::BTreeSet;

use korok::net::ConnectOptions;
use korok_shared::{
    bot::Bot,
    math::Rng,
    protocol::{Event, RacePhase},
};
use korok_tests::{
    LinkConditions, SimHost, TestClient, TestServer, bot_script, idle_script, sleep_seconds,
    wait_until,
};

const RACES_PER_WORLD: u64 = 10;

struct Person {
    machine: SimHost,
    caller: ConnectOptions,
    player: Option<TestClient>,
    /// By the players that they have been before this one.
    reconnections: u32,
}

impl Person {
    fn stop(&mut self) -> Option<TestClient> {
        self.player
            .take()
            .inspect(|player| self.reconnections += player.session.net_stats().reconnections)
    }

    async fn meddle(&mut self, rig: &TestServer, dice: &mut Rng) {
        match dice.below(12) {
            0 => drop(self.stop()),
            1 => self.stop().into_iter().for_each(TestClient::crash),
            2 | 3 => self.machine.set_offline(true),
            4 => self.machine.change_address(),
            5 => self
                .machine
                .set_conditions(LinkConditions::ALL[dice.below(3)]),
            _ => {
                self.machine.set_offline(false);
                if self.player.is_none() {
                    self.player = rig
                        .join(self.caller.clone(), bot_script(dice.next_u64()))
                        .await
                        .ok();
                }
            }
        }
    }
}

/// Returns how many clients were compared, and how often they had reconnected.
async fn races_in(world: u64, races: u64) -> (usize, u32) {
    let rig = TestServer::start(world, |config| {
        (config.seed, config.goal, config.bots) = (Some(world.into()), 2, (world % 2) as u8);
    });
    let mut dice = Rng::new(&[world]);
    let (steady, _) = rig
        .add_client(LinkConditions::GOOD, bot_script(world))
        .await;
    let mut people: Vec<_> = (0..4)
        .map(|index| rig.add_host(LinkConditions::ALL[index % 3]))
        .map(|machine| Person {
            caller: rig.connect_options(&machine),
            machine,
            player: None,
            reconnections: 0,
        })
        .collect();
    let (mut compared, mut caught) = (0, BTreeSet::new());
    for race in 0..races {
        steady.take_events();
        let mut events = Vec::new();
        while !events
            .iter()
            .any(|event| matches!(event, Event::Phase(RacePhase::Results(_))))
        {
            for player in people
                .iter()
                .filter_map(|it| it.player.as_ref())
                .chain([&steady])
            {
                let has_begun = events
                    .iter()
                    .any(|event| matches!(event, Event::Gathered(_)));
                let session = player.session.lock();
                let is_late = has_begun && session.scoreboard().phase.is_race();
                Bot::command(&session)
                    .filter(|_| !has_begun || is_late)
                    .into_iter()
                    .for_each(|it| player.send_command(it));
            }
            people[dice.below(4)].meddle(&rig, &mut dice).await;
            sleep_seconds(dice.range(0.1, 1.5)).await;
            events.extend(steady.take_events());
        }
        for event in events {
            let Event::Caught { korok, .. } = event else {
                continue;
            };
            assert!(
                caught.insert(korok),
                "world {world}, race {race}: {korok:?} scored twice"
            );
        }

        // What a newcomer is welcomed with is the server's own board.
        people
            .iter()
            .for_each(|person| person.machine.set_offline(false));
        let players = || {
            people
                .iter()
                .filter_map(|it| it.player.as_ref())
                .chain([&steady])
        };
        let (newcomer, _) = rig.add_client(LinkConditions::PERFECT, idle_script()).await;
        let what = format!("agreement in world {world}, race {race}");
        wait_until(&what, 30.0, || {
            players().all(|player| player.scoreboard() == newcomer.scoreboard())
        })
        .await;
        assert!(
            matches!(newcomer.scoreboard().phase, RacePhase::Results(_)),
            "{what}"
        );
        assert!(
            players().all(|it| it.is_playing() && it.session.lock().correction_count() == 0),
            "{what}"
        );
        compared += players().count();
    }
    people.iter_mut().for_each(|person| drop(person.stop()));
    (
        compared,
        people.iter().map(|person| person.reconnections).sum(),
    )
}

async fn agree_in(worlds: std::ops::Range<u64>, races_each: u64) {
    let (races, mut compared, mut reconnections) = ((worlds.end - worlds.start) * races_each, 0, 0);
    for world in worlds {
        let counts = races_in(world, races_each).await;
        (compared, reconnections) = (compared + counts.0, reconnections + counts.1);
    }
    println!("{races} races: {compared} clients agreed, after {reconnections} reconnections");
    assert!(compared as u64 > 2 * races && reconnections > 0);
}

#[tokio::test(start_paused = true)]
async fn races_with_random_joins_leaves_and_faults_end_in_agreement() {
    agree_in(0..2, 5).await;
}

#[tokio::test(start_paused = true)]
#[ignore = "soak"]
async fn the_first_five_hundred_races_end_in_agreement() {
    agree_in(0..50, RACES_PER_WORLD).await;
}

#[tokio::test(start_paused = true)]
#[ignore = "soak"]
async fn the_second_five_hundred_races_end_in_agreement() {
    agree_in(50..100, RACES_PER_WORLD).await;
}
