//! One sample of every message and datagram, with no two fields alike.

use glam::{DVec2, DVec3};
use korok_shared::{
    movement::{Body, Input, Look, Stance},
    protocol::{
        Board, Command, Cue, Epoch, Event, Glance, Hello, Hiding, Hint, InputPacket, Intent, Join,
        KorokId, KorokState, Outcome, Phase, Place, Player, PlayerId, PlayerState, PlayerToken,
        Record, Role, Route, Snapshot, Status, StatusPlayer, Step, Warmth, Welcome, Wrapped,
    },
    time::Tick,
    transport::frame,
};

const ADA: PlayerId = PlayerId(300);
const KOROK: KorokId = KorokId(70_000);
const POSITION: DVec3 = DVec3::new(-1234.5, 6.25, 78.0);

/// The name of each sample, and its bytes as they are sent.
pub(super) fn all() -> Vec<(String, Vec<u8>)> {
    let mut samples = greetings();
    for (index, command) in commands().iter().enumerate() {
        samples.push((format!("command-{index}"), frame(command)));
    }
    for (index, event) in events().iter().enumerate() {
        samples.push((format!("event-{index}"), frame(event)));
    }
    samples.push(("inputs".into(), inputs().encode()));
    for (index, warmth) in [Warmth::Cold, Warmth::Warm, Warmth::Hot]
        .into_iter()
        .enumerate()
    {
        let snapshot = if index == 0 {
            Snapshot::default()
        } else {
            snapshot(warmth)
        };
        samples.push((
            format!("snapshot-{index}"),
            snapshot.encode(Place::of(POSITION)),
        ));
    }
    samples
}

fn player(role: Role) -> Player {
    let new = Player::new("Zoë".parse().unwrap(), 7, role);
    Player {
        score: 3,
        scored_at: Tick(900),
        ready: true,
        handicap: -2,
        wins: 11,
        ..new
    }
}

fn records() -> Vec<Record> {
    vec![Record {
        name: "Bo".parse().unwrap(),
        wins: 4,
        best_seconds: Some(61.5),
    }]
}

fn greetings() -> Vec<(String, Vec<u8>)> {
    let hello = |intent| Hello {
        protocol: 1,
        version: "0.1.0".into(),
        intent,
    };
    let join = Join {
        token: PlayerToken([9; 32]),
        name: "Zoë".parse().unwrap(),
        colour: Some(7),
        password: "acorn".into(),
        terrain_hash: u64::MAX - 1,
    };
    let status = Status {
        name: "Korok Hunt".into(),
        version: "0.1.0".into(),
        seed: "hills".into(),
        phase: "hunt".into(),
        goal: 5,
        players: vec![StatusPlayer {
            name: "Zoë".into(),
            score: 3,
        }],
    };
    let mut board = Board::new(5, 17.5, DVec2::new(10.0, -20.0));
    board.players.insert(
        ADA,
        Player {
            away: true,
            ..player(Role::Host)
        },
    );
    board.deadline = Some(Tick(1800));
    board.records = records();
    let body = Body::new(POSITION, Stance::Swimming);
    let seed = "hills".parse().unwrap();
    let welcome = Welcome {
        you: ADA,
        seed,
        board,
        tick: Tick(1000),
        epoch: Epoch(2),
        body,
    };
    vec![
        ("hello-status".into(), frame(&hello(Intent::Status))),
        (
            "hello-join".into(),
            frame(&hello(Hello::join(&join).intent)),
        ),
        ("status".into(), frame(&status)),
        ("welcome".into(), frame(&welcome)),
    ]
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
    let outcome = Outcome {
        standings: vec![(ADA, player(Role::Guest))],
        ticks: 4000,
        timed_out: true,
        routes: vec![Route {
            path: vec![[1, -2], [300, 4]],
            catches: vec![[5, -6]],
        }],
    };
    let mut events = vec![
        Event::Joined(
            ADA,
            Player {
                watching: true,
                ..player(Role::Rival)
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
        Event::Phase(Phase::Lobby),
        Event::Phase(Phase::Countdown(Tick(180))),
        Event::Phase(Phase::Hunt(Tick(181))),
        Event::Phase(Phase::Results(outcome)),
        Event::Found {
            player: ADA,
            korok: KOROK,
            position: POSITION,
        },
    ];
    events.extend(HIDINGS.map(|kind| Event::Caught {
        player: ADA,
        korok: KOROK,
        kind,
        hinted: true,
        position: POSITION,
        tick: Tick(900),
    }));
    events
}

const HIDINGS: [Hiding; 6] = [
    Hiding::Wanderer,
    Hiding::Bush,
    Hiding::Rock,
    Hiding::Water,
    Hiding::Trail,
    Hiding::Summit,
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

fn inputs() -> InputPacket {
    let running = Input {
        stick: [-5, 127],
        look: Look::new(1.0, -0.3),
        ..Input::default()
    };
    let inputs = [
        Input::default(),
        running,
        running,
        Input {
            jump: true,
            look: Look::new(1.001, -0.3),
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
    let step = |(input, index): (Input, u64)| Step {
        input,
        seen: Wrapped::of(500 + 8 * index),
    };
    let steps = inputs
        .into_iter()
        .zip([0, 1, 2, 3, 9, 10])
        .map(step)
        .collect();
    InputPacket {
        epoch: Epoch(2),
        first_step: Wrapped::of(40_000),
        steps,
    }
}

fn snapshot(warmth: Warmth) -> Snapshot {
    let place = |metres: u32| Place::of(POSITION + DVec3::new(1.0, -0.1, 0.5) * f64::from(metres));
    let glance = Glance::new(2.0, 0.4);
    let other = |(stance, id)| PlayerState {
        id: PlayerId(id),
        place: place(id),
        glance,
        stance,
    };
    let cue = |(kind, index): (Hiding, u32)| Cue {
        id: KorokId(index),
        kind,
        place: place(9 * index),
        worker: (index == 2).then_some(ADA),
        progress: 40 * index as u8,
    };
    Snapshot {
        tick: Wrapped::of(50_000),
        epoch: Epoch(2),
        steps: Wrapped::of(40_006),
        backlog: 3,
        body: Some(Body::new(POSITION, Stance::Gliding)),
        warmth,
        hint: Some(Hint::towards(1.0)),
        koroks: vec![KorokState {
            id: KOROK,
            place: place(30),
            glance,
        }],
        cues: HIDINGS.into_iter().zip(0..).map(cue).collect(),
        near: STANCES.into_iter().zip(1..).map(other).collect(),
        far_period: 4,
        far: vec![other((Stance::Flying, 5000))],
    }
}
