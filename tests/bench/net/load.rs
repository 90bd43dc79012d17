//! The real server with real QUIC clients, all hunting, beside renet carrying the same messages.

use korok::net::ConnectOptions;
use korok_server::Server;
use korok_shared::{
    protocol::{Command, RacePhase, limits::MAX_PLAYERS},
    transport::PlayerKey,
};
use korok_tests::{TestClient, bot_script, sleep_seconds, wait_until};

use crate::{
    check,
    child::{Reading, Subject, attend},
    yardstick,
};

pub(crate) const CURVE: [usize; 4] = [16, 64, 256, 512];
pub(crate) const WARM_UP_SECONDS: f64 = 4.0;
pub(crate) const MEASURED_SECONDS: f64 = 20.0;
/// The number of players that the targets are for.
const TARGET_PLAYERS: usize = 256;

pub(crate) fn serve() -> bool {
    let folder = tempfile::tempdir().unwrap();
    let mut config = korok_tests::server_config(folder.path());
    (config.max_players, config.goal) = (MAX_PLAYERS, 99);
    let server = Server::start(&config).unwrap();
    attend(server.invite(), || {
        let (messages, bytes) = server.metrics().traffic();
        let round_millis = server
            .metrics()
            .update_times()
            .iter()
            .map(|took| took.as_secs_f64() * 1e3)
            .collect();
        Reading {
            messages,
            bytes,
            round_millis,
            ..Reading::default()
        }
    })
}

pub(crate) fn report(curve: &[usize]) -> bool {
    println!("Server load. A round is two ticks and everyone's snapshots; messages are down/up.");
    println!(
        "  players  round ms: median    p99   % of a core  renet  ratio     MB  \
         messages/s  renet's        bytes"
    );
    let mut targets = None;
    for &players in curve {
        let mut ours = measure(players);
        let theirs = yardstick::measure(players, ours.mean_bytes());
        ours.round_millis.sort_by(f64::total_cmp);
        let [median, p99] =
            [50, 99].map(|it| ours.round_millis[ours.round_millis.len() * it / 100]);
        let [cpu, renet] = [&ours, &theirs].map(Reading::percent_of_a_core);
        let [rate, renet_rate] = [&ours, &theirs].map(|it| {
            let [down, up] = it.messages.map(|count| count as f64 / it.seconds);
            format!("{down:.0}/{up:.0}")
        });
        let (ratio, megabytes, [down, up]) = (
            cpu / renet,
            ours.peak_megabytes.unwrap_or(f64::NAN),
            ours.mean_bytes(),
        );
        println!(
            "  {players:>7} {median:>17.2} {p99:>6.2} {cpu:>13.1} {renet:>6.1} {ratio:>6.2} \
             {megabytes:>6.0}  {rate:<11} {renet_rate:<14} {down}/{up}"
        );
        targets = targets.or((players == TARGET_PLAYERS).then_some((ratio, megabytes)));
    }
    let holds = targets.is_none_or(|(ratio, megabytes)| {
        check("CPU at 256 players, against renet's", ratio, 2.0)
            & check("Peak memory at 256 players, MB", megabytes, 150.0)
    });
    holds
        & check(
            "CPU of a server that has emptied, % of a core",
            idle_percent(),
            0.01,
        )
}

#[tokio::main]
async fn measure(count: usize) -> Reading {
    let mut server = Subject::start(&["serve-korok"]);
    let players = race(&server, count).await;
    sleep_seconds(WARM_UP_SECONDS).await;
    let before = server.read();
    sleep_seconds(MEASURED_SECONDS).await;
    let reading = server.read().since(&before);

    assert!(
        players
            .iter()
            .all(|it| it.is_playing() && it.session.net_stats().reconnections == 0)
    );
    assert!(
        players
            .iter()
            .all(|it| it.session.lock().correction_count() == 0)
    );
    reading
}

#[tokio::main(flavor = "current_thread")]
async fn idle_percent() -> f64 {
    let mut server = Subject::start(&["serve-korok"]);
    drop(race(&server, 4).await);
    sleep_seconds(3.0).await;
    let before = server.read();
    sleep_seconds(10.0).await;
    server.read().since(&before).percent_of_a_core()
}

async fn race(server: &Subject, count: usize) -> Vec<TestClient> {
    let (invite, template) = (
        server.address.parse().unwrap(),
        ConnectOptions::new(PlayerKey::random(), Default::default()),
    );
    let mut players = Vec::new();
    while players.len() < count {
        let seeds = players.len()..count.min(players.len() + 16);
        let joins = seeds.map(|seed| {
            let (invite, caller) = (
                Clone::clone(&invite),
                ConnectOptions {
                    key: PlayerKey::random(),
                    ..template.clone()
                },
            );
            async move {
                TestClient::join(&invite, caller, bot_script(seed as u64))
                    .await
                    .unwrap()
            }
        });
        players.extend(joins.collect::<tokio::task::JoinSet<_>>().join_all().await);
    }
    players
        .iter()
        .for_each(|player| player.send_command(Command::Ready));
    wait_until("the hunt", 30.0, || {
        matches!(players[0].scoreboard().phase, RacePhase::Hunt(_))
    })
    .await;
    players
}
