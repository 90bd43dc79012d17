//! Feeds libFuzzer's bytes to every parser; the first byte picks which. `scripts/fuzz` runs it.
//!
//! Nothing may panic, and whatever is accepted must mean the same when it is written and read back.

#![no_main]

use std::{
    fmt::{Debug, Display},
    str::FromStr,
    sync::LazyLock,
};

use glam::DVec2;
use korok_shared::{
    movement::{Body, Input, Stance},
    protocol::{
        ChatMessage, Command, Event, Hello, InputPacket, Invite, JoinRequest, MovementEpoch,
        Player, PlayerId, PlayerName, PlayerRole, QuantizedPosition, Scoreboard, ServerAddress,
        ServerStatus, Snapshot, Welcome, codec,
    },
    session::Session,
    time::Tick,
    world::{Seed, World},
};
use serde::{Serialize, de::DeserializeOwned};

static WORLD: LazyLock<World> = LazyLock::new(|| World::new(&Seed::from(1)));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((which, bytes)) = bytes.split_first() else {
        return;
    };
    match which % 13 {
        0 => invite(bytes),
        1 => text::<ServerAddress>(bytes),
        2 => text::<PlayerName>(bytes),
        3 => text::<Seed>(bytes),

        4 => message::<Hello>(bytes),
        5 => message::<JoinRequest>(bytes),
        6 => message::<Command>(bytes),
        7 => message::<ServerStatus>(bytes),
        8 => message::<Welcome>(bytes),
        9 => message::<Event>(bytes),
        10 => inputs(bytes),
        11 => session(bytes),
        _ => text::<ChatMessage>(bytes),
    }
});

fn text<T: FromStr<Err: Display> + Display + PartialEq + Debug>(bytes: &[u8]) {
    match String::from_utf8_lossy(bytes).parse::<T>() {
        Ok(read) => assert_eq!(read.to_string().parse().ok(), Some(read)),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

fn invite(bytes: &[u8]) {
    text::<Invite>(bytes);
    if let Ok(read) = String::from_utf8_lossy(bytes).parse::<Invite>()
        && read.fingerprint.is_some()
    {
        assert_eq!(read.link().parse(), Ok(read));
    }
}

fn message<T: Serialize + DeserializeOwned>(bytes: &[u8]) {
    if let Ok(written) = codec::decode::<T>(bytes).map(|read| codec::encode(&read)) {
        assert_eq!(
            codec::decode::<T>(&written).map(|read| codec::encode(&read)),
            Ok(written)
        );
    }
}

fn inputs(bytes: &[u8]) {
    if let Ok(read) = InputPacket::decode(bytes) {
        let again = InputPacket::decode(&read.encode());
        assert!(again.is_ok_and(|again| read.steps.starts_with(&again.steps)));
    }
}

/// A server that says anything at all: messages, each after its length.
fn session(mut bytes: &[u8]) {
    let mut board = Scoreboard::new(5, 15.0, DVec2::ZERO);
    for id in 0..4 {
        board.apply(&Event::Joined(
            PlayerId(id),
            Player::new(PlayerName::default(), 0, PlayerRole::Guest),
        ));
    }
    let (seed, body) = (
        WORLD.seed().clone(),
        Body::new(WORLD.ground_point(DVec2::ZERO), Stance::Standing),
    );
    let welcome = Welcome {
        you: PlayerId(0),
        seed,
        board,
        tick: Tick(0),
        epoch: MovementEpoch(0),
        body,
    };
    let (mut session, mut now) = (Session::new(welcome, WORLD.clone(), 0.0), 0.0);
    while let Some((&length, rest)) = bytes.split_first()
        && let Some((message, rest)) = rest.split_at_checked(length.into())
    {
        (bytes, now) = (rest, now + 0.02);
        if let Ok(snapshot) = Snapshot::decode(message) {
            assert_eq!(
                Snapshot::decode(&snapshot.encode(QuantizedPosition::default())).as_ref(),
                Ok(&snapshot)
            );
            session.receive_snapshot(&snapshot, now);
        } else if let Ok(event) = codec::decode(message).and_then(Event::validated) {
            session.receive_event(&event);
        }
        session.advance(now, |_, _| Input {
            stick: [0, 127],
            ..Input::default()
        });
        let view = session.view(now);
        let others = view
            .players
            .iter()
            .map(|it| it.1)
            .chain(view.koroks.iter().map(|it| it.1));
        assert!(
            others
                .chain([view.me])
                .all(|pose| pose.position.is_finite())
        );
        assert!(
            session.scoreboard().clearing.is_finite()
                && session.scoreboard().hour_of_day(view.seconds).is_finite()
        );
    }
    WORLD.unload_far_from(&[DVec2::ZERO]);
}
