//! A server that is left running, on the virtual clock.

use std::collections::VecDeque;

use korok_server::RaceHistory;
use korok_shared::protocol::{Command, RacePhase};
use korok_tests::{LinkConditions, TestClient, TestServer, bot_script, wait_until};

fn resident_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB"));
    kilobytes.unwrap().trim().parse::<f64>().unwrap() * 1024e-6
}

/// Before each race a stranger joins, and someone leaves or crashes. Returns the memory of the
/// whole process, clients and all, after each tenth of the races.
async fn run(races: u64) -> Vec<f64> {
    let data = tempfile::TempDir::new().unwrap();
    let rig = TestServer::start(1, |it| {
        (it.goal, it.is_fleeting, it.data) = (1, false, Some(data.path().into()));
        // The server must load and unload its own tiles, as a real one does.
        it.world = None;
    });
    let machines: Vec<_> = (0..3)
        .map(|_| rig.add_host(LinkConditions::PERFECT))
        .collect();
    let (mut players, mut readings) = (VecDeque::new(), Vec::new());
    for race in 0..races {
        while players.len() < 3 {
            let caller = rig.connect_options(&machines[race as usize % machines.len()]);
            players.push_back(
                rig.join(caller, bot_script(race + players.len() as u64))
                    .await
                    .unwrap(),
            );
        }
        players
            .iter()
            .for_each(|player| player.send_command(Command::Ready));
        wait_until("a race", 60.0, || players[2].scoreboard().phase.is_race()).await;
        wait_until("its end", 1e5, || {
            matches!(players[2].scoreboard().phase, RacePhase::Results(_))
        })
        .await;
        players
            .pop_front()
            .filter(|_| race % 4 == 0)
            .into_iter()
            .for_each(TestClient::crash);
        players
            .iter()
            .for_each(|player| player.session.lock().world().unload_far_from(&[]));
        readings.extend(
            (race + 1)
                .is_multiple_of(races / 10)
                .then(resident_megabytes),
        );
    }
    assert_eq!(
        RaceHistory::read(data.path()).unwrap().races.len() as u64,
        races
    );
    readings
}

#[tokio::test(start_paused = true)]
async fn every_race_of_a_long_evening_is_stored() {
    run(10).await;
}

/// `scripts/soak` gives it a process to itself.
#[tokio::test(start_paused = true)]
#[ignore = "soak"]
async fn memory_stays_flat_over_ten_thousand_races() {
    let readings = run(10_000).await;
    println!("Megabytes after each thousand races: {readings:.1?}");
    assert!(readings[9] < 1.1 * readings[1]);
}
