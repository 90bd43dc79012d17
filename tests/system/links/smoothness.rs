//! Client-side prediction and snapshot interpolation must keep movement smooth on bad links.

use glam::Vec3Swizzles;
use korok_shared::{
    movement::{Input, ViewAngles},
    protocol::Command,
    session::{Session, View},
};
use korok_tests::{
    LinkConditions, SimHost, TestClient, TestServer, circling_script, idle_script, sleep_seconds,
};

use super::{assert_never_corrected_or_reconnected, opponent_positions, sorted_screen_speeds};

#[tokio::test(start_paused = true)]
async fn on_every_link_own_movement_is_never_corrected_or_stalled() {
    for conditions in LinkConditions::PLAYABLE {
        let server = TestServer::start(1, |_| {});
        let (client, _) = server.add_client(conditions, circling_script(1)).await;
        sleep_seconds(3.0).await;

        let own_position = |view: View| vec![view.me.position.xz()];
        let speeds = sorted_screen_speeds(&client, 180.0, own_position).await;

        assert_never_corrected_or_reconnected(&client);
        assert!(speeds[0] > 0.0, "{conditions:?}");
        assert!(speeds[speeds.len() - 1] < 1.25, "{conditions:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn between_two_poor_links_an_opponent_never_jumps_and_hardly_ever_stalls() {
    let server = TestServer::start(1, |_| {});
    // Nothing is in the way of a flying player, so only the network can change their speed.
    let cruise = |_: &Session, now| Input {
        stick: [0, 32],
        look: ViewAngles::new(now, 0.0),
        ..Input::default()
    };
    let (flyer, _) = server.add_client(LinkConditions::POOR, cruise).await;
    flyer.send_command(Command::Fly(true));
    let (watcher, _) = server.add_client(LinkConditions::POOR, idle_script()).await;
    sleep_seconds(5.0).await;

    let speeds = sorted_screen_speeds(&watcher, 300.0, opponent_positions).await;

    let nearly_slowest = speeds[speeds.len() / 200];
    let fastest = speeds[speeds.len() - 1];
    assert!(
        nearly_slowest > 0.6 && fastest < 1.75,
        "from {nearly_slowest} to {fastest} of running speed"
    );
}

#[tokio::test(start_paused = true)]
async fn in_a_crowd_opponents_who_are_sent_less_often_do_not_jump_either() {
    let server = TestServer::start(1, |config| config.max_players = 100);
    let mut crowd = Vec::new();
    for seed in 0..90 {
        let script = circling_script(seed);
        crowd.push(server.add_client(LinkConditions::PERFECT, script).await);
    }
    let (watcher, _) = server.add_client(LinkConditions::POOR, idle_script()).await;
    sleep_seconds(3.0).await;

    let speeds = sorted_screen_speeds(&watcher, 10.0, opponent_positions).await;

    assert_eq!(watcher.view().players.len(), crowd.len());
    let fastest = speeds[speeds.len() - 1];
    assert!(fastest < 1.75, "{fastest}");
}

#[tokio::test(start_paused = true)]
async fn the_interpolation_delay_and_the_network_stats_follow_the_link() {
    let server = TestServer::start(1, |_| {});
    let (client, host) = server
        .add_client(LinkConditions::GOOD, circling_script(1))
        .await;

    let poor = check_stats_and_measure_delay(&client, &host, LinkConditions::POOR).await;
    let awful = check_stats_and_measure_delay(&client, &host, LinkConditions::AWFUL).await;
    let good = check_stats_and_measure_delay(&client, &host, LinkConditions::GOOD).await;

    assert!(
        good < 0.1 && poor > good + 0.01 && awful > poor + 0.01,
        "good {good} s, poor {poor} s, awful {awful} s"
    );
}

/// Changes a client's link, and checks that its stats come to describe the new one. Returns its
/// mean interpolation delay, in seconds.
async fn check_stats_and_measure_delay(
    client: &TestClient,
    host: &SimHost,
    conditions: LinkConditions,
) -> f64 {
    host.set_conditions(conditions);
    sleep_seconds(60.0).await;
    let bytes_before = host.traffic().bytes_up;
    let mean = MeanStats::measure(client).await;
    let bytes_sent = host.traffic().bytes_up - bytes_before;

    let round_trip_error = mean.round_trip_ms / conditions.round_trip_ms - 1.0;
    assert!(round_trip_error.abs() < 0.2, "{mean:?} {conditions:?}");
    for loss in [mean.loss_down, mean.loss_up] {
        assert!(
            (loss - conditions.loss).abs() < 0.005 + 0.4 * conditions.loss,
            "{mean:?} {conditions:?}"
        );
    }
    let true_rate = bytes_sent as f64 / f64::from(MeanStats::PERIOD_SECONDS);
    let rate_error = mean.bytes_up_per_second / true_rate - 1.0;
    assert!(rate_error.abs() < 0.05, "{mean:?} against {true_rate}");
    mean.interpolation_delay_seconds
}

/// What a client reports of its connection, averaged over time.
#[derive(Debug, Default)]
struct MeanStats {
    interpolation_delay_seconds: f64,
    round_trip_ms: f64,
    loss_down: f64,
    loss_up: f64,
    bytes_up_per_second: f64,
}

impl MeanStats {
    /// The delay follows rare bursts of loss, so its mean over only one minute is mostly chance.
    const PERIOD_SECONDS: u32 = 300;

    async fn measure(client: &TestClient) -> Self {
        let samples = f64::from(Self::PERIOD_SECONDS);
        let mut mean = Self::default();
        for _ in 0..Self::PERIOD_SECONDS {
            sleep_seconds(1.0).await;
            let stats = client.session.net_stats();
            let delay_seconds = client.session.lock().interpolation_delay_seconds();
            mean.interpolation_delay_seconds += delay_seconds / samples;
            mean.round_trip_ms += stats.round_trip.as_secs_f64() * 1000.0 / samples;
            mean.loss_down += stats.down.loss / samples;
            mean.loss_up += stats.up.loss / samples;
            mean.bytes_up_per_second += stats.up.bytes_per_second / samples;
        }
        mean
    }
}
