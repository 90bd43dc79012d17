//! The phases of a race, and when each gives way to the next: lobby, countdown, hunt, results.

use korok_shared::{
    movement::Stance,
    protocol::{Event, PlayerRole, RaceOutcome, RacePhase, party::PartyEvent},
    time::{TICKS_PER_SECOND, Tick},
    world::{Seed, World},
};

use super::{Game, race_stats::RaceStats, routes::RouteRecorder};

/// How long those who are ready wait for the rest, once they are the majority.
pub(super) const VOTE_WAIT_TICKS: u64 = 30 * TICKS_PER_SECOND;

/// A race that is decided and not yet announced.
pub(super) struct HeldResult {
    pub outcome: RaceOutcome,
    /// The catch that won, which is held back too because it would give the result away.
    winning_catch: Option<Event>,
}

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
        let clearing = self.next_clearing;
        self.races_begun = self.races_begun.wrapping_add(1);
        // The clearing is found a race ahead, so that its tiles are loaded when they are needed.
        self.next_clearing = self.world.clearing(self.races_begun);
        self.spawner
            .restart(self.secrets.next_u64(), clearing, &self.rules, &self.world);
        self.routes = RouteRecorder::default();

        let hunt_begins = self.now + self.rules.countdown_ticks;
        self.emit(Event::Gathered(clearing));
        self.emit(Event::Phase(RacePhase::Countdown(hunt_begins)));
        self.move_everyone_to_the_start(Stance::Frozen);
        if self.rules.is_party() {
            self.light_first_wisps();
            if std::mem::take(&mut self.is_first_race) {
                self.place_first_koroks();
            }
        }
    }

    fn start_hunt(&mut self) {
        for avatar in self.avatars.values_mut() {
            avatar.teleport(avatar.body.position, Stance::Standing);
        }
        self.emit(Event::Phase(RacePhase::Hunt(self.now)));
    }

    fn continue_hunt(&mut self, since: Tick) {
        let is_time_up = self
            .mode
            .is_time_up(&self.rules, self.now.ticks_since(since));
        self.resolve_catches(is_time_up);
        if is_time_up && self.held_result.is_none() {
            self.finish_race(None);
        }
    }

    /// Decides the race: by a catch that has yet to be announced, or else by the clock.
    pub(super) fn finish_race(&mut self, winning_catch: Option<Event>) {
        let RacePhase::Hunt(since) = self.scoreboard.phase else {
            return;
        };
        let mut final_scores = self.scoreboard.clone();
        if let Some(catch) = &winning_catch {
            final_scores.apply(catch);
        }
        let standings = self.mode.final_standings(&final_scores);
        let routes = standings
            .iter()
            .map(|(id, _)| self.routes.take(*id, standings.len()))
            .collect();
        let outcome = RaceOutcome {
            standings,
            ticks: self.now.ticks_since(since),
            timed_out: winning_catch.is_none(),
            routes,
        };
        self.held_result = Some(HeldResult {
            outcome,
            winning_catch,
        });
        self.spawner.despawn_all();
        if !self.holds_results {
            self.announce_result();
        }
    }

    pub(super) fn announce_result(&mut self) {
        let Some(held) = self.held_result.take() else {
            return;
        };
        if let Some(catch) = held.winning_catch {
            self.emit(catch);
        }
        if self.rules.is_party() {
            self.emit(PartyEvent::Awards(self.choose_awards(&held.outcome)));
        }
        self.emit(Event::Phase(RacePhase::Results(held.outcome)));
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
