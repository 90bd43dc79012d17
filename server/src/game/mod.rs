//! The game's rules, as a state machine: a [`GameInput`] goes in, and [`GameOutput`]s come out.
//!
//! [`Game::apply`] is the only way to change a game. There is no clock and no connection here.

mod appearance;
mod avatar;
mod awards;
mod beacons;
mod catches;
mod commands;
mod cup;
mod first_race;
mod gusts;
mod hide_and_seek;
mod hiding;
mod hints;
mod io;
mod jitter_buffer;
mod korok;
mod lobby;
mod modes;
mod observation;
mod pair_beacons;
mod phases;
mod race_stats;
mod results;
mod roster;
mod round_setup;
mod routes;
mod sightings;
mod spawner;
#[cfg(test)]
mod tests;
mod tick;

use std::collections::BTreeMap;

use glam::{DVec2, Vec3Swizzles};
use korok_shared::{
    climate::Season,
    math::Rng,
    protocol::{
        Contest, Event, PlayerId, Scoreboard, Welcome,
        matches::{CupScore, MatchEvent, MatchSettings, MatchState},
        party::{PartyEvent, PartyState},
    },
    rules::Rules,
    time::Tick,
    world::World,
};

use crate::rate_limit::TokenBucket;
pub(crate) use avatar::Avatar;
use beacons::BeaconSchedule;
use catches::PendingCatch;
use gusts::PendingHit;
use hide_and_seek::HideAndSeek;
pub(crate) use hints::KorokSign;
pub(crate) use io::{GameInput, GameOutput, NewPlayer};
use korok::Korok;
use modes::GameMode;
use results::HeldResult;
use routes::RouteRecorder;
use spawner::KorokSpawner;

pub(crate) struct Game {
    /// The rules of the round that is under way, or of the last.
    rules: Rules,
    /// What the game was set up with, before any mode, twist or choice in the lobby.
    base_rules: Rules,
    base_start_hour: f64,
    initial_settings: MatchSettings,
    world: World,
    /// The season that clients have last been told of, if any.
    shown_season: Option<Season>,
    match_state: MatchState,
    hide_and_seek: HideAndSeek,
    /// What the goal of `together` is multiplied by, which follows how the group has done.
    difficulty: f64,
    departed_cup_scores: BTreeMap<PlayerId, CupScore>,
    /// The bots that the game has added itself, oldest first.
    own_bots: Vec<PlayerId>,
    last_player_id: PlayerId,
    scoreboard: Scoreboard,
    party: PartyState,
    now: Tick,
    /// This has the same keys as the scoreboard's players.
    avatars: BTreeMap<PlayerId, Avatar>,
    spawner: KorokSpawner,
    pending_catches: Vec<PendingCatch>,
    pending_hits: Vec<PendingHit>,
    beacon_schedule: BeaconSchedule,
    is_first_race: bool,
    /// The seed that every race starts from again, if they are all to be the same.
    fixed_course_seed: Option<u64>,
    /// The leader's score, cached because the hint in every snapshot depends on it.
    best_score: u8,
    routes: RouteRecorder,
    /// The source of each race's secret. Nothing that it produces is sent to anyone.
    secrets: Rng,
    races_begun: u32,
    next_clearing: DVec2,
    next_world: Option<World>,
    holds_results: bool,
    held_result: Option<HeldResult>,
    /// The limit on chat and markers from all players together.
    chat_limit: TokenBucket,
    outputs: Vec<GameOutput>,
}

/// What a game starts with.
pub(crate) struct GameSetup {
    pub world: World,
    pub rules: Rules,
    /// What the lobby starts with. Its mode and its set of rules are those of `rules`.
    pub settings: MatchSettings,
    pub start_hour: f64,
    /// Where koroks hide follows from this.
    pub rng_seed: u64,
    /// Whether a result waits for [`GameInput::AnnounceResult`], so that it can be stored first.
    pub holds_results: bool,
    /// Whether the players are beginners, whose first race opens with a korok of their own.
    pub is_first_race: bool,
    /// Whether every race is the same, with no beacon that depends on where the players go.
    pub is_fixed_course: bool,
}

impl Game {
    pub(crate) fn new(setup: GameSetup) -> Self {
        let clearing = setup.world.clearing(0);
        let settings = MatchSettings {
            mode: setup.rules.mode,
            rules: setup.rules.set,
            ..setup.settings
        };
        let mut game = Self {
            rules: setup.rules,
            base_rules: setup.rules,
            base_start_hour: setup.start_hour,
            initial_settings: settings,
            world: setup.world,
            shown_season: settings.season,
            match_state: MatchState {
                settings,
                ..MatchState::default()
            },
            hide_and_seek: HideAndSeek::default(),
            difficulty: 1.0,
            departed_cup_scores: BTreeMap::new(),
            own_bots: Vec::new(),
            last_player_id: PlayerId(0),
            scoreboard: Scoreboard::new(settings.goal, setup.start_hour, clearing),
            party: PartyState::default(),
            now: Tick(0),
            avatars: BTreeMap::new(),
            spawner: KorokSpawner::default(),
            pending_catches: Vec::new(),
            pending_hits: Vec::new(),
            beacon_schedule: BeaconSchedule::default(),
            is_first_race: setup.is_first_race,
            fixed_course_seed: setup.is_fixed_course.then_some(setup.rng_seed),
            best_score: 0,
            routes: RouteRecorder::default(),
            secrets: Rng::new(&[setup.rng_seed]),
            races_begun: 0,
            next_clearing: clearing,
            next_world: None,
            holds_results: setup.holds_results,
            held_result: None,
            chat_limit: TokenBucket::default(),
            outputs: Vec::new(),
        };
        // No one is here to be told of the bots, who will be in every welcome.
        game.prepare_lobby();
        game.outputs.clear();
        game
    }

