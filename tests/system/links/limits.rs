//! What happens at each limit, and that real players stay under them.

use korok::net::ConnectOptions;
use korok_shared::{
    protocol::{Command, Event, InputPacket},
    transport::TransportError,
};
use korok_tests::{LinkConditions, SimHost, TestClient, TestServer, idle_script, sleep_seconds};
use tokio::{task::JoinSet, time::Instant};

fn guarded() -> TestServer {
    TestServer::start(1, |config| config.password = Some("acorn".into()))
}

async fn try_password(
    rig: &TestServer,
    machine: &SimHost,
    password: &str,
) -> Result<TestClient, String> {
    let caller = ConnectOptions {
        password: password.into(),
        ..rig.connect_options(machine)
    };
    rig.join(caller, idle_script())
        .await
        .map_err(|error| error.to_string())
}

#[tokio::test(start_paused = true)]
async fn twenty_friends_behind_one_address_get_in_at_once_though_each_first_mistypes() {
    let rig = guarded();
    let router = rig.add_host(LinkConditions::POOR);
    let friend = |_| {
        let (invite, caller) = (rig.server.invite(), rig.connect_options(&router));
        async move {
            for password in ["", "acron"] {
                let caller = ConnectOptions {
                    password: password.into(),
                    ..caller.clone()
                };
                let refusal = TestClient::join(&invite, caller, idle_script())
                    .await
                    .err()
                    .unwrap();
                assert!(
                    refusal.to_string().contains("password is missing or wrong"),
                    "{refusal}"
                );
            }
            TestClient::join(
                &invite,
                ConnectOptions {
                    password: "acorn".into(),
                    ..caller
                },
                idle_script(),
            )
            .await
            .unwrap()
        }
    };
    let friends = (0..20).map(friend).collect::<JoinSet<_>>().join_all().await;
    sleep_seconds(3.0).await;
    assert!(
        friends
            .iter()
            .all(|friend| friend.view().players.len() == 19)
    );
}

#[tokio::test(start_paused = true)]
async fn a_password_matches_however_its_accents_are_composed() {
    let spellings = ["caf\u{E9}", "cafe\u{301}"];
    for set in spellings {
        let rig = TestServer::start(1, |config| config.password = Some(set.into()));
        let machine = rig.add_host(LinkConditions::PERFECT);
        for typed in spellings {
            assert!(try_password(&rig, &machine, typed).await.is_ok());
        }
        assert!(try_password(&rig, &machine, "cafe").await.is_err());
    }
}

#[tokio::test(start_paused = true)]
async fn chat_over_the_rate_is_returned_to_its_sender_and_to_no_one_else() {
    let rig = TestServer::start(1, |_| {});
    let (talker, _) = rig.add_client(LinkConditions::PERFECT, idle_script()).await;
    let (listener, _) = rig.add_client(LinkConditions::PERFECT, idle_script()).await;
    let heard = |player: &TestClient| -> Vec<String> {
        let said = player
            .take_events()
            .into_iter()
            .filter_map(|event| match event {
                Event::Said(_, words) => Some(words.to_string()),
                _ => None,
            });
        said.collect()
    };
    heard(&talker);
    heard(&listener);

    for number in 1..=7 {
        talker.send_command(Command::Say(number.to_string().into()));
    }
    sleep_seconds(1.0).await;

    assert_eq!(heard(&listener), ["1", "2", "3", "4", "5", "6"]);
    assert_eq!(
        heard(&talker)[6..],
        ["Too many messages at once, so this was not sent: 7"]
    );
}

#[tokio::test(start_paused = true)]
async fn guessing_locks_out_the_guessers_address_for_a_while_and_no_other() {
    let rig = guarded();
    let guesser = rig.add_host(LinkConditions::PERFECT);
    let mut answered = 0;
    for guess in 0..100 {
        let said = try_password(&rig, &guesser, &guess.to_string())
            .await
            .err()
            .unwrap();
        answered += u32::from(said.contains("missing or wrong"));
    }
    assert_eq!(answered, 30);
    assert!(
        try_password(&rig, &guesser, "acorn")
            .await
            .err()
            .unwrap()
            .contains("too many wrong")
    );
    assert!(
        try_password(&rig, &rig.add_host(LinkConditions::GOOD), "acorn")
            .await
            .is_ok()
    );
    sleep_seconds(60.0).await;
    assert!(try_password(&rig, &guesser, "acorn").await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn loiterers_at_the_door_are_limited_by_address_and_in_all_and_then_moved_on() {
    let (rig, mut loiterers) = (TestServer::start(1, |_| {}), Vec::new());
    for _ in 0..4 {
        let machine = rig.add_host(LinkConditions::PERFECT);
        for _ in 0..64 {
            loiterers.push(rig.dial(&machine).await.unwrap());
        }
        assert_eq!(rig.dial(&machine).await.err(), Some(TransportError::Busy));
    }
    let (newcomer, asked) = (rig.add_host(LinkConditions::GOOD), Instant::now());
    assert_eq!(rig.dial(&newcomer).await.err(), Some(TransportError::Busy));
    assert!(asked.elapsed().as_millis() < 200);

    sleep_seconds(7.5).await;
    assert!(
        rig.join(rig.connect_options(&newcomer), idle_script())
            .await
            .is_ok()
    );
}

#[tokio::test(start_paused = true)]
async fn a_client_that_stops_reading_is_let_go_and_slows_no_one() {
    let rig = TestServer::start(1, |_| {});
    let (bystander, _) = rig.add_client(LinkConditions::PERFECT, idle_script()).await;
    let (deaf, _unread) = rig
        .join_raw(&rig.add_host(LinkConditions::GOOD), "Deaf")
        .await;
    sleep_seconds(1.0).await;
    bystander.take_events();

    // Each visitor makes an event of the longest name, until every buffer on the way is full.
    let (name, mut visitors) = ("👩‍👩‍👦".repeat(7), 0);
    while deaf
        .connection
        .send_datagram(InputPacket::default().encode().into())
        .is_ok()
    {
        rig.join_raw(&rig.add_host(LinkConditions::PERFECT), &name)
            .await
            .0
            .close()
            .await;
        visitors += 1;
        assert!(visitors < 3000 && bystander.session.net_stats().loss[0] < 0.01);
    }
    let said = TransportError::from(deaf.connection.closed().await).to_string();
    assert!(said.contains("fell too far behind"), "{said}");
    let seen = bystander
        .take_events()
        .into_iter()
        .filter(|it| matches!(it, Event::Joined(..)));
    assert_eq!(seen.count(), visitors);
}
