//! Joins, refusals, kicks and shutdown notices must get through heavy packet loss and outages.

use korok::net::ConnectOptions;
use korok_shared::{connection::TransportError, protocol::Command, transport::PlayerKey};
use korok_tests::{LinkConditions, TestClient, TestServer, idle_script, sleep_seconds};
use tokio::{task::JoinSet, time::Instant};

use crate::support::refusal_message;

const CROWD_SIZE: usize = 30;

/// Has a crowd try to join at once, each on a link of their own that loses three packets in ten.
async fn try_to_join_crowd(server: &TestServer) -> Vec<Result<TestClient, TransportError>> {
    let mut joins = JoinSet::new();
    for _ in 0..CROWD_SIZE {
        let invite = server.server.invite();
        let options = server.connect_options(&server.add_host(LinkConditions::LOSSY));
        joins.spawn(async move { TestClient::join(&invite, options, idle_script()).await });
    }
    joins.join_all().await
}

async fn join_crowd(server: &TestServer) -> Vec<TestClient> {
    let results = try_to_join_crowd(server).await;
    results.into_iter().map(Result::unwrap).collect()
}

async fn assert_all_disconnected(clients: Vec<TestClient>, expected: &str) {
    for client in clients {
        let message = client.disconnect_message().await;
        assert!(message.contains(expected), "{message}");
    }
}

#[tokio::test(start_paused = true)]
async fn everyone_who_is_refused_learns_why() {
    let server = TestServer::start(1, |config| config.password = Some("acorn".into()));
    for _ in 0..3 {
        for result in try_to_join_crowd(&server).await {
            let message = refusal_message(result);
            assert!(
                message.contains("password is missing or wrong"),
                "{message}"
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn everyone_gets_in_and_everyone_who_is_kicked_learns_why() {
    let host_key = PlayerKey::random();
    let server = TestServer::start(1, |config| {
        config.host = Some((host_key.clone(), Default::default()));
    });
    let options = ConnectOptions {
        key: host_key,
        ..server.connect_options(&server.add_host(LinkConditions::PERFECT))
    };
    let hosting_player = server.join(options, idle_script()).await.unwrap();
    let guests = join_crowd(&server).await;

    for guest in &guests {
        hosting_player.send_command(Command::Kick(guest.id()));
    }

    assert_all_disconnected(guests, "removed you").await;
}

#[tokio::test(start_paused = true)]
async fn everyone_learns_of_a_shutdown_even_through_a_short_outage() {
    let server = TestServer::start(1, |_| {});
    let mut clients = join_crowd(&server).await;
    let (unlucky, unlucky_host) = server.add_client(LinkConditions::GOOD, idle_script()).await;
    clients.push(unlucky);
    sleep_seconds(1.0).await;

    unlucky_host.set_offline(true);
    drop(server);
    sleep_seconds(0.7).await;
    unlucky_host.set_offline(false);

    assert_all_disconnected(clients, "has ended the game").await;
}

#[tokio::test(start_paused = true)]
async fn a_join_survives_an_outage_once_the_server_has_answered() {
    let server = TestServer::start(1, |_| {});
    let host = server.add_host(LinkConditions {
        loss: 0.0,
        ..LinkConditions::POOR
    });
    let join = server.join(server.connect_options(&host), idle_script());
    let outage = async {
        // The handshake is done after one round trip, and the welcome is due after two.
        sleep_seconds(0.25).await;
        host.set_offline(true);
        sleep_seconds(20.0).await;
        host.set_offline(false);
    };

    let (client, ()) = tokio::join!(biased; join, outage);

    assert_eq!(client.unwrap().scoreboard().players.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_join_fails_within_ten_seconds_if_the_server_never_answers() {
    let server = TestServer::start(1, |_| {});
    let host = server.add_host(LinkConditions::GOOD);
    host.set_offline(true);
    let started_at = Instant::now();

    let options = server.connect_options(&host);
    let message = refusal_message(server.join(options, idle_script()).await);

    assert!(message.contains("No answer"), "{message}");
    assert!(started_at.elapsed().as_secs() < 10);
}
