//! Lobby, countdown, hunt, results and rematch: when each gives way to the next.

use korok_shared::{
    movement::Stance,
    protocol::{Event, Outcome, Phase, PlayerId, Role},
    time::TICKS_PER_SECOND,
};

use super::Game;

pub(super) const COUNTDOWN_TICKS: u64 = 3 * TICKS_PER_SECOND;
pub(super) const TIME_LIMIT_TICKS: u64 = 8 * 60 * TICKS_PER_SECOND;
/// How long those who are ready wait for the rest, once they are the majority.
pub(super) const PATIENCE_TICKS: u64 = 30 * TICKS_PER_SECOND;

impl Game {
    pub(super) fn advance_phase(&mut self) {
        match self.board.phase {
            Phase::Lobby | Phase::Results(_) => self.count_votes(),
            Phase::Countdown(until) if self.now >= until => {
                self.release_everyone();
                self.announce(Event::Phase(Phase::Hunt(self.now)));
            }
            Phase::Hunt(since) => {
                let is_time_up = self.now.since(since) >= TIME_LIMIT_TICKS;
                self.settle_finds(is_time_up);
                is_time_up.then(|| self.finish(true));
            }
            Phase::Countdown(_) => {}
        }
    }

    fn count_votes(&mut self) {
        // Someone who is away has no say, and holds no one up.
        let players = || self.board.players.values().filter(|player| !player.away);
        if let Some(host) = players().find(|player| player.role == Role::Host) {
            if host.ready {
                self.begin_race();
            }
            return;
        }
        let voters = || players().filter(|player| player.role == Role::Guest);
        let (ready, all) = (voters().filter(|player| player.ready).count(), voters().count());
        let most = 2 * ready > all;
        match self.board.deadline {
            _ if most && ready == all => self.begin_race(),
            Some(deadline) if most && self.now >= deadline => self.begin_race(),
            None if most => self.announce(Event::Deadline(Some(self.now + PATIENCE_TICKS))),
            Some(_) if !most => self.announce(Event::Deadline(None)),
            _ => {}
        }
    }

    /// Gathers everyone in the next clearing, and starts the countdown.
    pub(crate) fn begin_race(&mut self) {
        if let Some(world) = self.next_world.take() {
            self.announce(Event::Travelled(world.seed().clone()));
            (self.races_begun, self.next_clearing, self.world) = (0, world.clearing(0), world);
        }
        self.finds.clear();
        let clearing = self.next_clearing;
        self.races_begun = self.races_begun.wrapping_add(1);
        // Found a race ahead, so that its tiles are loaded by the time that they are needed.
        self.next_clearing = self.world.clearing(self.races_begun);
        self.hideouts.restart(self.secrets.bits(), clearing, &self.world);
        self.routes = Default::default();
        self.announce(Event::Gathered(clearing));
        self.announce(Event::Phase(Phase::Countdown(self.now + COUNTDOWN_TICKS)));

        let starts: Vec<_> = self.avatars.keys().map(|&id| self.start_of(id)).collect();
        for (avatar, start) in self.avatars.values_mut().zip(starts) {
            avatar.put(start, Stance::Frozen);
        }
    }

    pub(super) fn finish_if_won(&mut self, id: PlayerId) {
        if self.board.players.get(&id).is_some_and(|player| self.board.needs(player) == 0) {
            self.finish(false);
        }
    }

    /// With no people left, the server's own bots do not race on by themselves.
    pub(super) fn abandon_if_deserted(&mut self) {
        if self.board.players.values().all(|player| player.role == Role::Rival) {
            self.hideouts.clear();
            self.finds.clear();
            self.release_everyone();
            self.announce(Event::Gathered(self.board.clearing));
            self.announce(Event::Phase(Phase::Lobby));
        }
    }

    fn release_everyone(&mut self) {
        for avatar in self.avatars.values_mut() {
            avatar.put(avatar.body.position, Stance::Standing);
        }
    }

    fn finish(&mut self, timed_out: bool) {
        let Phase::Hunt(since) = self.board.phase else { return };
        let racers = self.board.standings().into_iter().filter(|(_, player)| !player.watching);
        let standings: Vec<_> = racers.map(|(id, player)| (id, player.clone())).collect();
        let routes =
            standings.iter().map(|(id, _)| self.routes.take(*id, standings.len())).collect();
        let outcome = Outcome { standings, ticks: self.now.since(since), timed_out, routes };
        self.hideouts.clear();
        self.announce(Event::Phase(Phase::Results(outcome)));
    }
}
