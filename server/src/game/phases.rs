//! Lobby, countdown, hunt, results and rematch: when each gives way to the next.

use korok_shared::{
    movement::Stance,
    protocol::{Event, PlayerRole, RaceOutcome, RacePhase},
    time::TICKS_PER_SECOND,
};

use super::Game;

pub(super) const COUNTDOWN_TICKS: u64 = 3 * TICKS_PER_SECOND;
pub(super) const TIME_LIMIT_TICKS: u64 = 8 * 60 * TICKS_PER_SECOND;
/// How long those who are ready wait for the rest, once they are the majority.
pub(super) const PATIENCE_TICKS: u64 = 30 * TICKS_PER_SECOND;

impl Game {
    pub(super) fn advance_phase(&mut self) {
        match self.scoreboard.phase {
            RacePhase::Lobby | RacePhase::Results(_) => self.count_votes(),
            RacePhase::Countdown(until) if self.now >= until => {
                self.release_everyone();
                self.emit(Event::Phase(RacePhase::Hunt(self.now)));
            }
            RacePhase::Hunt(_) if self.verdict.is_some() => {}
            RacePhase::Hunt(since) => {
                let is_time_up = self.now.ticks_since(since) >= TIME_LIMIT_TICKS;
                self.resolve_catches(is_time_up);
                (is_time_up && self.verdict.is_none()).then(|| self.finish_race(None));
            }
            RacePhase::Countdown(_) => {}
        }
    }

    fn count_votes(&mut self) {
        // Someone who is away has no say, and holds no one up.
        let players = || {
            self.scoreboard
                .players
                .values()
                .filter(|player| !player.away)
        };
        if let Some(host) = players().find(|player| player.role == PlayerRole::Host) {
            if host.ready {
                self.begin_race();
            }
            return;
        }
        let voters = || players().filter(|player| player.role == PlayerRole::Guest);
        let (ready, all) = (
            voters().filter(|player| player.ready).count(),
            voters().count(),
        );
        let most = 2 * ready > all;
        match self.scoreboard.deadline {
            _ if most && ready == all => self.begin_race(),
            Some(deadline) if most && self.now >= deadline => self.begin_race(),
            None if most => self.emit(Event::Deadline(Some(self.now + PATIENCE_TICKS))),
            Some(_) if !most => self.emit(Event::Deadline(None)),
            _ => {}
        }
    }

    /// Gathers everyone in the next clearing, and starts the countdown.
    pub(crate) fn begin_race(&mut self) {
        self.change_world();
        let clearing = self.next_clearing;
        self.races_begun = self.races_begun.wrapping_add(1);
        // Found a race ahead, so that its tiles are loaded by the time that they are needed.
        self.next_clearing = self.world.clearing(self.races_begun);
        self.spawner
            .restart(self.secrets.next_u64(), clearing, &self.world);
        self.routes = Default::default();
        self.emit(Event::Gathered(clearing));
        self.emit(Event::Phase(RacePhase::Countdown(
            self.now + COUNTDOWN_TICKS,
        )));

        self.put_everyone_at_the_start(Stance::Frozen);
    }

    /// Ends whatever is going on, and waits for a race in the world that is next.
    pub(crate) fn gather_in_lobby(&mut self) {
        let clearing = if self.change_world() {
            self.next_clearing
        } else {
            self.scoreboard.clearing
        };
        self.spawner.despawn_all();
        (self.pending_catches, self.verdict) = (Vec::new(), None);
        self.emit(Event::Gathered(clearing));
        self.emit(Event::Phase(RacePhase::Lobby));
        self.put_everyone_at_the_start(Stance::Standing);
    }

    /// Returns whether there was another to change to.
    fn change_world(&mut self) -> bool {
        let Some(world) = self.next_world.take() else {
            return false;
        };
        self.emit(Event::Travelled(world.seed().clone()));
        (self.races_begun, self.next_clearing, self.world) = (0, world.clearing(0), world);
        true
    }

    fn put_everyone_at_the_start(&mut self, stance: Stance) {
        let starts: Vec<_> = self.avatars.keys().map(|&id| self.start_of(id)).collect();
        self.avatars
            .values_mut()
            .zip(starts)
            .for_each(|(avatar, start)| avatar.teleport(start, stance));
    }

    /// With no people left, the server's own bots do not race on by themselves.
    pub(super) fn abandon_if_deserted(&mut self) {
        if self
            .scoreboard
            .players
            .values()
            .all(|player| player.role == PlayerRole::Rival)
        {
            self.gather_in_lobby();
        }
    }

    fn release_everyone(&mut self) {
        for avatar in self.avatars.values_mut() {
            avatar.teleport(avatar.body.position, Stance::Standing);
        }
    }

    /// Decides the race: by a catch that has yet to be announced, or else by the clock.
    pub(super) fn finish_race(&mut self, winning_catch: Option<Event>) {
        let (RacePhase::Hunt(since), mut scoreboard) =
            (&self.scoreboard.phase, self.scoreboard.clone())
        else {
            return;
        };
        winning_catch
            .iter()
            .for_each(|catch| scoreboard.apply(catch));
        let racers = scoreboard
            .standings()
            .into_iter()
            .filter(|(_, player)| !player.watching);
        let standings: Vec<_> = racers.map(|(id, player)| (id, player.clone())).collect();
        let routes = standings
            .iter()
            .map(|(id, _)| self.routes.take(*id, standings.len()))
            .collect();
        let (ticks, timed_out) = (self.now.ticks_since(*since), winning_catch.is_none());
        self.verdict = Some((
            RaceOutcome {
                standings,
                ticks,
                timed_out,
                routes,
            },
            winning_catch,
        ));
        self.spawner.despawn_all();
        if !self.holds_results {
            self.proclaim();
        }
    }

    /// The result that is being held back, if there is one.
    pub(crate) fn verdict(&self) -> Option<&RaceOutcome> {
        self.verdict.as_ref().map(|(outcome, _)| outcome)
    }

    pub(crate) fn proclaim(&mut self) {
        if let Some((outcome, winning_catch)) = self.verdict.take() {
            winning_catch.into_iter().for_each(|catch| self.emit(catch));
            self.emit(Event::Phase(RacePhase::Results(outcome)));
        }
    }
}
