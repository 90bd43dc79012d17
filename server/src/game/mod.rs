//! The rules: commands and inputs in, events out. There is no clock and no socket here.

mod avatar;
mod catches;
mod commands;
mod hiding;
mod hints;
mod jitter_buffer;
mod korok;
mod phases;
mod roster;
mod routes;
mod spawner;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, time::Duration};

use glam::{DVec2, Vec3Swizzles};
use korok_shared::{
    math::{Rng, yaw_to_direction},
    protocol::{
        ChatMessage, Event, InputPacket, PlayerId, RaceOutcome, RacePhase, Scoreboard, WinRecord,
    },
    time::{TICKS_PER_SECOND, Tick},
    world::World,
};

pub(crate) use avatar::Avatar;
use catches::PendingCatch;
use korok::Korok;
use routes::RouteRecorder;
use spawner::KorokSpawner;

use crate::rate_limit::TokenBucket;

/// Players start on a circle of this radius, in metres.
const START_RADIUS: f64 = 4.0;
/// Ticks between two looks at which tiles need koroks.
const SPAWN_INTERVAL_TICKS: u64 = 6;
const ROUTE_INTERVAL_TICKS: u64 = TICKS_PER_SECOND;

pub(crate) struct Game {
    /// Whether a result waits for [`Self::proclaim`], so that it can be stored first.
    pub holds_results: bool,
    /// A race that is decided and not yet announced, with the catch that won it.
    verdict: Option<(RaceOutcome, Option<Event>)>,
    world: World,
    scoreboard: Scoreboard,
    now: Tick,
    avatars: BTreeMap<PlayerId, Avatar>,
    spawner: KorokSpawner,
    pending_catches: Vec<PendingCatch>,
    /// The leader's score, which every snapshot's hint depends on.
    best_score: u8,
    routes: RouteRecorder,
    /// The source of each race's secret. Nothing that it rolls is sent to anyone.
    secrets: Rng,
    races_begun: u32,
    next_clearing: DVec2,
    next_world: Option<World>,
    hubbub: TokenBucket,
    arrivals: u32,
    events: Vec<Event>,
    /// What the server has to say to one player alone.
    notices: Vec<(PlayerId, ChatMessage)>,
}

impl Game {
    pub(crate) fn new(world: World, goal: u8, start_hour: f64, secret: u64) -> Self {
        let clearing = world.clearing(0);
        Self {
            holds_results: false,
            verdict: None,
            world,
            scoreboard: Scoreboard::new(goal, start_hour, clearing),
            now: Tick(0),
            avatars: BTreeMap::new(),
            spawner: KorokSpawner::default(),
            pending_catches: Vec::new(),
            best_score: 0,
            routes: RouteRecorder::default(),
            secrets: Rng::new(&[secret]),
            races_begun: 0,
            next_clearing: clearing,
            next_world: None,
            hubbub: TokenBucket::default(),
            arrivals: 0,
            events: Vec::new(),
            notices: Vec::new(),
        }
    }

    pub(crate) fn scoreboard(&self) -> &Scoreboard {
        &self.scoreboard
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn now(&self) -> Tick {
        self.now
    }

    pub(crate) fn avatars(&self) -> &BTreeMap<PlayerId, Avatar> {
        &self.avatars
    }

    pub(crate) fn koroks(&self) -> impl Iterator<Item = &Korok> {
        self.spawner.koroks()
    }

    #[cfg(test)]
    pub(crate) fn secret(&self) -> u64 {
        self.spawner.secret
    }

    /// The index of the clearing that will be searched for when the next race begins.
    pub(crate) fn clearing_to_scout(&self) -> u32 {
        self.races_begun.wrapping_add(1)
    }

    /// The places around which tiles will be needed.
    pub(crate) fn places(&self) -> Vec<DVec2> {
        self.positions()
            .chain([self.scoreboard.clearing, self.next_clearing])
            .collect()
    }

    /// What has happened since the last call.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// What is to be said to single players, since the last call.
    pub(crate) fn take_notices(&mut self) -> Vec<(PlayerId, ChatMessage)> {
        std::mem::take(&mut self.notices)
    }

    pub(crate) fn set_records(&mut self, records: Vec<WinRecord>) {
        if records != self.scoreboard.records {
            self.emit(Event::Records(records));
        }
    }

    /// Says something as the server.
    pub(crate) fn say(&mut self, words: ChatMessage) {
        self.emit(Event::Said(None, words));
    }

    /// Queues inputs from a player whose round trip the caller has measured.
    pub(crate) fn receive(&mut self, id: PlayerId, packet: &InputPacket, round_trip_ticks: u64) {
        if let Some(avatar) = self.avatars.get_mut(&id) {
            avatar.receive(packet, self.now, round_trip_ticks);
        }
    }

    pub(crate) fn tick(&mut self) {
        self.now = self.now + 1;
        if self.scoreboard.phase.is_race()
            && self.verdict.is_none()
            && self.now.0.is_multiple_of(SPAWN_INTERVAL_TICKS)
        {
            let players: Vec<_> = self.positions().collect();
            self.spawner.spawn_around(&players, self.now, &self.world);
        }
        if matches!(self.scoreboard.phase, RacePhase::Hunt(_)) {
            let (ids, feet): (Vec<_>, Vec<_>) = self
                .hunters()
                .map(|(id, it)| (id, it.body.position))
                .unzip();
            self.spawner.tick(self.now, &feet, &self.world);
            if self.now.0.is_multiple_of(ROUTE_INTERVAL_TICKS) {
                for (id, feet) in ids.into_iter().zip(feet) {
                    self.routes
                        .add_point(id, feet.xz() - self.scoreboard.clearing);
                }
            }
        }
        self.move_players();
        self.advance_phase();
    }

    fn move_players(&mut self) {
        let mut visits = Vec::with_capacity(self.avatars.len());
        for (&player, avatar) in &mut self.avatars {
            avatar.tick(player, self.now, &self.world, &mut visits);
        }
        if matches!(self.scoreboard.phase, RacePhase::Hunt(_)) {
            visits.retain(|visit| self.scoreboard.is_racing(visit.player));
            visits
                .iter()
                .for_each(|visit| self.apply_step_to_koroks(visit));
        }
    }

    /// Those who are in the race, and connected.
    fn hunters(&self) -> impl Iterator<Item = (PlayerId, &Avatar)> {
        // Both maps have the same keys.
        let both = self.avatars.iter().zip(self.scoreboard.players.values());
        both.filter(|(_, it)| !it.watching && !it.away)
            .map(|((id, avatar), _)| (*id, avatar))
    }

    fn positions(&self) -> impl Iterator<Item = DVec2> {
        self.avatars
            .values()
            .map(|avatar| avatar.body.position.xz())
    }

    /// Steps of the golden angle spread any number of players evenly round the circle.
    fn start_of(&self, id: PlayerId) -> glam::DVec3 {
        self.world.ground_point(
            self.scoreboard.clearing + yaw_to_direction(f64::from(id.0) * 2.4) * START_RADIUS,
        )
    }

    fn emit(&mut self, event: Event) {
        self.scoreboard.apply(&event);
        self.events.push(event);
        self.best_score = self
            .scoreboard
            .players
            .values()
            .map(|it| it.score)
            .max()
            .unwrap_or(0);
    }
}
