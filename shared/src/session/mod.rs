//! One player's view of the race: events and snapshots in, inputs and a [`View`] out.
//!
//! There is no socket and no clock here. `now` is local time in seconds, from any fixed start.

mod clock;
mod others;
mod prediction;
mod slew;
mod track;

use glam::DVec3;

use clock::Clock;
use others::Others;
use prediction::Prediction;
pub use track::Pose;

use crate::{
    movement::{Input, ViewAngles},
    protocol::{
        Cue, Event, Hint, InputPacket, KorokId, PlayerId, Scoreboard, SensorLevel, Snapshot,
        Welcome,
    },
    time::{SubTick, TICK_SECONDS, Tick},
    world::World,
};

/// After a longer stall than this, the steps that were missed are not made up.
const MAX_CATCH_UP_SECONDS: f64 = 0.5;
/// A longer backlog than this means that the server, after a stall, may not grant our steps as
/// fast as they came. Left alone it would be lag for good.
const HEALTHY_BACKLOG: u8 = 14;
/// How long each step too many holds the next one back, per snapshot.
const EASE_OFF_SECONDS: f64 = 0.01 * TICK_SECONDS;

/// A client's side of the game.
pub struct Session {
    me: PlayerId,
    world: World,
    board: Scoreboard,
    clock: Clock,
    prediction: Prediction,
    look: ViewAngles,
    /// The local time that prediction has been stepped up to.
    stepped_to: f64,
    others: Others,
}

/// Where everything is at one moment.
#[derive(Clone, Debug)]
pub struct View {
    /// The game time shown, in seconds.
    pub seconds: f64,
    /// This player, predicted.
    pub me: Pose,
    /// The others, interpolated.
    pub players: Vec<(PlayerId, Pose)>,
    /// The koroks in range, interpolated.
    pub koroks: Vec<(KorokId, Pose)>,
    /// The signs of hidden ones.
    pub cues: Vec<Cue<DVec3>>,
    /// The sensor.
    pub warmth: SensorLevel,
    /// The way that the wind points, if it does.
    pub hint: Option<Hint>,
    /// From 0 to 1: how much of this player's shaking or lifting is done.
    pub effort: f64,
}

impl View {
    /// A world with no one else in it.
    pub fn alone(me: Pose) -> Self {
        let (players, koroks, cues) = Default::default();
        Self {
            seconds: 0.0,
            me,
            players,
            koroks,
            cues,
            warmth: SensorLevel::Cold,
            hint: None,
            effort: 0.0,
        }
    }
}

impl Session {
    /// Begins with the server's welcome. `world` must be that of the welcome's seed.
    pub fn new(welcome: Welcome, world: World, now: f64) -> Self {
        Self {
            me: welcome.you,
            world,
            board: welcome.board,
            clock: Clock::new(welcome.tick, now),
            prediction: Prediction::new(welcome.epoch, welcome.body),
            look: ViewAngles::default(),
            stepped_to: now,
            others: Others::default(),
        }
    }

    /// Begins again with the welcome to a new connection.
    pub fn resume(&mut self, welcome: Welcome, world: World, now: f64) {
        let corrections = self.correction_count();
        *self = Self::new(welcome, world, now);
        self.prediction.corrections = corrections;
    }

    /// Whose session this is.
    pub fn player_id(&self) -> PlayerId {
        self.me
    }

    /// The world of the server's seed.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The race, as of the latest event.
    pub fn scoreboard(&self) -> &Scoreboard {
        &self.board
    }

    /// How many predictions the server has overruled.
    pub fn correction_count(&self) -> u64 {
        self.prediction.corrections
    }

    /// How long after their arrival others are drawn, in seconds.
    pub fn interpolation_delay_seconds(&self) -> f64 {
        self.clock.delay()
    }

    /// The tick of the newest snapshot.
    pub fn newest_snapshot_tick(&self) -> Tick {
        self.clock.newest()
    }

    /// Takes the next event from the stream.
    pub fn receive_event(&mut self, event: &Event) {
        self.board.apply(event);
        self.others
            .hear(event, self.newest_snapshot_tick().seconds());
    }

    /// Changes over to the world that an [`Event::Travelled`] names.
    pub fn set_world(&mut self, world: World) {
        self.world = world;
    }

    /// Takes a snapshot. One that is older than another already taken is ignored.
    pub fn receive_snapshot(&mut self, snapshot: &Snapshot, now: f64) {
        let tick = Tick(snapshot.tick.expand_near(self.newest_snapshot_tick().0));
        if tick <= self.newest_snapshot_tick() {
            return;
        }
        // Steps keep pace with the server's clock, however ours drifts.
        self.stepped_to -= self.clock.observe(tick, now);
        let excess = snapshot.backlog.saturating_sub(HEALTHY_BACKLOG);
        self.stepped_to += f64::from(excess) * EASE_OFF_SECONDS;
        self.prediction.reconcile(snapshot, &self.world);
        self.others
            .see(snapshot, tick.seconds(), self.clock.shown(now), &self.board);
    }

    /// Takes every step that is due by `now`, asking `pilot` for the input of each.
    ///
    /// The pilot is given the session and the local time of the step.
    pub fn advance(&mut self, now: f64, mut pilot: impl FnMut(&Self, f64) -> Input) {
        self.stepped_to = self.stepped_to.max(now - MAX_CATCH_UP_SECONDS);
        // Half a step early, so that a timer that fires once a tick gets one step each time.
        while self.stepped_to + TICK_SECONDS / 2.0 <= now {
            self.stepped_to += TICK_SECONDS;
            let input = pilot(self, self.stepped_to);
            // The picture runs one step behind.
            let seen = SubTick::from_seconds(self.seen(self.stepped_to + TICK_SECONDS));
            self.look = input.look;
            self.prediction.step(input, seen, &self.world);
        }
    }

    /// The datagram to send next.
    pub fn input_packet(&self) -> InputPacket {
        self.prediction.packet()
    }

    /// Where everything is at `now`.
    pub fn view(&self, now: f64) -> View {
        let players = self.others.players(self.clock.shown(now)).collect();
        View {
            players,
            ..self.view_without_players(now)
        }
    }

    /// The same, for whoever has no use for a crowd of hundreds.
    pub fn view_without_players(&self, now: f64) -> View {
        let body = self.prediction.body();
        // The picture runs one step behind, and may overshoot a little if the next step is late.
        let fraction = ((now - self.stepped_to) / TICK_SECONDS).clamp(-0.5, 1.5);
        let me = Pose {
            position: self.prediction.drawn(fraction),
            velocity: body.velocity,
            yaw: self.look.yaw(),
            pitch: self.look.pitch(),
            stance: body.stance,
        };
        View {
            seconds: self.clock.shown(now),
            me,
            players: Vec::new(),
            koroks: self.others.koroks(self.seen(now)).collect(),
            cues: self.others.cues.clone(),
            warmth: self.others.warmth,
            hint: self.others.hint,
            effort: body.interaction_progress(),
        }
    }

    /// The game time of the koroks on screen, which wait when there is no news of them.
    fn seen(&self, now: f64) -> f64 {
        self.clock
            .shown(now)
            .min(self.newest_snapshot_tick().seconds())
    }
}
