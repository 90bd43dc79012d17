//! Connections that migrate, fail and come back.

use std::time::Duration;

use korok::net::ConnectOptions;
use korok_shared::protocol::{Event, PlayerId};
use korok_tests::{
    LinkConditions, TestClient, TestServer, bot_script, circling_script, idle_script,
    sleep_seconds, wait_until,
};

use super::{assert_never_corrected_or_reconnected, start_hunt};
use crate::support::refusal_message;

/// Returns a player's score as `observer` knows it, or `None` if they are not on its scoreboard.
fn score_seen_by(observer: &TestClient, player: PlayerId) -> Option<u8> {
    Some(observer.scoreboard().players.get(&player)?.score)
}

#[tokio::test(start_paused = true)]
async fn a_change_of_address_goes_unnoticed() {
    for conditions in [LinkConditions::GOOD, LinkConditions::POOR] {
        let server = TestServer::start(1, |_| {});
        let (client, host) = server.add_client(conditions, circling_script(1)).await;
        for _ in 0..3 {
            sleep_seconds(5.0).await;
            host.change_address();
            for _ in 0..50 {
                sleep_seconds(0.1).await;
                assert!(!client.session.net_stats().is_silent);
            }
        }
        assert_never_corrected_or_reconnected(&client);
    }
}

#[tokio::test(start_paused = true)]
async fn an_outage_is_reported_and_then_the_player_goes_on_with_their_slot_and_score() {
    for conditions in LinkConditions::PLAYABLE {
        for outage_seconds in [2.0, 10.0] {
            check_outage(conditions, outage_seconds).await;
        }
    }
}

async fn check_outage(conditions: LinkConditions, outage_seconds: f64) {
    let server = TestServer::start(1, |_| {});
    let (witness, _) = server.add_client(LinkConditions::GOOD, idle_script()).await;
    let (client, host) = server.add_client(conditions, bot_script(1)).await;
    let is_silent = || client.session.net_stats().is_silent;
    start_hunt(&[&witness, &client]).await;
    let id = client.id();
    wait_until("a catch", 60.0, || score_seen_by(&client, id) == Some(1)).await;

    host.set_offline(true);
    sleep_seconds(outage_seconds).await;
    assert!(is_silent());
    assert_eq!(witness.scoreboard().is_present(id), outage_seconds < 6.0);
    host.set_offline(false);

    wait_until("the connection to recover", 6.0, || !is_silent()).await;
    assert_eq!(client.id(), id);
    assert_eq!(score_seen_by(&client, id), Some(1));
    wait_until("another catch", 120.0, || {
        score_seen_by(&witness, id) == Some(2)
    })
    .await;
    assert_eq!(witness.view().players.len(), 1);
    assert_eq!(client.session.lock().correction_count(), 0);
}

#[tokio::test(start_paused = true)]
async fn after_a_crash_the_slot_is_kept_for_two_minutes_even_in_a_full_game_and_no_longer() {
    let server = TestServer::start(1, |config| config.max_players = 2);
    let (witness, _) = server.add_client(LinkConditions::GOOD, idle_script()).await;
    let host = server.add_host(LinkConditions::POOR);
    let options = server.connect_options(&host);
    let client = server.join(options.clone(), bot_script(1)).await.unwrap();
    start_hunt(&[&witness, &client]).await;
    let id = client.id();
    wait_until("a catch", 60.0, || score_seen_by(&witness, id) == Some(1)).await;

    host.set_offline(true);
    client.crash();
    sleep_seconds(60.0).await;
    let stranger = server.connect_options(&server.add_host(LinkConditions::POOR));
    let message = refusal_message(server.join(stranger.clone(), idle_script()).await);
    assert!(message.contains("is full"), "{message}");
    sleep_seconds(59.0).await;

    // The slot belongs to the player's key, whichever computer they come back from.
    let from_elsewhere = ConnectOptions {
        key: options.key,
        ..stranger
    };
    let client = server.join(from_elsewhere, idle_script()).await.unwrap();
    sleep_seconds(1.0).await;
    assert_eq!(client.id(), id);
    assert_eq!(score_seen_by(&client, id), Some(1));
    assert_eq!(client.scoreboard(), witness.scoreboard());
    let position = client.view().me.position;
    let (_, seen_by_witness) = witness.view().players[0];
    assert!(position.distance(seen_by_witness.position) < 0.5);
    assert!(position.distance(witness.view().me.position) > 20.0);

    client.crash();
    let kept_seconds = wait_until("the slot to be freed", 140.0, || {
        score_seen_by(&witness, id).is_none()
    })
    .await;
    assert!(kept_seconds > 120.0);
}

#[tokio::test(start_paused = true)]
async fn a_player_who_leaves_is_gone_at_once_and_an_empty_server_stops_ticking() {
    let server = TestServer::start(1, |config| config.bots = 2);
    let (witness, _) = server.add_client(LinkConditions::GOOD, idle_script()).await;
    let (leaver, _) = server.add_client(LinkConditions::POOR, idle_script()).await;
    sleep_seconds(1.0).await;
    drop(leaver);
    wait_until("the player to go", 1.0, || {
        witness.scoreboard().players.len() == 3
    })
    .await;

    witness.crash();
    sleep_seconds(10.0).await;
    let update_count = || server.server.metrics().update_times().len();
    let updates_when_emptied = update_count();
    sleep_seconds(600.0).await;
    assert_eq!(update_count(), updates_when_emptied);

    let (newcomer, _) = server.add_client(LinkConditions::GOOD, idle_script()).await;
    assert_eq!(newcomer.scoreboard().players.len(), 3);
}

#[tokio::test(start_paused = true)]
async fn a_join_that_is_cut_short_at_any_moment_leaves_no_player_behind() {
    let server = TestServer::start(1, |_| {});
    let (witness, _) = server.add_client(LinkConditions::GOOD, idle_script()).await;
    witness.take_events();

    for cut_after_ms in (0..420).step_by(30) {
        // A client that stays online can tell the server that it has given up.
        for goes_offline in [false, true] {
            let host = server.add_host(LinkConditions {
                loss: 0.0,
                jitter_ms: 0.0,
                ..LinkConditions::POOR
            });
            let join = server.join(server.connect_options(&host), idle_script());
            let time_allowed = Duration::from_millis(cut_after_ms);
            assert!(tokio::time::timeout(time_allowed, join).await.is_err());
            host.set_offline(goes_offline);
        }
    }
    sleep_seconds(7.0).await;

    let events = witness.take_events();
    assert!(
        events
            .iter()
            .any(|event| matches!(event, Event::Joined(..)))
    );
    assert_eq!(witness.scoreboard().players.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_client_stops_reconnecting_and_says_so_once_its_slot_would_be_gone() {
    let server = TestServer::start(1, |_| {});
    let (client, host) = server.add_client(LinkConditions::GOOD, idle_script()).await;

    host.set_offline(true);
    sleep_seconds(120.0).await;

    assert!(client.is_playing());
    let message = client.disconnect_message().await;
    assert!(
        message.contains("connection to the server was lost"),
        "{message}"
    );
}
