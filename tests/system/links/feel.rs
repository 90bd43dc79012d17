//! What a link does to movement and to time.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use glam::{DVec2, Vec3Swizzles};
use korok::net::ConnectOptions;
use korok_shared::{
    movement::{Input, RUN_SPEED, ViewAngles},
    protocol::Command,
    session::{Session, View},
    time::TICKS_PER_SECOND,
};
use korok_tests::{
    LinkConditions, TestClient, TestServer, circling_script, idle_script, sleep_seconds,
};
use tokio::time::Instant;

const FRAME_SECONDS: f64 = 0.016;

/// The level speed of each thing that `find` picks out, from each frame to the next, as a share of
/// a run, and sorted.
async fn speeds(player: &TestClient, seconds: f64, find: impl Fn(View) -> Vec<DVec2>) -> Vec<f64> {
    let (mut before, mut speeds) = (find(player.view()), Vec::new());
    for _ in 0..(seconds / FRAME_SECONDS) as u32 {
        sleep_seconds(FRAME_SECONDS).await;
        let now = find(player.view());
        assert!(!now.is_empty() && now.len() == before.len());
        speeds.extend(
            now.iter()
                .zip(&before)
                .map(|(a, b)| a.distance(*b) / FRAME_SECONDS / RUN_SPEED),
        );
        before = now;
    }
    speeds.sort_by(f64::total_cmp);
    speeds
}

fn others(view: View) -> Vec<DVec2> {
    view.players
        .iter()
        .map(|(_, pose)| pose.position.xz())
        .collect()
}

