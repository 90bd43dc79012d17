//! Connections that change, fail and come back.

use std::time::Duration;

use korok::net::Caller;
use korok_shared::protocol::{Event, PlayerId};
use korok_tests::{Conditions, Player, Rig, bot, circling, idling, until, wait};

use super::start_hunt;

fn score(player: &Player, of: PlayerId) -> Option<u8> {
    player.board().players.get(&of).map(|it| it.score)
}

#[tokio::test(start_paused = true)]
async fn a_change_of_address_goes_unnoticed() {
    for conditions in [Conditions::GOOD, Conditions::POOR] {
        let rig = Rig::start(1, |_| {});
        let (player, machine) = rig.seat(conditions, circling(1)).await;
        for _ in 0..3 {
            wait(5.0).await;
            machine.roam();
            for _ in 0..50 {
                wait(0.1).await;
                assert!(!player.live.health().is_silent);
            }
        }
        assert_eq!(
            (
                player.live.lock().corrections(),
                player.live.health().reconnections
            ),
            (0, 0)
        );
    }
}

#[tokio::test(start_paused = true)]
async fn an_outage_shows_a_banner_and_mends_itself_with_place_and_score() {
    for (conditions, seconds) in Conditions::ALL
        .into_iter()
        .flat_map(|it| [(it, 2.0), (it, 10.0)])
    {
        let rig = Rig::start(1, |_| {});
        let (witness, _) = rig.seat(Conditions::GOOD, idling()).await;
        let (player, machine) = rig.seat(conditions, bot(1)).await;
        start_hunt(&[&witness, &player]).await;
        let id = player.id();
        until("a catch", 60.0, || score(&player, id) == Some(1)).await;

        machine.cut_off(true);
        wait(seconds).await;
        assert!(player.live.health().is_silent);
        assert_eq!(witness.board().is_present(id), seconds < 6.0);
        machine.cut_off(false);

        until("the link to mend", 6.0, || !player.live.health().is_silent).await;
        assert_eq!((player.id(), score(&player, id)), (id, Some(1)));
        until("another catch", 120.0, || score(&witness, id) == Some(2)).await;
        assert!(witness.view().players.len() == 1 && player.live.lock().corrections() == 0);
    }
}

#[tokio::test(start_paused = true)]
async fn after_a_crash_the_place_is_kept_for_two_minutes_even_in_a_full_game_and_no_longer() {
    let rig = Rig::start(1, |config| config.max_players = 2);
    let (witness, _) = rig.seat(Conditions::GOOD, idling()).await;
    let machine = rig.machine(Conditions::POOR);
    let caller = rig.caller(&machine);
    let player = rig.join(caller.clone(), bot(1)).await.unwrap();
    start_hunt(&[&witness, &player]).await;
    let id = player.id();
    until("a catch", 60.0, || score(&witness, id) == Some(1)).await;
    machine.cut_off(true);
    player.crash();
    wait(60.0).await;
    let elsewhere = rig.caller(&rig.machine(Conditions::POOR));
    let refusal = rig.join(elsewhere.clone(), idling()).await.err().unwrap();
    assert!(refusal.to_string().contains("is full"));
    wait(59.0).await;

    let player = rig
        .join(
            Caller {
                key: caller.key,
                ..elsewhere
            },
            idling(),
        )
        .await
        .unwrap();
    wait(1.0).await;
    assert_eq!(
        (player.id(), score(&player, id), player.board()),
        (id, Some(1), witness.board())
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
    let kept = until("the place to be given up", 140.0, || {
        score(&witness, id).is_none()
    })
    .await;
    assert!(kept > 120.0);
}

#[tokio::test(start_paused = true)]
async fn a_player_who_leaves_is_gone_at_once_and_an_empty_server_stops_ticking() {
    let rig = Rig::start(1, |config| config.bots = 2);
    let (witness, _) = rig.seat(Conditions::GOOD, idling()).await;
    let (player, _) = rig.seat(Conditions::POOR, idling()).await;
    wait(1.0).await;
    drop(player);
    until("them to go", 1.0, || witness.board().players.len() == 3).await;

    witness.crash();
    wait(10.0).await;
    let rounds = rig.server.vitals().rounds().len();
    wait(600.0).await;
    assert_eq!(rig.server.vitals().rounds().len(), rounds);
    assert_eq!(
        rig.seat(Conditions::GOOD, idling())
            .await
            .0
            .board()
            .players
            .len(),
        3
    );
}

#[tokio::test(start_paused = true)]
async fn a_join_that_is_cut_short_at_any_moment_leaves_no_ghost() {
    let rig = Rig::start(1, |_| {});
    let (witness, _) = rig.seat(Conditions::GOOD, idling()).await;
    witness.take_events();
    for (millis, is_cancelled) in (0..420)
        .step_by(30)
        .flat_map(|it| [(it, true), (it, false)])
    {
        let machine = rig.machine(Conditions {
            loss: 0.0,
            jitter: 0.0,
            ..Conditions::POOR
        });
        let join = rig.join(rig.caller(&machine), idling());
        assert!(
            tokio::time::timeout(Duration::from_millis(millis), join)
                .await
                .is_err()
        );
        machine.cut_off(!is_cancelled);
    }
    wait(7.0).await;
    assert!(
        witness
            .take_events()
            .iter()
            .any(|event| matches!(event, Event::Joined(..)))
    );
    assert_eq!(witness.board().players.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_client_gives_up_in_words_when_its_place_would_be_gone() {
    let rig = Rig::start(1, |_| {});
    let (player, machine) = rig.seat(Conditions::GOOD, idling()).await;
    machine.cut_off(true);
    wait(120.0).await;
    assert!(player.is_playing());
    assert!(
        player
            .farewell()
            .await
            .contains("connection to the server was lost")
    );
}
