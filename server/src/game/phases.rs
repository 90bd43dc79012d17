//! The phases of a race, and when each gives way to the next: lobby, countdown, hunt, results.

use korok_shared::{
    math::Rng,
    movement::Stance,
    protocol::{Event, PlayerRole, RacePhase, matches::Twist},
    time::{TICKS_PER_SECOND, Tick},
    world::{Seed, World},
};

use super::{
    Game, hide_and_seek::HideAndSeek, race_stats::RaceStats, results::RoundEnding,
    routes::RouteRecorder,
};

/// How long those who are ready wait for the rest, once they are the majority.
pub(super) const VOTE_WAIT_TICKS: u64 = 30 * TICKS_PER_SECOND;

impl Game {
    pub(super) fn advance_phase(&mut self) {
        match self.scoreboard.phase {
            RacePhase::Lobby | RacePhase::Results(_) => self.count_votes(),
            RacePhase::Countdown(until) if self.now >= until => self.start_hunt(),
            RacePhase::Hunt(since) if self.held_result.is_none() => self.continue_hunt(since),
            RacePhase::Countdown(_) | RacePhase::Hunt(_) => {}
        }
    }

    /// A host starts the race alone. Without one, the guests vote.
    fn count_votes(&mut self) {
        // Someone who is away has no say, and holds no one up.
        let present = || {
            self.scoreboard
                .players
                .values()
                .filter(|player| !player.away)
        };
        if let Some(host) = present().find(|player| player.role == PlayerRole::Host) {
            if host.ready {
                self.start_race();
            }
            return;
        }

        let voters = || present().filter(|player| player.role == PlayerRole::Guest);
        let voter_count = voters().count();
        let ready_count = voters().filter(|player| player.ready).count();
        let has_majority = 2 * ready_count > voter_count;
        match self.scoreboard.deadline {
            _ if has_majority && ready_count == voter_count => self.start_race(),
            Some(deadline) if has_majority && self.now >= deadline => self.start_race(),
            None if has_majority => self.emit(Event::Deadline(Some(self.now + VOTE_WAIT_TICKS))),
            Some(_) if !has_majority => self.emit(Event::Deadline(None)),
            _ => {}
        }
    }

    /// Moves everyone to the next clearing, and starts the countdown.
    pub(super) fn start_race(&mut self) {
        self.enter_next_world();
        self.pending_catches.clear();
        if let Some(seed) = self.fixed_course_seed {
            self.secrets = Rng::new(&[seed]);
            self.races_begun = 0;
            self.next_clearing = self.scoreboard.clearing;
        }
        self.held_result = None;
        self.hide_and_seek = HideAndSeek::default();
        let twist = self.begin_cup_round();
        let mode = match twist {
            Some(Twist::Mode(mode)) => mode,
            _ => self.match_state.settings.mode,
        };
        self.fill_with_bots(mode);
        let clearing = self.set_up_round(mode, twist);
        self.races_begun = self.races_begun.wrapping_add(1);
        // The clearing is found a race ahead, so that its tiles are loaded when they are needed.
        self.next_clearing = self.world.clearing(self.races_begun);
        self.spawner
            .restart(self.secrets.next_u64(), clearing, &self.rules, &self.world);
        self.routes = RouteRecorder::default();

        let hunt_begins = self.now + self.rules.countdown_ticks;
        self.emit(Event::Gathered(clearing));
        self.choose_sides(mode);
        self.emit(Event::Phase(RacePhase::Countdown(hunt_begins)));
        self.move_everyone_to_the_start(Stance::Frozen);
        if self.has_beacons() {
            self.light_first_wisps();
            if std::mem::take(&mut self.is_first_race) {
                self.place_first_koroks();
            }
        }
    }

    fn start_hunt(&mut self) {
        self.release_held_players();
        self.emit(Event::Phase(RacePhase::Hunt(self.now)));
        self.mode().begin_hunt(self);
    }

    fn continue_hunt(&mut self, since: Tick) {
        let is_time_up = self.now.ticks_since(since) >= self.rules.time_limit_ticks;
        self.resolve_catches(is_time_up);
        if !self.is_undecided_hunt() {
            return;
        }
        if self.mode().is_over(self.contest()) {
            self.finish_round(RoundEnding::ByMode);
        } else if is_time_up {
            self.finish_round(RoundEnding::TimeUp);
        }
    }

    /// Changes the world at once, or for the next race if one is under way.
    pub(super) fn request_world(&mut self, seed: &Seed) {
        self.next_world = Some(World::new(seed));
        if !self.scoreboard.phase.is_race() {
            self.return_to_lobby();
        }
    }

    /// Ends whatever is going on, and waits for a race in the world that is next.
    pub(super) fn return_to_lobby(&mut self) {
        let clearing = if self.next_world.is_some() {
            self.enter_next_world();
            self.next_clearing
        } else {
            self.scoreboard.clearing
        };
        self.spawner.despawn_all();
        self.pending_catches.clear();
        self.held_result = None;
        self.emit(Event::Gathered(clearing));
        self.emit(Event::Phase(RacePhase::Lobby));
        self.move_everyone_to_the_start(Stance::Standing);
        self.hide_and_seek = HideAndSeek::default();
        self.show_season(self.match_state.settings.season);
        self.prepare_lobby();
    }

    fn enter_next_world(&mut self) {
        if let Some(world) = self.next_world.take() {
            self.emit(Event::Travelled(world.seed().clone()));
            self.races_begun = 0;
            self.next_clearing = world.clearing(0);
            self.world = world;
        }
    }

    fn move_everyone_to_the_start(&mut self, stance: Stance) {
        let starts: Vec<_> = self
            .avatars
            .keys()
            .map(|&id| self.start_position(id))
            .collect();
        for (avatar, start) in self.avatars.values_mut().zip(starts) {
            avatar.teleport(start, stance);
            avatar.stats = RaceStats::default();
            avatar.known_puzzles.clear();
        }
        self.pending_hits.clear();
    }
}
