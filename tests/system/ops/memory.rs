//! A soak test: a server that is left running, on the virtual clock, must not leak memory.

use std::{collections::VecDeque, fs};

use korok_server::RaceHistory;
use korok_shared::protocol::{Command, RacePhase};
use korok_tests::{LinkConditions, TestServer, bot_script, wait_until};
use tempfile::TempDir;

const PLAYERS: usize = 3;

#[tokio::test(start_paused = true)]
async fn every_one_of_ten_races_in_a_row_is_stored() {
    play_races(10).await;
}

/// This measures the whole process, so `scripts/soak` gives it one to itself.
#[tokio::test(start_paused = true)]
#[ignore = "soak"]
async fn memory_stays_flat_over_ten_thousand_races() {
    let megabytes = play_races(10_000).await;
    println!("Megabytes after each thousand races: {megabytes:.1?}");
    assert!(megabytes[9] < 1.1 * megabytes[1]);
}

/// Plays races, between which one player leaves or crashes and a new one joins. Returns the memory
/// of the whole process, clients included, in megabytes, after each tenth of the races.
async fn play_races(races: u64) -> Vec<f64> {
    let data_folder = TempDir::new().unwrap();
    let server = TestServer::start(1, |config| {
        config.goal = 1;
        config.is_fleeting = false;
        config.data = Some(data_folder.path().into());
        // The server must load and unload its own tiles, as a real one does.
        config.world = None;
    });
    let hosts = [(); PLAYERS].map(|()| server.add_host(LinkConditions::PERFECT));
    let mut clients = VecDeque::new();
    let mut megabytes = Vec::new();

    for race in 0..races {
        while clients.len() < PLAYERS {
            let options = server.connect_options(&hosts[race as usize % PLAYERS]);
            let script = bot_script(race + clients.len() as u64);
            clients.push_back(server.join(options, script).await.unwrap());
        }
        for client in &clients {
            client.send_command(Command::Ready);
        }
        let phase = || clients[PLAYERS - 1].scoreboard().phase;
        wait_until("a race", 60.0, || phase().is_race()).await;
        wait_until("its end", 1e5, || matches!(phase(), RacePhase::Results(_))).await;

        let oldest = clients.pop_front().unwrap();
        if race % 4 == 0 {
            oldest.crash();
        } else {
            drop(oldest);
        }
        for client in &clients {
            client.session.lock().world().unload_far_from(&[]);
        }
        if (race + 1).is_multiple_of(races / 10) {
            megabytes.push(resident_megabytes());
        }
    }

    let history = RaceHistory::read(data_folder.path()).unwrap();
    assert_eq!(history.races.len() as u64, races);
    megabytes
}

fn resident_megabytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let kibibytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB"));
    kibibytes.unwrap().trim().parse::<f64>().unwrap() * 1024e-6
}
