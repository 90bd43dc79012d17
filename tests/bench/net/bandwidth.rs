//! Measures the UDP payload to and from each player: in a race between bots, and in the worst case,
//! where everyone is in one clearing, and is moving and turning.

use korok_shared::protocol::{Command, RacePhase, limits::MAX_PLAYERS};
use korok_tests::{
    InputScript, LinkConditions, SimHost, TestServer, bot_script, circling_script, sleep_seconds,
    wait_until,
};

use crate::targets::TargetChecker;

/// What the players use, in kilobytes per second.
#[derive(Default)]
struct Rates {
    mean_down: f64,
    /// This and the next are those of whichever player uses most.
    down: f64,
    up: f64,
}

#[tokio::main(flavor = "current_thread", start_paused = true)]
pub(crate) async fn report(targets: &mut TargetChecker) {
    println!("Mean download of each of 8 players, in kB/s:");
    let racing = measure(8, LinkConditions::GOOD, 120.0, bot_script).await;
    targets.check("in a race", racing.mean_down, 3.0);
    let circling = measure(8, LinkConditions::GOOD, 120.0, circling_script).await;
    targets.check("all in one clearing", circling.mean_down, 3.0);

    println!("Bandwidth of the player who uses most, in kB/s:");
    for (conditions, up_limit) in [
        (LinkConditions::GOOD, 2.5),
        (LinkConditions::POOR, 4.0),
        (LinkConditions::AWFUL, 6.0),
    ] {
        let rates = measure(8, conditions, 120.0, circling_script).await;
        let label = format!("8 players, {} link", conditions.name);
        targets.check(&format!("{label}, down"), rates.down, 5.0);
        targets.check(&format!("{label}, up"), rates.up, up_limit);
    }
    for conditions in [LinkConditions::GOOD, LinkConditions::AWFUL] {
        let rates = measure(256, conditions, 10.0, circling_script).await;
        let label = format!("256 players, {} link, down", conditions.name);
        targets.check(&label, rates.down, 16.0);
    }
}

async fn measure<Script: InputScript>(
    players: u64,
    conditions: LinkConditions,
    seconds: f64,
    script: fn(u64) -> Script,
) -> Rates {
    let server = TestServer::start(1, |config| {
        config.max_players = MAX_PLAYERS;
        config.goal = 99;
    });
    let mut clients = Vec::new();
    let mut hosts = Vec::new();
    for seed in 0..players {
        let (client, host) = server
            .add_client(LinkConditions::PERFECT, script(seed))
            .await;
        clients.push(client);
        hosts.push(host);
    }
    for client in &clients {
        client.send_command(Command::Ready);
    }
    wait_until("the hunt", 10.0, || {
        matches!(clients[0].scoreboard().phase, RacePhase::Hunt(_))
    })
    .await;
    for host in &hosts {
        host.set_conditions(conditions);
    }
    sleep_seconds(8.0).await;

    let traffic_before: Vec<_> = hosts.iter().map(SimHost::traffic).collect();
    sleep_seconds(seconds).await;
    for client in &clients {
        assert!(client.view().players.len() as u64 > (players - 1) * 9 / 10);
    }

    let rate = |bytes: u64| bytes as f64 / seconds / 1000.0;
    let mut rates = Rates::default();
    for (host, before) in hosts.iter().zip(traffic_before) {
        let after = host.traffic();
        let down = rate(after.bytes_down - before.bytes_down);
        rates.mean_down += down / players as f64;
        rates.down = rates.down.max(down);
        rates.up = rates.up.max(rate(after.bytes_up - before.bytes_up));
    }
    rates
}
