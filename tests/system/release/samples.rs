//! One sample of every message and datagram. No two fields are alike, so that swapping two of them
//! changes the bytes.

use glam::{DVec2, DVec3};
use korok_shared::{
    connection::encode_frame,
    movement::{Body, Input, Stance, ViewAngles},
    protocol::{
        Command, Cue, Event, Hello, HelloIntent, HidingKind, Hint, InputPacket, InputStep,
        JoinRequest, KorokId, KorokState, MovementEpoch, Player, PlayerId, PlayerRole, PlayerRoute,
        PlayerState, PlayerToken, QuantizedLook, QuantizedPosition, RaceOutcome, RacePhase,
        Scoreboard, SensorLevel, ServerStatus, Snapshot, StatusPlayer, Welcome, WinRecord,
        WrappedCounter,
    },
    time::Tick,
};

const ADA: PlayerId = PlayerId(300);
const KOROK: KorokId = KorokId(70_000);
const POSITION: DVec3 = DVec3::new(-1234.5, 6.25, 78.0);
const HIDING_KINDS: [HidingKind; 6] = [
    HidingKind::Wanderer,
    HidingKind::Bush,
    HidingKind::Rock,
    HidingKind::Water,
    HidingKind::Trail,
    HidingKind::Summit,
];
const STANCES: [Stance; 7] = [
    Stance::Standing,
    Stance::Airborne,
    Stance::Gliding,
    Stance::Swimming,
    Stance::Working,
    Stance::Flying,
    Stance::Frozen,
];

/// Returns the name of each sample, and its bytes as they are sent.
pub(super) fn all() -> Vec<(String, Vec<u8>)> {
    let mut samples = vec![
        (
            "hello-status".into(),
            encode_frame(&hello(HelloIntent::Status)),
        ),
        ("hello-join".into(), encode_frame(&hello(join_intent()))),
        ("status".into(), encode_frame(&status())),
        ("welcome".into(), encode_frame(&welcome())),
    ];
    for (index, command) in commands().iter().enumerate() {
        samples.push((format!("command-{index}"), encode_frame(command)));
    }
    for (index, event) in events().iter().enumerate() {
        samples.push((format!("event-{index}"), encode_frame(event)));
    }
    samples.push(("inputs".into(), input_packet().encode()));

    let origin = QuantizedPosition::quantize(POSITION);
    let snapshots = [
        Snapshot::default(),
        snapshot(SensorLevel::Warm),
        snapshot(SensorLevel::Hot),
    ];
    for (index, snapshot) in snapshots.iter().enumerate() {
        samples.push((format!("snapshot-{index}"), snapshot.encode(origin)));
    }
    samples
}

fn player(role: PlayerRole) -> Player {
    Player {
        score: 3,
        scored_at: Tick(900),
        ready: true,
        handicap: -2,
        wins: 11,
        ..Player::new("Zoë".parse().unwrap(), 7, role)
    }
}

fn records() -> Vec<WinRecord> {
    vec![WinRecord {
        name: "Bo".parse().unwrap(),
        wins: 4,
        best_seconds: Some(61.5),
    }]
}

fn hello(intent: HelloIntent) -> Hello {
    Hello {
        protocol: 1,
        version: "0.1.0".into(),
        intent,
    }
}

fn join_intent() -> HelloIntent {
    let request = JoinRequest {
        token: PlayerToken([9; 32]),
        name: "Zoë".parse().unwrap(),
        colour: Some(7),
        password: "acorn".into(),
        terrain_hash: u64::MAX - 1,
    };
    Hello::join(&request).intent
}

fn status() -> ServerStatus {
    ServerStatus {
        name: "Korok Hunt".into(),
        version: "0.1.0".into(),
        seed: "hills".into(),
        phase: "hunt".into(),
        goal: 5,
        players: vec![StatusPlayer {
            name: "Zoë".into(),
            score: 3,
        }],
    }
}

fn welcome() -> Welcome {
    let absent_host = Player {
        away: true,
        ..player(PlayerRole::Host)
    };
    let mut scoreboard = Scoreboard::new(5, 17.5, DVec2::new(10.0, -20.0));
    scoreboard.players.insert(ADA, absent_host);
    scoreboard.deadline = Some(Tick(1800));
    scoreboard.records = records();
    Welcome {
        you: ADA,
        seed: "hills".parse().unwrap(),
        board: scoreboard,
        tick: Tick(1000),
        epoch: MovementEpoch(2),
        body: Body::new(POSITION, Stance::Swimming),
    }
}

