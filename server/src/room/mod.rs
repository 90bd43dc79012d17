//! The whole server for one race, with no socket, clock, thread or disk.
//!
//! A [`Room`] is driven from outside, in the style known as sans-I/O. Its driver hands it
//! connections and the time, and carries out the [`RoomOutput`]s that it returns. The network
//! server, solo play, `simulate` and the tests are all such drivers.

mod admin;
mod admission;
mod bots;
mod client;
mod events;
mod greeting;
mod io;
mod moderation;
mod net_routes;
mod password;
mod recording;
mod slots;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    time::Duration,
};

use korok_shared::{
    math::Rng,
    protocol::{PlayerId, PlayerName, PlayerToken, matches::MatchSettings},
    replay::Recorder,
    time::{TICK_DURATION, TICKS_PER_DATAGRAM, TICKS_PER_SECOND},
};

use crate::{
    game::{Game, GameInput, GameOutput, GameSetup, NewPlayer},
    metrics::Metrics,
    replication::SnapshotBuilder,
};
pub use admin::{AdminCommand, PlayerSelector};
use admission::Admission;
use bots::Bots;
pub use io::{Ban, BotTrial, RaceResult, RoomOptions, RoomOutput};
use slots::{PlayerHistory, PlayerSlot};

/// A room updates once for each snapshot, since a tick between two would tell no one anything.
const UPDATE_INTERVAL: Duration = TICK_DURATION.saturating_mul(TICKS_PER_DATAGRAM as u32);
/// After a longer stall than this, the missed updates are skipped instead of rushed through.
const MAX_LATENESS: Duration = TICK_DURATION.saturating_mul(30);
/// The time between two [`RoomOutput::LoadTiles`].
const LOAD_INTERVAL_TICKS: u64 = TICKS_PER_SECOND / 2;
const ROUTE_REPORT_INTERVAL_TICKS: u64 = TICKS_PER_SECOND;

/// One game, its bots, and the players who join, leave and return.
///
/// Every `now` that its methods take is the time since a start of the driver's choosing.
pub struct Room {
    game: Game,
    bots: Bots,
    slots: BTreeMap<PlayerId, PlayerSlot>,
    name: String,
    admission: Admission,
    histories: HashMap<PlayerToken, PlayerHistory>,
    /// The names of those who joined last, oldest first.
    recent_names: VecDeque<(PlayerId, PlayerName)>,
    metrics: Metrics,
    records_replays: bool,
    recorder: Option<Recorder>,
    runs_unattended: bool,
    is_paused: bool,
    /// Whether the result that the game holds back has been handed to the driver.
    is_saving_result: bool,
    /// The latest time that the driver has given.
    now: Duration,
    next_update: Duration,
    /// What has come out of the game since players were last told.
    unsent: Vec<GameOutput>,
    outputs: Vec<RoomOutput>,
}

impl Room {
    /// Opens a room with its bots in the lobby.
    pub fn new(options: RoomOptions) -> Self {
        let mut rng = Rng::new(&[options.rng_seed]);
        let game = Game::new(GameSetup {
            world: options.world.clone(),
            rules: options.rules,
            settings: MatchSettings {
                goal: options.goal,
                season: options.season,
                cup_rounds: options.cup_rounds,
                bots: options.bots,
                skill: options.bot_skill,
                ..MatchSettings::default()
            },
            start_hour: options.start_hour,
            rng_seed: rng.next_u64(),
            holds_results: options.saves_results,
            is_first_race: options.is_first_race,
            is_fixed_course: options.is_fixed_course,
        });
        let mut room = Self {
            game,
            bots: Bots::new(&options, rng),
            slots: BTreeMap::new(),
            name: options.name.clone(),
            admission: Admission::new(&options),
            histories: HashMap::new(),
            recent_names: VecDeque::new(),
            metrics: Metrics::new(),
            records_replays: options.records_replays,
            recorder: None,
            runs_unattended: options.runs_unattended,
            is_paused: false,
            is_saving_result: false,
            now: Duration::ZERO,
            next_update: Duration::ZERO,
            unsent: Vec::new(),
            outputs: Vec::new(),
        };
        room.bots.adopt_new_bots(&room.game);
        room.request_tiles();
        room
    }

    /// Does whatever is due at `now`, and returns what the driver must do.
    ///
    /// Call this at [`Self::next_wakeup`], and after any other method that changes the room.
    pub fn update(&mut self, now: Duration) -> Vec<RoomOutput> {
        self.now = now;
        if self.is_idle() {
            self.remove_expired_slots();
        } else if now >= self.next_update {
            self.run_fixed_update();
            let is_late = now - self.next_update > MAX_LATENESS;
            self.next_update = if is_late {
                now
            } else {
                self.next_update + UPDATE_INTERVAL
            };
        }
        self.send_events();
        std::mem::take(&mut self.outputs)
    }

    /// When [`Self::update`] is next due. With `None`, nothing happens until someone joins.
    pub fn next_wakeup(&self) -> Option<Duration> {
        if self.is_idle() {
            self.slots.values().filter_map(|slot| slot.expires_at).min()
        } else {
            Some(self.next_update)
        }
    }

    /// Whether game time stands still because no one is connected.
    pub fn is_idle(&self) -> bool {
        let is_anyone_connected = self.slots.values().any(|slot| slot.client.is_some());
        !(is_anyone_connected || self.is_saving_result || self.runs_unattended)
    }

    /// Stops or restarts game time, for a room with one player whose own clock does the same.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// The room's counters, which stay current and can be read from any thread.
    #[doc(hidden)]
    pub fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    #[cfg(feature = "native")]
    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// Jumps to the time of the next update and runs it, for a driver with a virtual clock.
    pub fn advance_to_next_update(&mut self) -> Vec<RoomOutput> {
        self.update(self.next_wakeup().unwrap_or(self.now))
    }

    pub(crate) fn apply(&mut self, input: GameInput) {
        self.unsent.extend(self.game.apply(input));
    }

    pub(crate) fn add_player(&mut self, player: NewPlayer) -> PlayerId {
        let id = self.game.next_player_id();
        self.apply(GameInput::Join(id, player));
        id
    }

    /// The fixed timestep: reads everyone's inputs, runs two ticks, and sends snapshots.
    fn run_fixed_update(&mut self) {
        self.receive_from_clients();
        let ticks = if self.is_paused {
            0
        } else {
            TICKS_PER_DATAGRAM
        };
        for _ in 0..ticks {
            self.apply(GameInput::Tick);
            for input in self.bots.tick(&self.game) {
                self.apply(input);
            }
            self.send_events();
            self.record_frame();
        }
        self.hand_over_result();
        self.send_snapshots();
        if self.game.now().0.is_multiple_of(LOAD_INTERVAL_TICKS) {
            self.request_tiles();
        }
        if self
            .game
            .now()
            .0
            .is_multiple_of(ROUTE_REPORT_INTERVAL_TICKS)
        {
            self.report_route_changes();
        }
    }

    fn send_snapshots(&mut self) {
        if self.slots.is_empty() {
            return;
        }
        let builder = SnapshotBuilder::new(&self.game);
        for (&id, slot) in &mut self.slots {
            if let Some(client) = &mut slot.client
                && let Some(snapshot) = builder.build(id)
            {
                let bytes = snapshot.encode();
                self.metrics.sent.count(bytes.len());
                client.send_datagram(bytes.into());
            }
        }
    }

    fn request_tiles(&mut self) {
        self.outputs.push(RoomOutput::LoadTiles {
            world: self.game.world().clone(),
            positions: self.game.positions_to_load(),
            clearing_index: self.game.clearing_to_load(),
        });
    }
}