    /// Changes the game, and returns what players must be told of the change.
    #[must_use]
    pub(crate) fn apply(&mut self, input: GameInput) -> Vec<GameOutput> {
        match input {
            GameInput::Tick => self.tick(),
            GameInput::Join(id, player) => self.join(id, player),
            GameInput::ConnectionChanged {
                player,
                is_connected,
            } => {
                self.change_connection(player, is_connected);
            }
            GameInput::Leave(id) => self.leave(id),
            GameInput::Movement {
                player,
                packet,
                round_trip_ticks,
            } => {
                if let Some(avatar) = self.avatars.get_mut(&player) {
                    avatar.receive(&packet, self.now, round_trip_ticks);
                }
            }
            GameInput::Command(id, command) => self.handle_command(id, command),
            GameInput::Kick(id) => self.kick(id),
            GameInput::Say(message) => self.emit(Event::Said(None, message)),
            GameInput::StartRace => self.start_race(),
            GameInput::ChangeWorld(seed) => self.request_world(&seed),
            GameInput::SetRecords(records) => {
                if records != self.scoreboard.records {
                    self.emit(Event::Records(records));
                }
            }
            GameInput::AnnounceResult => self.announce_result(),
        }
        std::mem::take(&mut self.outputs)
    }

    #[cfg(feature = "native")]
    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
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

    /// The result of a race that is decided and not yet announced.
    pub(crate) fn held_result(&self) -> Option<&HeldResult> {
        self.held_result.as_ref()
    }

    pub(crate) fn match_state(&self) -> &MatchState {
        &self.match_state
    }

    pub(crate) fn contest(&self) -> Contest<'_> {
        Contest {
            scoreboard: &self.scoreboard,
            sides: &self.match_state.sides,
        }
    }

    pub(crate) fn own_bots(&self) -> &[PlayerId] {
        &self.own_bots
    }

    /// An id that no player has had.
    pub(crate) fn next_player_id(&self) -> PlayerId {
        PlayerId(self.last_player_id.0.wrapping_add(1))
    }

    /// The whole state that a player's session starts from, if there is such a player.
    pub(crate) fn welcome(&self, id: PlayerId) -> Option<Welcome> {
        let avatar = self.avatars.get(&id)?;
        Some(Welcome {
            you: id,
            seed: self.world.seed().clone(),
            board: self.scoreboard.clone(),
            tick: self.now,
            epoch: avatar.epoch,
            body: avatar.body,
        })
    }

    /// The events that follow a welcome. A session starts with classic rules and nothing chosen.
    pub(crate) fn welcome_events(&self) -> Vec<Event> {
        let mut events = Vec::new();
        if self.rules != Rules::CLASSIC {
            events.push(Event::Rules(self.rules));
        }
        if self.rules.is_party() {
            events.push(PartyEvent::State(Box::new(self.party.clone())).into());
        }
        events.push(MatchEvent::State(Box::new(self.match_state.clone())).into());
        events.extend(self.appearance_events());
        events
    }

    /// The positions around which tiles will be needed.
    pub(crate) fn positions_to_load(&self) -> Vec<DVec2> {
        let clearings = [self.scoreboard.clearing, self.next_clearing];
        self.player_positions().chain(clearings).collect()
    }

    /// The index of the clearing that will be searched for when the next race begins.
    pub(crate) fn clearing_to_load(&self) -> u32 {
        self.races_begun.wrapping_add(1)
    }

    #[cfg(test)]
    pub(crate) fn secret(&self) -> u64 {
        self.spawner.secret
    }

    fn mode(&self) -> &'static dyn GameMode {
        modes::of(self.match_state.sides.mode)
    }

    /// The players who are in the race and connected.
    fn hunters(&self) -> impl Iterator<Item = (PlayerId, &Avatar)> {
        let players = self.avatars.iter().zip(self.scoreboard.players.values());
        players
            .filter(|(_, player)| !player.watching && !player.away)
            .map(|((id, avatar), _)| (*id, avatar))
    }

    fn player_positions(&self) -> impl Iterator<Item = DVec2> {
        self.avatars
            .values()
            .map(|avatar| avatar.body.position.xz())
    }

    /// Tells everyone of an event. The shared state changes only here, as clients' copies do.
    fn emit(&mut self, event: impl Into<Event>) {
        let event = event.into();
        self.scoreboard.apply(&event);
        self.party.apply(&event);
        self.match_state.apply(&event);
        self.outputs.push(GameOutput::Event(event));
        let scores = self.scoreboard.players.values().map(|player| player.score);
        self.best_score = scores.max().unwrap_or(0);
    }
}
