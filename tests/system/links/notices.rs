//! Joins, refusals, kicks and shutdown notices on a link that loses three packets in ten.

use korok::net::ConnectOptions;
use korok_shared::protocol::Command;
use korok_tests::{LinkConditions, TestClient, TestServer, idle_script, sleep_seconds};
use tokio::{task::JoinSet, time::Instant};

const PLAYERS: usize = 30;

/// Has many players join at once, each from a lossy machine of their own.
async fn join_all(rig: &TestServer) -> Vec<Result<TestClient, String>> {
    let mut joins = JoinSet::new();
    for _ in 0..PLAYERS {
        let (invite, caller) = (
            rig.server.invite(),
            rig.connect_options(&rig.add_host(LinkConditions::LOSSY)),
        );
        joins.spawn(async move {
            TestClient::join(&invite, caller, idle_script())
                .await
                .map_err(|error| error.to_string())
        });
    }
    joins.join_all().await
}

async fn assert_all_are_told(players: Vec<TestClient>, words: &str) {
    for player in players {
        let said = player.disconnect_message().await;
        assert!(said.contains(words), "{said}");
    }
}

#[tokio::test(start_paused = true)]
async fn everyone_who_is_refused_learns_why() {
    let rig = TestServer::start(1, |config| config.password = Some("acorn".into()));
    for _ in 0..3 {
        for refusal in join_all(&rig).await {
            let said = refusal.err().unwrap();
            assert!(said.contains("password is missing or wrong"), "{said}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn everyone_gets_in_and_everyone_who_is_kicked_learns_why() {
    let host_key = korok_shared::transport::PlayerKey::random();
    let rig = TestServer::start(1, |config| {
        config.host = Some((host_key.clone(), Default::default()))
    });
    let caller = ConnectOptions {
        key: host_key,
        ..rig.connect_options(&rig.add_host(LinkConditions::PERFECT))
    };
    let host = rig.join(caller, idle_script()).await.unwrap();
    let guests: Vec<_> = join_all(&rig)
        .await
        .into_iter()
        .map(Result::unwrap)
        .collect();

    for guest in &guests {
        host.send_command(Command::Kick(guest.id()));
    }

    assert_all_are_told(guests, "removed you").await;
}

#[tokio::test(start_paused = true)]
async fn everyone_learns_of_a_shutdown_even_through_a_short_outage() {
    let rig = TestServer::start(1, |_| {});
    let mut players: Vec<_> = join_all(&rig)
        .await
        .into_iter()
        .map(Result::unwrap)
        .collect();
    let (unlucky, machine) = rig.add_client(LinkConditions::GOOD, idle_script()).await;
    players.push(unlucky);
    sleep_seconds(1.0).await;

    machine.set_offline(true);
    drop(rig);
    sleep_seconds(0.7).await;
    machine.set_offline(false);

    assert_all_are_told(players, "has ended the game").await;
}

#[tokio::test(start_paused = true)]
async fn a_join_goes_on_through_an_outage_once_the_server_has_answered() {
    let rig = TestServer::start(1, |_| {});
    let machine = rig.add_host(LinkConditions {
        loss: 0.0,
        ..LinkConditions::POOR
    });
    let outage = async {
        // The handshake is done after one round trip, and the welcome is due after two.
        sleep_seconds(0.25).await;
        machine.set_offline(true);
        sleep_seconds(20.0).await;
        machine.set_offline(false);
    };
    let (player, ()) =
        tokio::join!(biased; rig.join(rig.connect_options(&machine), idle_script()), outage);
    assert_eq!(player.unwrap().scoreboard().players.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_server_that_never_answers_is_given_up_within_ten_seconds() {
    let rig = TestServer::start(1, |_| {});
    let machine = rig.add_host(LinkConditions::GOOD);
    machine.set_offline(true);
    let began = Instant::now();
    let said = rig
        .join(rig.connect_options(&machine), idle_script())
        .await
        .err()
        .unwrap()
        .to_string();
    assert!(
        said.contains("No answer") && began.elapsed().as_secs() < 10,
        "{said}"
    );
}