fn commands() -> Vec<Command> {
    vec![
        Command::Ready,
        Command::Unready,
        Command::Fly(true),
        Command::Follow(Some(ADA)),
        Command::Shout,
        Command::Say("well met".parse().unwrap()),
        Command::Mark(POSITION),
        Command::Kick(ADA),
        Command::Handicap(ADA, -2),
        Command::Travel(7.into()),
    ]
}

fn events() -> Vec<Event> {
    let outcome = RaceOutcome {
        standings: vec![(ADA, player(PlayerRole::Guest))],
        ticks: 4000,
        timed_out: true,
        routes: vec![PlayerRoute {
            path: vec![[1, -2], [300, 4]],
            catches: vec![[5, -6]],
        }],
    };
    let mut events = vec![
        Event::Joined(
            ADA,
            Player {
                watching: true,
                ..player(PlayerRole::Rival)
            },
        ),
        Event::Left(ADA),
        Event::Away(ADA, true),
        Event::Kicked(ADA),
        Event::Recoloured(ADA, 7),
        Event::Handicapped(ADA, -2),
        Event::Said(Some(ADA), "well met".parse().unwrap()),
        Event::Marked(ADA, POSITION),
        Event::Travelled(7.into()),
        Event::Ready(ADA, true),
        Event::Entered(ADA),
        Event::Shouted(ADA),
        Event::Deadline(Some(Tick(1800))),
        Event::Records(records()),
        Event::Gathered(DVec2::new(10.0, -20.0)),
        Event::Phase(RacePhase::Lobby),
        Event::Phase(RacePhase::Countdown(Tick(180))),
        Event::Phase(RacePhase::Hunt(Tick(181))),
        Event::Phase(RacePhase::Results(outcome)),
        Event::Found {
            player: ADA,
            korok: KOROK,
            position: POSITION,
        },
    ];
    events.extend(HIDING_KINDS.map(|kind| Event::Caught {
        player: ADA,
        korok: KOROK,
        kind,
        hinted: true,
        position: POSITION,
        tick: Tick(900),
    }));
    events
}

fn input_packet() -> InputPacket {
    let running = Input {
        stick: [-5, 127],
        look: ViewAngles::new(1.0, -0.3),
        ..Input::default()
    };
    let inputs = [
        Input::default(),
        running,
        running,
        Input {
            jump: true,
            look: ViewAngles::new(1.001, -0.3),
            ..running
        },
        Input {
            sink: true,
            dolly: -9,
            ..running
        },
        Input {
            act: true,
            ..running
        },
    ];
    let step = |(input, index): (Input, u64)| InputStep {
        input,
        seen: WrappedCounter::from_count(500 + 8 * index),
    };
    let steps = inputs
        .into_iter()
        .zip([0, 1, 2, 3, 9, 10])
        .map(step)
        .collect();
    InputPacket {
        epoch: MovementEpoch(2),
        first_step: WrappedCounter::from_count(40_000),
        steps,
    }
}

fn snapshot(sensor_level: SensorLevel) -> Snapshot {
    let position_at = |metres: u32| {
        QuantizedPosition::quantize(POSITION + DVec3::new(1.0, -0.1, 0.5) * f64::from(metres))
    };
    let look = QuantizedLook::new(2.0, 0.4);
    let opponent = |(stance, id)| PlayerState {
        id: PlayerId(id),
        place: position_at(id),
        glance: look,
        stance,
    };
    let cue = |(kind, index): (HidingKind, u32)| Cue {
        id: KorokId(index),
        kind,
        place: position_at(9 * index),
        worker: (index == 2).then_some(ADA),
        progress: 40 * index as u8,
    };
    Snapshot {
        tick: WrappedCounter::from_count(50_000),
        epoch: MovementEpoch(2),
        steps: WrappedCounter::from_count(40_006),
        backlog: 3,
        body: Some(Body::new(POSITION, Stance::Gliding)),
        warmth: sensor_level,
        hint: Some(Hint::from_yaw(1.0)),
        koroks: vec![KorokState {
            id: KOROK,
            place: position_at(30),
            glance: look,
        }],
        cues: HIDING_KINDS.into_iter().zip(0..).map(cue).collect(),
        near: STANCES.into_iter().zip(1..).map(opponent).collect(),
        far_period: 4,
        far: vec![opponent((Stance::Flying, 5000))],
    }
}
