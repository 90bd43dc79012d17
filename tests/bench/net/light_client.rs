//! A client that is cheap enough for one core to run a thousand: it predicts and draws nothing.
//!
//! To the server it is a racer. It runs towards a target, jumps, and gusts as often as it may.

use std::collections::VecDeque;

use glam::{DVec2, Vec3Swizzles};
use korok_shared::{
    connection::{Connection, MessageBatch, Received},
    math::{Rng, angle_difference, direction_to_yaw, yaw_to_direction},
    movement::{Input, ViewAngles},
    protocol::{
        Command, Hello, InputPacket, InputStep, JoinRequest, MovementEpoch, PlayerToken, Snapshot,
        WrappedCounter, limits::MAX_INPUTS_PER_PACKET,
    },
    time::{SubTick, TICKS_PER_DATAGRAM, Tick},
};

/// Scattered players keep within this distance of where they began.
const SCATTER_METRES: f64 = 400.0;
const ARRIVAL_METRES: f64 = 15.0;
const MAX_TURN_RADIANS: f64 = 0.05;
/// The time on a player's screen is about this far behind the newest snapshot.
const VIEW_DELAY_TICKS: u64 = 6;

/// Where the players of a load test go.
#[derive(Clone, Copy)]
pub(crate) enum Formation {
    /// Each runs from one random place to the next.
    Scattered,
    /// All run to and fro through one place. Without one, it is where they began.
    Crowded(Option<DVec2>),
}

pub(crate) struct LightClient {
    connection: Box<dyn Connection>,
    rng: Rng,
    epoch: MovementEpoch,
    tick: u64,
    /// The number of steps of this epoch that the server has acknowledged, and those after them.
    acknowledged_steps: u64,
    unacknowledged: VecDeque<InputStep>,
    start: DVec2,
    /// Where the server last said that the body was.
    pub position: DVec2,
    waypoint: Option<DVec2>,
    yaw: f64,
}

impl LightClient {
    /// The first message of a new player.
    pub(crate) fn hello(seed: u64) -> Hello {
        let mut token = PlayerToken([0; 32]);
        token.0[..8].copy_from_slice(&seed.to_le_bytes());
        Hello::join(&JoinRequest::new(token, Default::default(), String::new()))
    }

    pub(crate) fn new(connection: Box<dyn Connection>, seed: u64) -> Self {
        Self {
            connection,
            rng: Rng::new(&[seed]),
            epoch: MovementEpoch(0),
            tick: 0,
            acknowledged_steps: 0,
            unacknowledged: VecDeque::new(),
            start: DVec2::ZERO,
            position: DVec2::ZERO,
            waypoint: None,
            yaw: 0.0,
        }
    }

    /// Votes to start a race, or enters the one that is under way.
    pub(crate) fn send_ready(&mut self) {
        self.connection
            .send_messages(MessageBatch::of(&Command::Ready))
            .unwrap();
    }

    /// Reads what has arrived, and sends the inputs of two more ticks.
    pub(crate) fn update(&mut self, formation: Formation) {
        while let Some(received) = self.connection.try_receive().unwrap() {
            if let Received::Datagram(bytes) = received {
                self.read_snapshot(&Snapshot::decode(&bytes).unwrap());
            }
        }
        let target = self.target(formation);
        for _ in 0..TICKS_PER_DATAGRAM {
            if self.unacknowledged.len() < MAX_INPUTS_PER_PACKET {
                let step = self.step_towards(target);
                self.unacknowledged.push_back(step);
            }
        }
        let packet = InputPacket {
            epoch: self.epoch,
            first_step: WrappedCounter::from_count(self.acknowledged_steps),
            steps: self.unacknowledged.iter().copied().collect(),
        };
        self.connection.send_datagram(packet.encode().into());
    }

    fn read_snapshot(&mut self, snapshot: &Snapshot) {
        self.tick = snapshot.tick.expand_near(self.tick);
        if let Some(body) = snapshot.body {
            self.position = body.position.xz();
        }
        if snapshot.epoch != self.epoch {
            self.epoch = snapshot.epoch;
            self.acknowledged_steps = 0;
            self.unacknowledged.clear();
            self.start = self.position;
            self.waypoint = None;
        }
        let received =
            snapshot.steps.expand_near(self.acknowledged_steps) + u64::from(snapshot.backlog);
        while self.acknowledged_steps < received && self.unacknowledged.pop_front().is_some() {
            self.acknowledged_steps += 1;
        }
    }

    fn target(&mut self, formation: Formation) -> DVec2 {
        if let Formation::Crowded(place) = formation {
            return place.unwrap_or(self.start);
        }
        self.waypoint
            .take_if(|waypoint| waypoint.distance(self.position) < ARRIVAL_METRES);
        *self.waypoint.get_or_insert_with(|| {
            let metres = SCATTER_METRES * self.rng.range(0.0, 1.0).sqrt();
            self.start + yaw_to_direction(self.rng.angle()) * metres
        })
    }

    fn step_towards(&mut self, target: DVec2) -> InputStep {
        let turn = angle_difference(self.yaw, direction_to_yaw(target - self.position));
        self.yaw += turn.clamp(-MAX_TURN_RADIANS, MAX_TURN_RADIANS) + self.rng.range(-0.01, 0.01);
        let input = Input {
            stick: [0, 127],
            look: ViewAngles::new(self.yaw, 0.0),
            jump: self.rng.chance(0.01),
            ..Input::default()
        };
        let seen = SubTick::from(Tick(self.tick)).minus_ticks(VIEW_DELAY_TICKS);
        InputStep {
            input: if self.rng.chance(0.02) {
                input.with_gust()
            } else {
                input
            },
            seen: WrappedCounter::from_count(seen.0),
        }
    }
}
