//! One player's view of the race: events and snapshots in, inputs and a [`View`] out.
//!
//! There is no socket and no clock here. `now` is local time in seconds, from any fixed start.

mod clock;
mod prediction;
mod track;

use std::collections::BTreeMap;

use glam::DVec3;

use clock::Clock;
use prediction::Prediction;
pub use track::Pose;
use track::Track;

use crate::{
    movement::{Input, Look, Stance},
    protocol::{
        Board, Cue, Event, Hint, InputPacket, KorokId, Offset, PlayerId, Snapshot, Warmth, Welcome,
    },
    time::{TICK_SECONDS, Tick},
    world::World,
};

/// After a longer stall than this, the steps that were missed are not made up.
const MAX_CATCH_UP_SECONDS: f64 = 0.5;
/// A longer backlog than this means that our steps come faster than the server grants them, after
/// an outage or because our clock is quick. Left alone it would be lag for good.
const HEALTHY_BACKLOG: u8 = 10;
/// How long each step too many holds the next one back, per snapshot.
const EASE_OFF_SECONDS: f64 = 0.01 * TICK_SECONDS;
/// What the server has not mentioned for this long is out of range.
const FORGET_SECONDS: f64 = 0.5;

/// A client's side of the game.
pub struct Session {
    me: PlayerId,
    world: World,
    board: Board,
    clock: Clock,
    prediction: Prediction,
    look: Look,
    /// The local time that prediction has been stepped up to.
    stepped_to: f64,
    newest: Tick,
    players: BTreeMap<PlayerId, Track>,
    koroks: BTreeMap<KorokId, Track>,
    /// These three do not move, so they are as the newest snapshot has them.
    cues: Vec<Cue<DVec3>>,
    warmth: Warmth,
    hint: Option<Hint>,
    /// A snapshot from before this tick may still show a korok that has been caught.
    last_catch: Tick,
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
    pub warmth: Warmth,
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
            warmth: Warmth::Cold,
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
            clock: Clock::new(welcome.snapshot.tick, now),
            prediction: Prediction::new(&welcome.snapshot),
            look: Look::default(),
            stepped_to: now,
            newest: welcome.snapshot.tick,
            players: BTreeMap::new(),
            koroks: BTreeMap::new(),
            cues: Vec::new(),
            warmth: Warmth::Cold,
            hint: None,
            last_catch: Tick(0),
        }
    }

    /// Whose session this is.
    pub fn me(&self) -> PlayerId {
        self.me
    }

    /// The world of the server's seed.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The race, as of the latest event.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// How many predictions the server has overruled.
    pub fn corrections(&self) -> u64 {
        self.prediction.corrections
    }

    /// Takes the next event from the stream.
    pub fn receive_event(&mut self, event: &Event) {
        self.board.apply(event);
        match event {
            Event::Left(id) => drop(self.players.remove(id)),
            Event::Caught { korok, tick, .. } => {
                self.koroks.remove(korok);
                self.cues.retain(|cue| cue.id != *korok);
                self.last_catch = *tick;
            }
            _ => {}
        }
    }

    /// Takes a snapshot. One that is older than another already taken is ignored.
    pub fn receive_snapshot(&mut self, snapshot: &Snapshot, now: f64) {
        if snapshot.tick <= self.newest || !snapshot.body.is_sane() {
            return;
        }
        self.newest = snapshot.tick;
        self.clock.observe(snapshot.tick, now);
        self.prediction.reconcile(snapshot, &self.world);
        let excess = snapshot.backlog.saturating_sub(HEALTHY_BACKLOG);
        self.stepped_to += f64::from(excess) * EASE_OFF_SECONDS;

        let seconds = snapshot.tick.seconds();
        let pose = |offset: Offset, look: Look, stance: Stance| Pose {
            position: offset.from(snapshot.body.position),
            velocity: DVec3::ZERO,
            yaw: look.yaw(),
            pitch: look.pitch(),
            stance,
        };
        for player in &snapshot.players {
            let pose = pose(player.offset, player.look, player.stance);
            self.players.entry(player.id).or_default().push(seconds, pose);
        }
        for korok in &snapshot.koroks {
            if snapshot.tick >= self.last_catch || self.koroks.contains_key(&korok.id) {
                let pose = pose(korok.offset, korok.look, Stance::Standing);
                self.koroks.entry(korok.id).or_default().push(seconds, pose);
            }
        }
        if snapshot.tick >= self.last_catch {
            let placed = |&Cue { id, kind, place, worker, progress }: &Cue| Cue {
                id,
                kind,
                place: place.from(snapshot.body.position),
                worker,
                progress,
            };
            self.cues = snapshot.cues.iter().map(placed).collect();
            (self.warmth, self.hint) = (snapshot.warmth, snapshot.hint);
        }
        self.players.retain(|_, track| track.last_heard() > seconds - FORGET_SECONDS);
        self.koroks.retain(|_, track| track.last_heard() > seconds - FORGET_SECONDS);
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
            let seen = Tick((self.clock.shown(self.stepped_to) / TICK_SECONDS).round() as u64);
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
        let seconds = self.clock.shown(now);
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
            seconds,
            me,
            players: poses(&self.players, seconds),
            koroks: poses(&self.koroks, seconds),
            cues: self.cues.clone(),
            warmth: self.warmth,
            hint: self.hint,
            effort: body.effort(),
        }
    }
}

fn poses<Id: Copy>(tracks: &BTreeMap<Id, Track>, seconds: f64) -> Vec<(Id, Pose)> {
    tracks.iter().filter_map(|(id, track)| Some((*id, track.at(seconds)?))).collect()
}
