//! The rules: commands and inputs in, events out. There is no clock and no socket here.

mod avatar;
mod guidance;
mod hideout;
mod hideouts;
mod inputs;
mod phases;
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
use hideout::{Hideout, Visit};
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

    /// A player is back on a new connection, which knows nothing of the old one's steps.
    pub(crate) fn rejoin(&mut self, id: PlayerId) {
        if let Some(avatar) = self.avatars.get_mut(&id) {
            avatar.put(avatar.body.position, avatar.body.stance);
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
            avatar.round_trip_ticks = round_trip_ticks;
            avatar.receive(packet);
        }
    }

    pub(crate) fn tick(&mut self) {
        self.now = self.now + 1;
        if self.board.phase.is_race() && self.now.0.is_multiple_of(SPAWN_INTERVAL_TICKS) {
            let players: Vec<_> = self.positions().collect();
            self.hideouts.follow(&players, self.now, &self.world);
        }
        if matches!(self.board.phase, Phase::Hunt(_)) {
            let racers = self.avatars.iter().filter(|(id, _)| self.board.is_racing(**id));
            let (ids, feet): (Vec<_>, Vec<_>) =
                racers.map(|(id, it)| (*id, it.body.position)).unzip();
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
        let mut visits = Vec::new();
        for (&player, avatar) in &mut self.avatars {
            avatar.tick(self.now, &self.world, |body, seen| {
                visits.push(Visit { player, body, seen })
            });
        }
        // Of two touches in one tick, the one that was earlier on its player's screen wins.
        visits.sort_by_key(|visit| visit.seen);
        for visit @ &Visit { player, .. } in &visits {
            if matches!(self.board.phase, Phase::Hunt(_))
                && self.board.is_racing(player)
                && let Some((hideout, position)) = self.hideouts.visit(visit, self.now, &self.world)
            {
                let (korok, kind, hinted) =
                    (hideout.id, hideout.spot.kind(), self.is_hinted(player));
                self.routes.caught(player, position.xz() - self.board.clearing);
                self.announce(Event::Caught {
                    player,
                    korok,
                    kind,
                    hinted,
                    position,
                    tick: self.now,
                });
                self.finish_if_won(player);
            }
        }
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
    }
}
