//! The real client and server, over real QUIC, on simulated links and a virtual clock.
//!
//! The ignored tests are longer runs of the others. `scripts/soak` runs them.

mod agreement;
mod cheats;
mod clock_drift;
mod determinism;
mod flaky_player;
mod lag_compensation;
mod limits;
mod packet_loss;
mod reconnection;
mod smoothness;

use glam::{DVec2, Vec3Swizzles};
use korok_shared::{
    protocol::{Command, RacePhase},
    rules::Rules,
    session::View,
};
use korok_tests::{TestClient, sleep_seconds, wait_until};

const FRAME_SECONDS: f64 = 0.016;

/// Makes everyone ready, and waits until all of them know that the hunt is on.
async fn start_hunt(clients: &[&TestClient]) {
    for client in clients {
        client.send_command(Command::Ready);
    }
    let is_hunting = |client: &&TestClient| matches!(client.scoreboard().phase, RacePhase::Hunt(_));
    wait_until("the hunt", 15.0, || clients.iter().all(is_hunting)).await;
}

#[track_caller]
fn assert_never_corrected_or_reconnected(client: &TestClient) {
    assert_eq!(client.session.lock().correction_count(), 0);
    assert_eq!(client.session.net_stats().reconnections, 0);
}

/// Watches a client's screen, and measures how fast the things that `positions` picks out move
/// across the ground from frame to frame. Returns the speeds as shares of running speed, sorted.
async fn sorted_screen_speeds(
    client: &TestClient,
    seconds: f64,
    positions: impl Fn(View) -> Vec<DVec2>,
) -> Vec<f64> {
    let mut speeds = Vec::new();
    let mut last_frame = positions(client.view());
    for _ in 0..(seconds / FRAME_SECONDS) as u32 {
        sleep_seconds(FRAME_SECONDS).await;
        let this_frame = positions(client.view());
        assert!(!this_frame.is_empty());
        assert_eq!(this_frame.len(), last_frame.len());
        for (now, before) in this_frame.iter().zip(&last_frame) {
            speeds.push(now.distance(*before) / FRAME_SECONDS / Rules::CLASSIC.run_speed);
        }
        last_frame = this_frame;
    }
    speeds.sort_by(f64::total_cmp);
    speeds
}

fn opponent_positions(view: View) -> Vec<DVec2> {
    view.players
        .iter()
        .map(|(_, pose)| pose.position.xz())
        .collect()
}
