//! The rules: commands and inputs in, events out. There is no clock and no socket here.

mod avatar;
mod catches;
mod guidance;
mod hideout;
mod hideouts;
mod inputs;
mod phases;
#[cfg(test)]
mod properties;
mod routes;
mod siting;
#[cfg(test)]
mod tests;
mod wanderer;

use std::collections::BTreeMap;

use glam::{DVec2, Vec3Swizzles};
use korok_shared::{
    math::{Dice, heading},
    movement::Stance,
    protocol::{Board, Command, Event, InputPacket, Name, Phase, Player, PlayerId, Role},
    time::{TICKS_PER_SECOND, Tick},
    world::World,
};

pub(crate) use avatar::Avatar;
use catches::Find;
use hideout::Hideout;
use hideouts::Hideouts;
use routes::Routes;

/// Players start on a circle of this radius, in metres.
const START_RADIUS: f64 = 4.0;
/// Ticks between two looks at which tiles need koroks.
const SPAWN_INTERVAL_TICKS: u64 = 6;
const ROUTE_INTERVAL_TICKS: u64 = TICKS_PER_SECOND;
const SHOUT_INTERVAL_TICKS: u64 = TICKS_PER_SECOND;

pub(crate) struct Game {
    world: World,
    board: Board,
    now: Tick,
    avatars: BTreeMap<PlayerId, Avatar>,
    hideouts: Hideouts,
    finds: Vec<Find>,
    /// The leader's score, which every snapshot's hint depends on.
    best_score: u8,
    routes: Routes,
    /// The source of each race's secret. Nothing that it rolls is sent to anyone.
    secrets: Dice,
    races_begun: u32,
    next_clearing: DVec2,
    arrivals: u32,
    events: Vec<Event>,
}

impl Game {
    pub(crate) fn new(world: World, goal: u8, start_hour: f64, secret: u64) -> Self {
        let clearing = world.clearing(0);
        Self {
            world,
            board: Board::new(goal, start_hour, clearing),
            now: Tick(0),
            avatars: BTreeMap::new(),
            hideouts: Hideouts::default(),
            finds: Vec::new(),
            best_score: 0,
            routes: Routes::default(),
            secrets: Dice::new(&[secret]),
            races_begun: 0,
            next_clearing: clearing,
            arrivals: 0,
            events: Vec::new(),
        }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn now(&self) -> Tick {
        self.now
    }

    pub(crate) fn avatars(&self) -> &BTreeMap<PlayerId, Avatar> {
        &self.avatars
    }

    pub(crate) fn hideouts(&self) -> impl Iterator<Item = &Hideout> {
        self.hideouts.iter()
    }

    #[cfg(test)]
    pub(crate) fn secret(&self) -> u64 {
        self.hideouts.secret
    }

    /// The index of the clearing that will be searched for when the next race begins.
    pub(crate) fn clearing_to_scout(&self) -> u32 {
        self.races_begun.wrapping_add(1)
    }

    /// The places around which tiles will be needed.
    pub(crate) fn places(&self) -> Vec<DVec2> {
        self.positions().chain([self.board.clearing, self.next_clearing]).collect()
    }

    /// What has happened since the last call.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(crate) fn join(&mut self, name: &Name, role: Role) -> PlayerId {
        self.arrivals = self.arrivals.wrapping_add(1);
        let id = PlayerId(self.arrivals);
        let others = || self.board.players.values();
        let colour = (0..=u8::MAX).find(|&colour| others().all(|other| other.colour != colour));
        let name = name.unlike(others().map(|other| &other.name), id.0 as usize * 7);
        let watching = matches!(self.board.phase, Phase::Hunt(_));
        let player = Player { watching, ..Player::new(name, colour.unwrap_or_default(), role) };
        let stance = match self.board.phase {
            Phase::Lobby | Phase::Results(_) => Stance::Standing,
            Phase::Countdown(_) => Stance::Frozen,
            Phase::Hunt(_) => Stance::Flying,
        };
        self.avatars.insert(id, Avatar::new(self.start_of(id), stance));
        self.announce(Event::Joined(id, player));
        id
    }

