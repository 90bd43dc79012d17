//! Clients that the server must turn away, without troubling anyone else.

use korok_shared::{
    protocol::{
        Hello, HelloIntent, InputPacket, InputStep, JoinRequest, ServerStatus, Welcome,
        limits::MAX_INPUTS_PER_PACKET,
    },
    transport::{DialledConnection, PlayerKey, TransportError, dial},
};

use crate::support::{Game, wait_for};

async fn knock(game: &Game) -> (DialledConnection, JoinRequest) {
    let dialled = dial(&game.server.invite()).await.unwrap();
    let token = PlayerKey::random().token_for(dialled.fingerprint);
    (
        dialled,
        JoinRequest::new(token, "Mallory".parse().unwrap(), String::new()),
    )
}

async fn refusal(dialled: &DialledConnection, hello: &Hello) -> String {
    dialled
        .send_hello::<Welcome>(hello)
        .await
        .unwrap_err()
        .to_string()
}

#[tokio::test]
async fn another_protocol_is_refused_in_words_and_may_still_ask_for_the_status() {
    let game = Game::start(|_| {});
    let future = Hello {
        protocol: 99,
        version: "9.9".into(),
        intent: HelloIntent::Join(vec![1, 2, 3]),
    };

    let said = refusal(&knock(&game).await.0, &future).await;
    assert!(
        said.contains("speaks protocol 99; update whichever is older."),
        "{said}"
    );

    let asking = Hello {
        intent: HelloIntent::Status,
        ..future
    };
    let (status, ..) = knock(&game)
        .await
        .0
        .send_hello::<ServerStatus>(&asking)
        .await
        .unwrap();
    assert_eq!(status.phase, "lobby");
}

#[tokio::test]
async fn other_terrain_is_refused_in_words() {
    let game = Game::start(|_| {});
    let (dialled, join) = knock(&game).await;
    let hello = Hello::join(&JoinRequest {
        terrain_hash: 1,
        ..join
    });
    assert!(
        refusal(&dialled, &hello)
            .await
            .contains("different terrain")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_malformed_message_drops_its_sender_and_no_one_else() {
    enum Garbage {
        Datagram(Vec<u8>),
        Stream(Vec<u8>),
    }
    let game = Game::start(|_| {});
    let bystander = tokio::task::block_in_place(|| game.idler("Ada"));
    let steps = vec![InputStep::default(); MAX_INPUTS_PER_PACKET + 1];
    let too_many = InputPacket {
        steps,
        ..InputPacket::default()
    };

    for garbage in [
        Garbage::Datagram(vec![0xFF; 40]),
        Garbage::Datagram(Vec::new()),
        Garbage::Datagram(too_many.encode()),
        Garbage::Stream(vec![1, 0, 0, 0, 99]),
        Garbage::Stream(vec![0xFF; 4]),
    ] {
        let (dialled, join) = knock(&game).await;
        let (_, mut send, _receive) = dialled
            .send_hello::<Welcome>(&Hello::join(&join))
            .await
            .unwrap();
        match garbage {
            Garbage::Datagram(bytes) => dialled.connection.send_datagram(bytes.into()).unwrap(),
            Garbage::Stream(bytes) => send.write_all(&bytes).await.unwrap(),
        }
        let said = TransportError::from(dialled.connection.closed().await).to_string();
        assert!(said.contains("could not understand"), "{said}");
    }

    let _newcomer = tokio::task::block_in_place(|| game.idler("Bo"));
    wait_for("the bystander to see only the newcomer", || {
        let session = bystander.session.lock();
        let names: Vec<_> = session
            .scoreboard()
            .players
            .values()
            .map(|it| it.name.to_string())
            .collect();
        (names == ["Ada", "Bo"]).then_some(())
    });
}
