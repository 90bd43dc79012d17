//! A load test of the real server with real QUIC clients, all of them hunting. For comparison,
//! renet carries messages of the same sizes.

use std::{thread, time::Duration};

use korok::net::ConnectOptions;
use korok_server::Server;
use korok_shared::{
    protocol::{Command, Invite, RacePhase, limits::MAX_PLAYERS},
    transport::PlayerKey,
};
use korok_tests::{TestClient, bot_script, server_config, sleep_seconds, wait_until};
use tokio::{
    runtime::{Builder, Runtime},
    task::JoinSet,
};

use crate::{
    renet_baseline,
    server_process::{
        MEASURED_SECONDS, MessageCount, ResourceUsage, ServerProcess, WARM_UP_SECONDS,
        report_to_parent,
    },
    targets::TargetChecker,
};

pub(crate) const PLAYER_COUNTS: [usize; 3] = [16, 64, 256];
/// The number of players that the targets are for.
pub(crate) const TARGET_PLAYERS: usize = 256;
pub(crate) const SIMULTANEOUS_JOINS: usize = 16;
const CLIENT_POLL_INTERVAL: Duration = Duration::from_millis(2);

pub(crate) fn report(player_counts: &[usize], targets: &mut TargetChecker) {
    println!("Server load. A round is two ticks and everyone's snapshots; messages are down/up.");
    println!(
        "  players  round ms: median    p99   % of a core  renet  ratio     MB  \
         messages/s  renet's        bytes"
    );
    let mut rows = Vec::new();
    for &players in player_counts {
        let row = LoadComparison::measure(players);
        row.print();
        rows.push(row);
    }

    if let Some(row) = rows.iter().find(|row| row.players == TARGET_PLAYERS) {
        targets.check("CPU at 256 players, against renet's", row.cpu_ratio(), 1.0);
        targets.check("Peak memory at 256 players, MB", row.megabytes(), 150.0);
    }
    let idle_cpu = measure_emptied_server().percent_of_a_core();
    targets.check(
        "CPU of a server that has emptied, % of a core",
        idle_cpu,
        0.01,
    );
}

/// Runs the game's server, in the child process.
pub(crate) fn serve() {
    let folder = tempfile::tempdir().unwrap();
    let mut config = server_config(folder.path());
    config.max_players = MAX_PLAYERS;
    config.goal = 99;
    let server = Server::start(&config).unwrap();
    report_to_parent(server.invite(), || {
        let metrics = server.metrics();
        let [down, up] = [&metrics.sent, &metrics.received].map(|counter| MessageCount {
            messages: counter.datagrams.get(),
            bytes: counter.bytes.get(),
        });
        let update_times = metrics.update_times();
        ResourceUsage {
            down,
            up,
            update_times_ms: update_times
                .iter()
                .map(|time| time.as_secs_f64() * 1e3)
                .collect(),
            ..ResourceUsage::default()
        }
    });
}

/// The game's server and renet, with the same number of players.
struct LoadComparison {
    players: usize,
    korok: ResourceUsage,
    renet: ResourceUsage,
}

impl LoadComparison {
    fn measure(players: usize) -> Self {
        let korok = client_runtime(Builder::new_multi_thread()).block_on(measure_race(players));
        let renet =
            renet_baseline::measure(players, korok.down.mean_bytes(), korok.up.mean_bytes());
        Self {
            players,
            korok,
            renet,
        }
    }

    fn cpu_ratio(&self) -> f64 {
        self.korok.percent_of_a_core() / self.renet.percent_of_a_core()
    }

    fn megabytes(&self) -> f64 {
        self.korok.peak_megabytes.unwrap_or(f64::NAN)
    }

    fn print(&self) {
        println!(
            "  {:>7} {:>17.2} {:>6.2} {:>13.1} {:>6.1} {:>6.2} {:>6.0}  {:<11} {:<14} {}/{}",
            self.players,
            self.korok.update_ms_at(50),
            self.korok.update_ms_at(99),
            self.korok.percent_of_a_core(),
            self.renet.percent_of_a_core(),
            self.cpu_ratio(),
            self.megabytes(),
            format_message_rates(&self.korok),
            format_message_rates(&self.renet),
            self.korok.down.mean_bytes(),
            self.korok.up.mean_bytes(),
        );
    }
}

fn format_message_rates(usage: &ResourceUsage) -> String {
    let down = usage.down.messages as f64 / usage.seconds;
    let up = usage.up.messages as f64 / usage.seconds;
    format!("{down:.0}/{up:.0}")
}

/// Builds a runtime whose clients look for packets every so often, as renet's do.
///
/// On loopback, the cost of waking a client that waits for a packet would be the server's.
pub(crate) fn client_runtime(mut builder: Builder) -> Runtime {
    builder
        .enable_all()
        .on_thread_park(|| thread::sleep(CLIENT_POLL_INTERVAL))
        .build()
        .unwrap()
}

async fn measure_race(players: usize) -> ResourceUsage {
    let mut server = ServerProcess::start(&["serve-korok"]);
    let clients = start_race(&server, players).await;
    sleep_seconds(WARM_UP_SECONDS).await;
    let before = server.usage();
    sleep_seconds(MEASURED_SECONDS).await;
    let usage = server.usage().since(&before);

    for client in &clients {
        assert!(client.is_playing());
        assert_eq!(client.session.net_stats().reconnections, 0);
        assert_eq!(client.session.lock().correction_count(), 0);
        assert!(client.session.lock().rules().is_party());
    }
    usage
}

#[tokio::main(flavor = "current_thread")]
async fn measure_emptied_server() -> ResourceUsage {
    let mut server = ServerProcess::start(&["serve-korok"]);
    drop(start_race(&server, 4).await);
    sleep_seconds(3.0).await;
    let before = server.usage();
    sleep_seconds(10.0).await;
    server.usage().since(&before)
}

async fn start_race(server: &ServerProcess, players: usize) -> Vec<TestClient> {
    let invite: Invite = server.address.parse().unwrap();
    // Clients whose options are cloned from these share one world, and so grow each tile only once.
    let shared_options = ConnectOptions::new(PlayerKey::random(), Default::default());
    let mut clients = Vec::new();
    while clients.len() < players {
        let mut joins = JoinSet::new();
        for seed in (clients.len()..players).take(SIMULTANEOUS_JOINS) {
            let invite = invite.clone();
            let options = ConnectOptions {
                key: PlayerKey::random(),
                ..shared_options.clone()
            };
            let script = bot_script(seed as u64);
            joins.spawn(async move { TestClient::join(&invite, options, script).await.unwrap() });
        }
        clients.extend(joins.join_all().await);
    }
    for client in &clients {
        client.send_command(Command::Ready);
    }
    wait_until("the hunt", 30.0, || {
        matches!(clients[0].scoreboard().phase, RacePhase::Hunt(_))
    })
    .await;
    clients
}
