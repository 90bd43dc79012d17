//! Measures the UDP payload to and from each player in the worst case: everyone is in one clearing
//! during a race, and is moving and turning.

use korok_shared::protocol::{Command, RacePhase, limits::MAX_PLAYERS};
use korok_tests::{
    LinkConditions, SimHost, TestServer, circling_script, sleep_seconds, wait_until,
};

use crate::targets::TargetChecker;

/// The highest rates of any one player, in kilobytes per second.
#[derive(Default)]
struct PeakRates {
    down: f64,
    up: f64,
}

#[tokio::main(flavor = "current_thread", start_paused = true)]
pub(crate) async fn report(targets: &mut TargetChecker) {
    println!("Bandwidth of the player who uses most, in kB/s:");
    for (conditions, up_limit) in [
        (LinkConditions::GOOD, 2.5),
        (LinkConditions::POOR, 4.0),
        (LinkConditions::AWFUL, 6.0),
    ] {
        let rates = measure(8, conditions, 120.0).await;
        let label = format!("8 players, {} link", conditions.name);
        targets.check(&format!("{label}, down"), rates.down, 5.0);
        targets.check(&format!("{label}, up"), rates.up, up_limit);
    }
    for conditions in [LinkConditions::GOOD, LinkConditions::AWFUL] {
        let rates = measure(256, conditions, 10.0).await;
        let label = format!("256 players, {} link, down", conditions.name);
        targets.check(&label, rates.down, 16.0);
    }
}

async fn measure(players: u64, conditions: LinkConditions, seconds: f64) -> PeakRates {
    let server = TestServer::start(1, |config| {
        config.max_players = MAX_PLAYERS;
        config.goal = 99;
    });
    let mut clients = Vec::new();
    let mut hosts = Vec::new();
    for seed in 0..players {
        let script = circling_script(seed);
        let (client, host) = server.add_client(LinkConditions::PERFECT, script).await;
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
        assert_eq!(client.view().players.len() as u64, players - 1);
    }

    let rate = |bytes: u64| bytes as f64 / seconds / 1000.0;
    let mut peak = PeakRates::default();
    for (host, before) in hosts.iter().zip(traffic_before) {
        let after = host.traffic();
        peak.down = peak.down.max(rate(after.bytes_down - before.bytes_down));
        peak.up = peak.up.max(rate(after.bytes_up - before.bytes_up));
    }
    peak
}
