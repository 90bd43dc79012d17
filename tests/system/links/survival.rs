//! Connections that change, fail and come back.

use std::time::Duration;

use korok::net::ConnectOptions;
use korok_shared::protocol::{Event, PlayerId};
use korok_tests::{
    LinkConditions, TestClient, TestServer, bot_script, circling_script, idle_script,
    sleep_seconds, wait_until,
};

use super::start_hunt;

fn score(player: &TestClient, of: PlayerId) -> Option<u8> {
    player.scoreboard().players.get(&of).map(|it| it.score)
}

#[tokio::test(start_paused = true)]
async fn a_change_of_address_goes_unnoticed() {
    for conditions in [LinkConditions::GOOD, LinkConditions::POOR] {
        let rig = TestServer::start(1, |_| {});
        let (player, machine) = rig.add_client(conditions, circling_script(1)).await;
        for _ in 0..3 {
            sleep_seconds(5.0).await;
            machine.change_address();
            for _ in 0..50 {
                sleep_seconds(0.1).await;
                assert!(!player.session.net_stats().is_silent);
            }
        }
        assert_eq!(
            (
                player.session.lock().correction_count(),
                player.session.net_stats().reconnections
            ),
            (0, 0)
        );
    }
}

#[tokio::test(start_paused = true)]
async fn an_outage_shows_a_banner_and_mends_itself_with_place_and_score() {
    for (conditions, seconds) in LinkConditions::ALL
        .into_iter()
        .flat_map(|it| [(it, 2.0), (it, 10.0)])
    {
        let rig = TestServer::start(1, |_| {});
        let (witness, _) = rig.add_client(LinkConditions::GOOD, idle_script()).await;
        let (player, machine) = rig.add_client(conditions, bot_script(1)).await;
        start_hunt(&[&witness, &player]).await;
        let id = player.id();
        wait_until("a catch", 60.0, || score(&player, id) == Some(1)).await;

        machine.set_offline(true);
        sleep_seconds(seconds).await;
        assert!(player.session.net_stats().is_silent);
        assert_eq!(witness.scoreboard().is_present(id), seconds < 6.0);
        machine.set_offline(false);

        wait_until("the link to mend", 6.0, || {
            !player.session.net_stats().is_silent
        })
        .await;
        assert_eq!((player.id(), score(&player, id)), (id, Some(1)));
        wait_until("another catch", 120.0, || score(&witness, id) == Some(2)).await;
        assert!(witness.view().players.len() == 1 && player.session.lock().correction_count() == 0);
    }
}

#[tokio::test(start_paused = true)]
async fn after_a_crash_the_place_is_kept_for_two_minutes_even_in_a_full_game_and_no_longer() {
    let rig = TestServer::start(1, |config| config.max_players = 2);
    let (witness, _) = rig.add_client(LinkConditions::GOOD, idle_script()).await;
    let machine = rig.add_host(LinkConditions::POOR);
    let caller = rig.connect_options(&machine);
    let player = rig.join(caller.clone(), bot_script(1)).await.unwrap();
    start_hunt(&[&witness, &player]).await;
    let id = player.id();
    wait_until("a catch", 60.0, || score(&witness, id) == Some(1)).await;
    machine.set_offline(true);
    player.crash();
    sleep_seconds(60.0).await;
    let elsewhere = rig.connect_options(&rig.add_host(LinkConditions::POOR));
    let refusal = rig
        .join(elsewhere.clone(), idle_script())
        .await
        .err()
        .unwrap();
    assert!(refusal.to_string().contains("is full"));
    sleep_seconds(59.0).await;

    let player = rig
        .join(
            ConnectOptions {
                key: caller.key,
                ..elsewhere
            },
            idle_script(),
        )
        .await
        .unwrap();
    sleep_seconds(1.0).await;
    assert_eq!(
        (player.id(), score(&player, id), player.scoreboard()),
        (id, Some(1), witness.scoreboard())
    );
    assert!(
        player
            .view()
            .me
            .position
            .distance(witness.view().players[0].1.position)
            < 0.5
    );
    assert!(
        player
            .view()
            .me
            .position
            .distance(witness.view().me.position)
            > 20.0
    );

    player.crash();
    let kept = wait_until("the place to be given up", 140.0, || {
        score(&witness, id).is_none()
    })
    .await;
    assert!(kept > 120.0);
}

#[tokio::test(start_paused = true)]
async fn a_player_who_leaves_is_gone_at_once_and_an_empty_server_stops_ticking() {
    let rig = TestServer::start(1, |config| config.bots = 2);
    let (witness, _) = rig.add_client(LinkConditions::GOOD, idle_script()).await;
    let (player, _) = rig.add_client(LinkConditions::POOR, idle_script()).await;
    sleep_seconds(1.0).await;
    drop(player);
    wait_until("them to go", 1.0, || {
        witness.scoreboard().players.len() == 3
    })
    .await;

    witness.crash();
    sleep_seconds(10.0).await;
    let rounds = rig.server.metrics().update_times().len();
    sleep_seconds(600.0).await;
    assert_eq!(rig.server.metrics().update_times().len(), rounds);
    assert_eq!(
        rig.add_client(LinkConditions::GOOD, idle_script())
            .await
            .0
            .scoreboard()
            .players
            .len(),
        3
    );
}

#[tokio::test(start_paused = true)]
async fn a_join_that_is_cut_short_at_any_moment_leaves_no_ghost() {
    let rig = TestServer::start(1, |_| {});
    let (witness, _) = rig.add_client(LinkConditions::GOOD, idle_script()).await;
    witness.take_events();
    for (millis, is_cancelled) in (0..420)
        .step_by(30)
        .flat_map(|it| [(it, true), (it, false)])
    {
        let machine = rig.add_host(LinkConditions {
            loss: 0.0,
            jitter_ms: 0.0,
            ..LinkConditions::POOR
        });
        let join = rig.join(rig.connect_options(&machine), idle_script());
        assert!(
            tokio::time::timeout(Duration::from_millis(millis), join)
                .await
                .is_err()
        );
        machine.set_offline(!is_cancelled);
    }
    sleep_seconds(7.0).await;
    assert!(
        witness
            .take_events()
            .iter()
            .any(|event| matches!(event, Event::Joined(..)))
    );
    assert_eq!(witness.scoreboard().players.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_client_gives_up_in_words_when_its_place_would_be_gone() {
    let rig = TestServer::start(1, |_| {});
    let (player, machine) = rig.add_client(LinkConditions::GOOD, idle_script()).await;
    machine.set_offline(true);
    sleep_seconds(120.0).await;
    assert!(player.is_playing());
    assert!(
        player
            .disconnect_message()
            .await
            .contains("connection to the server was lost")
    );
}
