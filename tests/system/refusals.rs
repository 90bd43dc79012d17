//! Clients that the server must turn away, without troubling anyone else.

use korok_shared::{
    protocol::{
        Hello, InputPacket, Intent, Join, Status, Step, Welcome, limits::MAX_INPUTS_PER_PACKET,
    },
    transport::{Dialled, LinkError, PlayerKey, dial},
};

use crate::support::{Game, wait_for};

async fn knock(game: &Game) -> (Dialled, Join) {
    let dialled = dial(&game.server.invite()).await.unwrap();
    let token = PlayerKey::random().token_for(dialled.fingerprint);
    (
        dialled,
        Join::new(token, "Mallory".parse().unwrap(), String::new()),
    )
}

async fn refusal(dialled: &Dialled, hello: &Hello) -> String {
    dialled
        .greet::<Welcome>(hello)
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
        intent: Intent::Join(vec![1, 2, 3]),
    };

    let said = refusal(&knock(&game).await.0, &future).await;
    assert!(
        said.contains("speaks protocol 99; update whichever is older."),
        "{said}"
    );

    let asking = Hello {
        intent: Intent::Status,
        ..future
    };
    let (status, ..) = knock(&game).await.0.greet::<Status>(&asking).await.unwrap();
    assert_eq!(status.phase, "lobby");
}

#[tokio::test]
async fn other_terrain_is_refused_in_words() {
    let game = Game::start(|_| {});
    let (dialled, join) = knock(&game).await;
    let hello = Hello::join(&Join {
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
    let steps = vec![Step::default(); MAX_INPUTS_PER_PACKET + 1];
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
        let (_, mut send, _receive) = dialled.greet::<Welcome>(&Hello::join(&join)).await.unwrap();
        match garbage {
            Garbage::Datagram(bytes) => dialled.connection.send_datagram(bytes.into()).unwrap(),
            Garbage::Stream(bytes) => send.write_all(&bytes).await.unwrap(),
        }
        let said = LinkError::from(dialled.connection.closed().await).to_string();
        assert!(said.contains("could not understand"), "{said}");
    }

    let _newcomer = tokio::task::block_in_place(|| game.idler("Bo"));
    wait_for("the bystander to see only the newcomer", || {
        let session = bystander.live.lock();
        let names: Vec<_> = session
            .board()
            .players
            .values()
            .map(|it| it.name.to_string())
            .collect();
        (names == ["Ada", "Bo"]).then_some(())
    });
}