    /// A player has lost their connection, or has a new one, which knows nothing of the old steps.
    pub(crate) fn set_away(&mut self, id: PlayerId, away: bool) {
        let Some(avatar) = self.avatars.get_mut(&id) else { return };
        avatar.put(avatar.body.position, avatar.body.stance);
        if self.board.is_present(id) == away {
            self.announce(Event::Away(id, away));
        }
    }

    pub(crate) fn leave(&mut self, id: PlayerId) {
        if self.avatars.remove(&id).is_some() {
            self.routes.forget(id);
            self.announce(Event::Left(id));
            self.abandon_if_deserted();
        }
    }

    pub(crate) fn command(&mut self, id: PlayerId, command: Command) {
        let start = self.start_of(id);
        let (Some(player), Some(avatar)) = (self.board.players.get(&id), self.avatars.get_mut(&id))
        else {
            return;
        };
        let flying = avatar.body.stance == Stance::Flying;
        match command {
            Command::Shout if self.now >= avatar.next_shout => {
                avatar.next_shout = self.now + SHOUT_INTERVAL_TICKS;
                self.announce(Event::Shouted(id));
            }
            _ if self.board.is_racing(id) => {}
            Command::Follow(whom) => avatar.following = whom,
            Command::Ready if self.board.phase.is_race() => {
                avatar.put(start, Stance::Standing);
                avatar.entered = self.now;
                self.announce(Event::Entered(id));
            }
            Command::Ready if !player.ready => self.announce(Event::Ready(id)),
            Command::Fly(true) if !flying => avatar.put(avatar.body.position, Stance::Flying),
            Command::Fly(false) if flying && !self.board.phase.is_race() => {
                let ground = self.world.ground(avatar.body.position.xz());
                avatar.put(avatar.body.position.max(ground), Stance::Airborne);
            }
            Command::Ready | Command::Fly(_) | Command::Shout => {}
        }
    }

    /// Queues inputs from a player whose round trip the caller has measured.
    pub(crate) fn receive(&mut self, id: PlayerId, packet: &InputPacket, round_trip_ticks: u64) {
        if let Some(avatar) = self.avatars.get_mut(&id) {
            avatar.receive(packet, self.now, round_trip_ticks);
        }
    }

    pub(crate) fn tick(&mut self) {
        self.now = self.now + 1;
        if self.board.phase.is_race() && self.now.0.is_multiple_of(SPAWN_INTERVAL_TICKS) {
            let players: Vec<_> = self.positions().collect();
            self.hideouts.follow(&players, self.now, &self.world);
        }
        if matches!(self.board.phase, Phase::Hunt(_)) {
            let (ids, feet): (Vec<_>, Vec<_>) =
                self.hunters().map(|(id, it)| (id, it.body.position)).unzip();
            self.hideouts.tick(self.now, &feet, &self.world);
            if self.now.0.is_multiple_of(ROUTE_INTERVAL_TICKS) {
                for (id, feet) in ids.into_iter().zip(feet) {
                    self.routes.passed(id, feet.xz() - self.board.clearing);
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
        if matches!(self.board.phase, Phase::Hunt(_)) {
            visits.retain(|visit| self.board.is_racing(visit.player));
            visits.iter().for_each(|visit| self.visit(visit));
        }
    }

    /// Those who are in the race, and connected.
    fn hunters(&self) -> impl Iterator<Item = (PlayerId, &Avatar)> {
        // Both maps have the same keys.
        let both = self.avatars.iter().zip(self.board.players.values());
        both.filter(|(_, it)| !it.watching && !it.away).map(|((id, avatar), _)| (*id, avatar))
    }

    fn positions(&self) -> impl Iterator<Item = DVec2> {
        self.avatars.values().map(|avatar| avatar.body.position.xz())
    }

    /// Steps of the golden angle spread any number of players evenly round the circle.
    fn start_of(&self, id: PlayerId) -> glam::DVec3 {
        self.world.ground(self.board.clearing + heading(f64::from(id.0) * 2.4) * START_RADIUS)
    }

    fn announce(&mut self, event: Event) {
        self.board.apply(&event);
        self.events.push(event);
        self.best_score = self.board.players.values().map(|it| it.score).max().unwrap_or(0);
    }
}