#[tokio::test(start_paused = true)]
async fn on_every_link_own_movement_is_never_corrected_or_held_up() {
    for conditions in LinkConditions::ALL {
        let rig = TestServer::start(1, |_| {});
        let (player, _) = rig.add_client(conditions, circling_script(1)).await;
        sleep_seconds(3.0).await;

        let speeds = speeds(&player, 180.0, |view| vec![view.me.position.xz()]).await;

        assert_eq!(
            (
                player.session.lock().correction_count(),
                player.session.net_stats().reconnections
            ),
            (0, 0)
        );
        assert!(
            speeds[0] > 0.0 && speeds[speeds.len() - 1] < 1.25,
            "{conditions:?}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn between_two_poor_links_the_other_player_never_jumps_and_hardly_ever_stalls() {
    let rig = TestServer::start(1, |_| {});
    // In flight nothing is in the way, so every change of speed is the network's doing.
    let cruise = |_: &Session, now| Input {
        stick: [0, 32],
        look: ViewAngles::new(now, 0.0),
        ..Input::default()
    };
    let (flyer, _) = rig.add_client(LinkConditions::POOR, cruise).await;
    flyer.send_command(Command::Fly(true));
    let (watcher, _) = rig.add_client(LinkConditions::POOR, idle_script()).await;
    sleep_seconds(5.0).await;

    let speeds = speeds(&watcher, 300.0, others).await;

    let (slow, fastest) = (speeds[speeds.len() / 200], speeds[speeds.len() - 1]);
    assert!(
        slow > 0.6 && fastest < 1.75,
        "from {slow} to {fastest} of a run"
    );
}

#[tokio::test(start_paused = true)]
async fn in_a_crowd_those_who_are_seldom_sent_move_without_jumps_too() {
    let rig = TestServer::start(1, |config| config.max_players = 100);
    let mut crowd = Vec::new();
    for seed in 0..90 {
        crowd.push(
            rig.add_client(LinkConditions::PERFECT, circling_script(seed))
                .await,
        );
    }
    let (watcher, _) = rig.add_client(LinkConditions::POOR, idle_script()).await;
    sleep_seconds(3.0).await;

    let speeds = speeds(&watcher, 10.0, others).await;

    assert_eq!(watcher.view().players.len(), crowd.len());
    assert!(
        speeds[speeds.len() - 1] < 1.75,
        "{}",
        speeds[speeds.len() - 1]
    );
}

#[tokio::test(start_paused = true)]
async fn the_delay_and_the_overlays_figures_follow_the_link() {
    // The delay follows rare bursts of loss, so its mean over one minute is mostly chance.
    const SECONDS: u32 = 300;
    let rig = TestServer::start(1, |_| {});
    let (player, machine) = rig
        .add_client(LinkConditions::GOOD, circling_script(1))
        .await;
    let mut delays = Vec::new();
    for conditions in [
        LinkConditions::POOR,
        LinkConditions::AWFUL,
        LinkConditions::GOOD,
    ] {
        machine.set_conditions(conditions);
        sleep_seconds(60.0).await;
        let (mut sums, before) = ([0.0; 5], machine.traffic()[1]);
        for _ in 0..SECONDS {
            sleep_seconds(1.0).await;
            let (health, delay) = (
                player.session.net_stats(),
                player.session.lock().interpolation_delay_seconds(),
            );
            let millis = health.round_trip.as_secs_f64() * 1000.0;
            let figures = [
                delay,
                millis,
                health.loss[0],
                health.loss[1],
                health.bytes_per_second[1],
            ];
            sums.iter_mut()
                .zip(figures)
                .for_each(|(sum, figure)| *sum += figure / f64::from(SECONDS));
        }
        let ([delay, millis, down, up, bytes], sent) = (
            sums,
            (machine.traffic()[1] - before) as f64 / f64::from(SECONDS),
        );
        assert!(
            (millis / conditions.round_trip_ms - 1.0).abs() < 0.2,
            "{millis} {conditions:?}"
        );
        for loss in [down, up] {
            assert!(
                (loss - conditions.loss).abs() < 0.005 + 0.4 * conditions.loss,
                "{loss} {conditions:?}"
            );
        }
        assert!((bytes / sent - 1.0).abs() < 0.05, "{bytes} against {sent}");
        delays.push(delay);
    }
    let [poor, awful, good] = delays[..] else {
        unreachable!()
    };
    assert!(
        good < 0.1 && poor > good + 0.01 && awful > poor + 0.01,
        "{delays:?}"
    );
}

/// One clock is a thousandth fast, and one as slow. Counters wrap every 18 minutes or sooner.
async fn keep_time_for(minutes: u32) {
    let (rig, mut players) = (TestServer::start(1, |_| {}), Vec::new());
    for clock_rate in [1.001, 0.999] {
        let (steps, mut script) = (Arc::new(AtomicU64::new(0)), circling_script(1));
        let counter = steps.clone();
        let counting = move |session: &Session, now| {
            counter.fetch_add(1, Relaxed);
            script(session, now)
        };
        let caller = ConnectOptions {
            clock_rate,
            ..rig.connect_options(&rig.add_host(LinkConditions::POOR))
        };
        players.push((rig.join(caller, counting).await.unwrap(), steps));
    }
    sleep_seconds(20.0).await;
    let readings = || {
        players
            .iter()
            .map(|(it, steps)| (it.view().seconds, steps.load(Relaxed) as f64))
    };
    let (began, at_first) = (Instant::now(), readings().collect::<Vec<_>>());
    let mut worst = [0.0_f64; 2];
    for _ in 0..minutes * 6 {
        sleep_seconds(10.0).await;
        let elapsed = began.elapsed().as_secs_f64();
        for ((shown, steps), first) in readings().zip(&at_first) {
            worst[0] = worst[0].max((shown - first.0 - elapsed).abs());
            worst[1] = worst[1].max(((steps - first.1) / TICKS_PER_SECOND as f64 - elapsed).abs());
        }
    }
    println!("Over {minutes} minutes, the picture and the steps strayed by at most {worst:.3?} s");
    assert!(worst[0] < 0.2 && worst[1] < 0.2, "{worst:?}");
    for (player, _) in &players {
        assert_eq!(
            (
                player.session.lock().correction_count(),
                player.session.net_stats().reconnections
            ),
            (0, 0)
        );
        assert!(
            speeds(player, 2.0, others).await[60] > 0.5,
            "the other is still seen to run"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn drifting_clocks_stay_in_step_while_counters_wrap() {
    keep_time_for(20).await;
}

#[tokio::test(start_paused = true)]
#[ignore = "soak"]
async fn drifting_clocks_stay_in_step_for_a_day() {
    keep_time_for(24 * 60).await;
}
