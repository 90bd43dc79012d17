//! Clients that the server must turn away, without troubling anyone else.

use korok_shared::{
    connection::TransportError,
    protocol::{
        Hello, HelloIntent, InputPacket, InputStep, JoinRequest, ServerStatus, Welcome,
        limits::MAX_INPUTS_PER_PACKET,
    },
    transport::{DialledConnection, PlayerKey, dial},
};
use tokio::task::block_in_place;

use crate::support::{LoopbackServer, poll_until};

async fn connect(server: &LoopbackServer) -> DialledConnection {
    dial(&server.invite()).await.unwrap()
}

fn valid_join_request(dialled: &DialledConnection) -> JoinRequest {
    let token = PlayerKey::random().token_for(dialled.fingerprint);
    JoinRequest::new(token, "Mallory".parse().unwrap(), String::new())
}

async fn assert_refused(dialled: &DialledConnection, hello: &Hello, expected: &str) {
    let error = dialled.send_hello::<Welcome>(hello).await.unwrap_err();
    assert!(error.to_string().contains(expected), "{error}");
}

#[tokio::test]
async fn another_protocol_version_is_refused_with_a_reason_and_may_still_ask_for_the_status() {
    let server = LoopbackServer::start(|_| {});
    let future_join = Hello {
        protocol: 99,
        version: "9.9".into(),
        intent: HelloIntent::Join(vec![1, 2, 3]),
    };

    let expected = "speaks protocol 99; update whichever is older.";
    assert_refused(&connect(&server).await, &future_join, expected).await;

    let future_query = Hello {
        intent: HelloIntent::Status,
        ..future_join
    };
    let dialled = connect(&server).await;
    let (status, ..) = dialled
        .send_hello::<ServerStatus>(&future_query)
        .await
        .unwrap();
    assert_eq!(status.phase, "lobby");
}

#[tokio::test]
async fn a_client_with_different_terrain_is_refused_with_a_reason() {
    let server = LoopbackServer::start(|_| {});
    let dialled = connect(&server).await;
    let hello = Hello::join(&JoinRequest {
        terrain_hash: 1,
        ..valid_join_request(&dialled)
    });
    assert_refused(&dialled, &hello, "different terrain").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_malformed_message_disconnects_its_sender_and_no_one_else() {
    enum MalformedPayload {
        Datagram(Vec<u8>),
        Stream(Vec<u8>),
    }
    let server = LoopbackServer::start(|_| {});
    let bystander = block_in_place(|| server.join_idle("Ada"));
    let too_many_steps = InputPacket {
        steps: vec![InputStep::default(); MAX_INPUTS_PER_PACKET + 1],
        ..InputPacket::default()
    };

    for garbage in [
        MalformedPayload::Datagram(vec![0xFF; 40]),
        MalformedPayload::Datagram(Vec::new()),
        MalformedPayload::Datagram(too_many_steps.encode()),
        MalformedPayload::Stream(vec![1, 0, 0, 0, 99]),
        MalformedPayload::Stream(vec![0xFF; 4]),
    ] {
        let dialled = connect(&server).await;
        let hello = Hello::join(&valid_join_request(&dialled));
        let (_, mut send, _receive) = dialled.send_hello::<Welcome>(&hello).await.unwrap();
        match garbage {
            MalformedPayload::Datagram(bytes) => {
                dialled.connection.send_datagram(bytes.into()).unwrap();
            }
            MalformedPayload::Stream(bytes) => send.write_all(&bytes).await.unwrap(),
        }
        let message = TransportError::from(dialled.connection.closed().await).to_string();
        assert!(message.contains("could not understand"), "{message}");
    }

    let _newcomer = block_in_place(|| server.join_idle("Bo"));
    poll_until("the bystander to see only the newcomer", || {
        let players = bystander.scoreboard().players;
        let names = players.values().map(|player| player.name.to_string());
        names.eq(["Ada", "Bo"])
    });
}
