//! What happens at each of the server's limits, and that honest players stay under them.

use korok::net::ConnectOptions;
use korok_shared::{
    connection::TransportError,
    protocol::{Command, Event, InputPacket, Invite},
};
use korok_tests::{LinkConditions, SimHost, TestClient, TestServer, idle_script, sleep_seconds};
use tokio::{task::JoinSet, time::Instant};

use crate::support::{refusal_message, with_password};

const PASSWORD: &str = "acorn";

fn server_with_password(password: &str) -> TestServer {
    TestServer::start(1, |config| config.password = Some(password.into()))
}

async fn try_password(
    server: &TestServer,
    host: &SimHost,
    password: &str,
) -> Result<TestClient, TransportError> {
    let options = with_password(server.connect_options(host), password);
    server.join(options, idle_script()).await
}

async fn join_after_two_mistakes(invite: Invite, options: ConnectOptions) -> TestClient {
    for mistake in ["", "acron"] {
        let options = with_password(options.clone(), mistake);
        let message = refusal_message(TestClient::join(&invite, options, idle_script()).await);
        assert!(
            message.contains("password is missing or wrong"),
            "{message}"
        );
    }
    TestClient::join(&invite, with_password(options, PASSWORD), idle_script())
        .await
        .unwrap()
}

/// Returns the chat that a client has received since the last call.
fn take_chat(client: &TestClient) -> Vec<String> {
    client
        .take_events()
        .into_iter()
        .filter_map(|event| match event {
            Event::Said(_, message) => Some(message.to_string()),
            _ => None,
        })
        .collect()
}

#[tokio::test(start_paused = true)]
async fn twenty_friends_behind_one_address_get_in_at_once_though_each_first_mistypes() {
    let server = server_with_password(PASSWORD);
    let router = server.add_host(LinkConditions::POOR);

    let mut joins = JoinSet::new();
    for _ in 0..20 {
        let options = server.connect_options(&router);
        joins.spawn(join_after_two_mistakes(server.server.invite(), options));
    }
    let friends = joins.join_all().await;
    sleep_seconds(3.0).await;

    for friend in &friends {
        assert_eq!(friend.view().players.len(), 19);
    }
}

#[tokio::test(start_paused = true)]
async fn a_password_matches_however_its_accents_are_composed() {
    let spellings = ["caf\u{E9}", "cafe\u{301}"];
    for configured in spellings {
        let server = server_with_password(configured);
        let host = server.add_host(LinkConditions::PERFECT);
        for typed in spellings {
            assert!(try_password(&server, &host, typed).await.is_ok());
        }
        assert!(try_password(&server, &host, "cafe").await.is_err());
    }
}

#[tokio::test(start_paused = true)]
async fn chat_over_the_rate_limit_is_returned_to_its_sender_and_to_no_one_else() {
    let server = TestServer::start(1, |_| {});
    let link = LinkConditions::PERFECT;
    let (talker, _) = server.add_client(link, idle_script()).await;
    let (listener, _) = server.add_client(link, idle_script()).await;
    talker.take_events();
    listener.take_events();

    for number in 1..=7 {
        talker.send_command(Command::Say(number.to_string().into()));
    }
    sleep_seconds(1.0).await;

    assert_eq!(take_chat(&listener), ["1", "2", "3", "4", "5", "6"]);
    assert_eq!(
        take_chat(&talker)[6..],
        ["Too many messages at once, so this was not sent: 7"]
    );
}

#[tokio::test(start_paused = true)]
async fn guessing_passwords_locks_out_that_address_for_a_while_and_no_other() {
    let server = server_with_password(PASSWORD);
    let guesser = server.add_host(LinkConditions::PERFECT);

    let mut guesses_checked = 0;
    for guess in 0..100 {
        let message = refusal_message(try_password(&server, &guesser, &guess.to_string()).await);
        if message.contains("missing or wrong") {
            guesses_checked += 1;
        }
    }
    assert_eq!(guesses_checked, 30);

    let message = refusal_message(try_password(&server, &guesser, PASSWORD).await);
    assert!(message.contains("too many wrong"), "{message}");
    let other_host = server.add_host(LinkConditions::GOOD);
    assert!(try_password(&server, &other_host, PASSWORD).await.is_ok());
    sleep_seconds(60.0).await;
    assert!(try_password(&server, &guesser, PASSWORD).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn connections_that_send_no_hello_are_limited_by_address_and_in_total_and_time_out() {
    let server = TestServer::start(1, |_| {});
    let mut silent_connections = Vec::new();
    for _ in 0..4 {
        let host = server.add_host(LinkConditions::PERFECT);
        for _ in 0..64 {
            silent_connections.push(server.dial(&host).await.unwrap());
        }
        assert_eq!(server.dial(&host).await.err(), Some(TransportError::Busy));
    }

    let newcomer = server.add_host(LinkConditions::GOOD);
    let dialled_at = Instant::now();
    let error = server.dial(&newcomer).await.err();
    assert_eq!(error, Some(TransportError::Busy));
    assert!(dialled_at.elapsed().as_millis() < 200);

    sleep_seconds(7.5).await;
    let options = server.connect_options(&newcomer);
    assert!(server.join(options, idle_script()).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_client_that_stops_reading_is_disconnected_and_slows_no_one() {
    let server = TestServer::start(1, |_| {});
    let (bystander, _) = server
        .add_client(LinkConditions::PERFECT, idle_script())
        .await;
    let host = server.add_host(LinkConditions::GOOD);
    let (non_reader, _unread_streams) = server.join_raw(&host, "Deaf").await;
    let keep_alive = || {
        let packet = InputPacket::default().encode();
        non_reader.connection.send_datagram(packet.into())
    };
    sleep_seconds(1.0).await;
    bystander.take_events();

    // Each visitor causes an event with the longest name, until every buffer on the way is full.
    let longest_name = "👩‍👩‍👦".repeat(7);
    let mut visitors = 0;
    while keep_alive().is_ok() {
        let host = server.add_host(LinkConditions::PERFECT);
        let (visitor, _streams) = server.join_raw(&host, &longest_name).await;
        visitor.close().await;
        visitors += 1;
        assert!(visitors < 3000);
        let loss_down = bystander.session.net_stats().down.loss;
        assert!(loss_down < 0.01);
    }

    let message = TransportError::from(non_reader.connection.closed().await).to_string();
    assert!(message.contains("fell too far behind"), "{message}");
    let joins_seen = bystander
        .take_events()
        .into_iter()
        .filter(|event| matches!(event, Event::Joined(..)));
    assert_eq!(joins_seen.count(), visitors);
}
