//! A libFuzzer target for every parser of untrusted input. `scripts/fuzz` runs it.
//!
//! The first byte picks the parser. Nothing may panic, and whatever is accepted must survive a
//! round trip: it must mean the same when it is written and parsed again.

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
    replay::{Replay, ReplayError},
    session::Session,
    time::Tick,
    world::{Seed, World},
};
use serde::{Serialize, de::DeserializeOwned};

const TARGETS: [fn(&[u8]); 15] = [
    fuzz_invite,
    fuzz_text::<ServerAddress>,
    fuzz_text::<PlayerName>,
    fuzz_text::<Seed>,
    fuzz_message::<Hello>,
    fuzz_message::<JoinRequest>,
    fuzz_message::<Command>,
    fuzz_message::<ServerStatus>,
    fuzz_message::<Welcome>,
    fuzz_message::<Event>,
    fuzz_input_packet,
    fuzz_session,
    fuzz_text::<ChatMessage>,
    |bytes| fuzz_replay(Replay::from_bytes(bytes)),
    |bytes| fuzz_replay(Replay::from_payload(bytes)),
];
const SECONDS_PER_MESSAGE: f64 = 0.02;

static WORLD: LazyLock<World> = LazyLock::new(|| World::new(&Seed::from(1)));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((&selector, input)) = bytes.split_first() {
        let target = TARGETS[usize::from(selector) % TARGETS.len()];
        target(input);
    }
});

fn fuzz_text<T: FromStr<Err: Display> + Display + PartialEq + Debug>(bytes: &[u8]) {
    match String::from_utf8_lossy(bytes).parse::<T>() {
        Ok(parsed) => assert_eq!(parsed.to_string().parse().ok(), Some(parsed)),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

fn fuzz_invite(bytes: &[u8]) {
    fuzz_text::<Invite>(bytes);
    if let Ok(invite) = String::from_utf8_lossy(bytes).parse::<Invite>()
        && invite.fingerprint.is_some()
    {
        assert_eq!(invite.link().parse(), Ok(invite));
    }
}

/// Compares encodings and not values, because a message may hold a NaN, which equals nothing.
fn fuzz_message<T: Serialize + DeserializeOwned>(bytes: &[u8]) {
    let reencode = |bytes: &[u8]| codec::decode::<T>(bytes).map(|message| codec::encode(&message));
    if let Ok(encoded) = reencode(bytes) {
        assert_eq!(reencode(&encoded), Ok(encoded));
    }
}

fn fuzz_input_packet(bytes: &[u8]) {
    if let Ok(packet) = InputPacket::decode(bytes) {
        // Encoding may leave the last steps out, so only those that remain are compared.
        let round_trip = InputPacket::decode(&packet.encode());
        assert!(round_trip.is_ok_and(|decoded| packet.steps.starts_with(&decoded.steps)));
    }
}

/// A replay that is accepted must play, and must tell its story in harmless text.
fn fuzz_replay(read: Result<Replay, ReplayError>) {
    let Ok(replay) = read else {
        return;
    };
    for share in [0.0, 0.01, 0.5, 1.1] {
        let frame = replay.frame_at(share * replay.header.seconds);
        assert!(frame.hour.is_finite());
        assert!(
            frame
                .players
                .iter()
                .all(|(_, pose)| pose.position.is_finite())
        );
    }
    assert!(
        replay
            .summary()
            .events
            .iter()
            .all(|event| !event.text.contains(char::is_control))
    );
    assert_eq!(Replay::from_bytes(&replay.to_bytes()), Ok(replay));
}

/// Plays a session against a server that may send anything. Each message follows its length byte.
fn fuzz_session(mut bytes: &[u8]) {
    let mut now_seconds = 0.0;
    let mut session = Session::new(welcome(), WORLD.clone(), now_seconds);
    while let Some((&length, rest)) = bytes.split_first()
        && let Some((message, rest)) = rest.split_at_checked(length.into())
    {
        bytes = rest;
        now_seconds += SECONDS_PER_MESSAGE;
        deliver(&mut session, message, now_seconds);
        session.advance(now_seconds, |_, _| Input {
            stick: [0, 127],
            ..Input::default()
        });
        assert_view_is_finite(&session, now_seconds);
    }
    WORLD.unload_far_from(&[DVec2::ZERO]);
}

/// Creates the welcome to a lobby of four players.
fn welcome() -> Welcome {
    let mut scoreboard = Scoreboard::new(5, 15.0, DVec2::ZERO);
    for id in 0..4 {
        let player = Player::new(PlayerName::default(), 0, PlayerRole::Guest);
        scoreboard.apply(&Event::Joined(PlayerId(id), player));
    }
    Welcome {
        you: PlayerId(0),
        seed: WORLD.seed().clone(),
        board: scoreboard,
        tick: Tick(0),
        epoch: MovementEpoch(0),
        body: Body::new(WORLD.ground_point(DVec2::ZERO), Stance::Standing),
    }
}

/// Gives the message to the session as a snapshot or else as an event, if it is valid as either.
fn deliver(session: &mut Session, message: &[u8], now_seconds: f64) {
    if let Ok(snapshot) = Snapshot::decode(message) {
        let round_trip = Snapshot::decode(&snapshot.encode(QuantizedPosition::default()));
        assert_eq!(round_trip.as_ref(), Ok(&snapshot));
        session.receive_snapshot(&snapshot, now_seconds);
    } else if let Ok(event) = codec::decode(message).and_then(Event::validated) {
        session.receive_event(&event);
    }
}

fn assert_view_is_finite(session: &Session, now_seconds: f64) {
    let view = session.view(now_seconds);
    assert!(view.me.position.is_finite());
    for (_, pose) in &view.players {
        assert!(pose.position.is_finite());
    }
    for (_, pose) in &view.koroks {
        assert!(pose.position.is_finite());
    }
    let scoreboard = session.scoreboard();
    assert!(scoreboard.clearing.is_finite());
    assert!(
        scoreboard
            .hour_of_day(session.rules(), view.seconds)
            .is_finite()
    );
}
