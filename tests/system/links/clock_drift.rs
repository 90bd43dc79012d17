//! Clock synchronisation: clients whose clocks run fast or slow must keep the server's time.
//!
//! The counters in datagrams wrap every 18 minutes or sooner, so these tests cover that too.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use korok::net::ConnectOptions;
use korok_shared::{session::Session, time::TICKS_PER_SECOND};
use korok_tests::{LinkConditions, TestClient, TestServer, circling_script, sleep_seconds};
use tokio::time::Instant;

use super::{assert_never_corrected_or_reconnected, opponent_positions, sorted_screen_speeds};

const MAX_ERROR_SECONDS: f64 = 0.2;

#[tokio::test(start_paused = true)]
async fn drifting_clocks_stay_in_step_while_counters_wrap() {
    check_clocks_for(20).await;
}

#[tokio::test(start_paused = true)]
#[ignore = "soak"]
async fn drifting_clocks_stay_in_step_for_a_day() {
    check_clocks_for(24 * 60).await;
}

async fn check_clocks_for(minutes: u32) {
    let server = TestServer::start(1, |_| {});
    let fast = DriftingClient::join(&server, 1.001).await;
    let slow = DriftingClient::join(&server, 0.999).await;
    let clients = [fast, slow];
    sleep_seconds(20.0).await;

    let started_at = Instant::now();
    let first_readings = clients.each_ref().map(DriftingClient::read);
    let mut worst_view_error = 0.0_f64;
    let mut worst_step_error = 0.0_f64;
    for _ in 0..minutes * 6 {
        sleep_seconds(10.0).await;
        let elapsed_seconds = started_at.elapsed().as_secs_f64();
        for (client, first) in clients.iter().zip(&first_readings) {
            let now = client.read();
            let shown_seconds = now.view_seconds - first.view_seconds;
            let stepped_seconds = (now.steps - first.steps) as f64 / TICKS_PER_SECOND as f64;
            worst_view_error = worst_view_error.max((shown_seconds - elapsed_seconds).abs());
            worst_step_error = worst_step_error.max((stepped_seconds - elapsed_seconds).abs());
        }
    }
    println!(
        "Over {minutes} minutes, the picture strayed by at most {worst_view_error:.3} s, \
         and the steps by {worst_step_error:.3} s"
    );
    assert!(worst_view_error < MAX_ERROR_SECONDS);
    assert!(worst_step_error < MAX_ERROR_SECONDS);

    for DriftingClient { client, .. } in &clients {
        assert_never_corrected_or_reconnected(client);
        let speeds = sorted_screen_speeds(client, 2.0, opponent_positions).await;
        assert!(speeds[60] > 0.5, "the opponent is no longer seen to run");
    }
}

/// A client with an inaccurate clock, which counts the movement steps that it takes.
struct DriftingClient {
    client: TestClient,
    steps: Arc<AtomicU64>,
}

struct ClockReading {
    /// The game time that the client's screen shows.
    view_seconds: f64,
    steps: u64,
}

impl DriftingClient {
    async fn join(server: &TestServer, clock_rate: f64) -> Self {
        let steps = Arc::new(AtomicU64::new(0));
        let counter = steps.clone();
        let mut circle = circling_script(1);
        let script = move |session: &Session, now| {
            counter.fetch_add(1, Relaxed);
            circle(session, now)
        };
        let options = ConnectOptions {
            clock_rate,
            ..server.connect_options(&server.add_host(LinkConditions::POOR))
        };
        let client = server.join(options, script).await.unwrap();
        Self { client, steps }
    }

    fn read(&self) -> ClockReading {
        ClockReading {
            view_seconds: self.client.view().seconds,
            steps: self.steps.load(Relaxed),
        }
    }
}
