//! A server that is left running, on the virtual clock.

use std::collections::VecDeque;

use korok_server::History;
use korok_shared::protocol::{Command, Phase};
use korok_tests::{Conditions, Player, Rig, bot, until};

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
    let rig = Rig::start(1, |it| {
        (it.goal, it.is_fleeting, it.data) = (1, false, Some(data.path().into()));
        // The server must load and unload its own tiles, as a real one does.
        it.world = None;
    });
    let machines: Vec<_> = (0..3).map(|_| rig.machine(Conditions::PERFECT)).collect();
    let (mut players, mut readings) = (VecDeque::new(), Vec::new());
    for race in 0..races {
        while players.len() < 3 {
            let caller = rig.caller(&machines[race as usize % machines.len()]);
            players.push_back(
                rig.join(caller, bot(race + players.len() as u64))
                    .await
                    .unwrap(),
            );
        }
        players.iter().for_each(|player| player.ask(Command::Ready));
        until("a race", 60.0, || players[2].board().phase.is_race()).await;
        until("its end", 1e5, || {
            matches!(players[2].board().phase, Phase::Results(_))
        })
        .await;
        players
            .pop_front()
            .filter(|_| race % 4 == 0)
            .into_iter()
            .for_each(Player::crash);
        players
            .iter()
            .for_each(|player| player.live.lock().world().unload_far_from(&[]));
        readings.extend(
            (race + 1)
                .is_multiple_of(races / 10)
                .then(resident_megabytes),
        );
    }
    assert_eq!(
        History::read(data.path()).unwrap().races.len() as u64,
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
