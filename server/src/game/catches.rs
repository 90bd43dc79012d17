//! Lag compensation for catches: decides who gets a korok when steps arrive after different delays.
//!
//! A catch goes to the earliest touch in game time, not to the first that arrives. So a korok that
//! has been touched comes out at once, but is awarded only when no opponent's steps could still
//! show an earlier touch. Mostly no opponent is near, and the award is immediate too.

use glam::Vec3Swizzles;
use korok_shared::{
    protocol::{
        Event, KorokId, PlayerId,
        limits::MAX_REWIND_TICKS,
        party::{Catch, KorokSource, PartyEvent, PuzzleKind},
    },
    time::{TICK_SECONDS, TICKS_PER_SECOND, Tick},
};

use super::{
    Game,
    avatar::{Avatar, PlayerStep},
    hiding::KorokTouch,
    korok::Korok,
    results::RoundEnding,
    spawner::WorkArea,
};

/// The longest that an award waits for an opponent's steps.
pub(super) const MAX_WAIT_TICKS: u64 = 6 * TICKS_PER_SECOND / 10;
/// This covers a body's reach, and how far the korok runs in the time that is in doubt.
const REACH_MARGIN_METRES: f64 = 8.0;

/// A korok that has come out, and has not been awarded yet.
pub(super) struct PendingCatch {
    korok: Korok,
    /// The earliest touch so far, and the player who made it.
    touch: KorokTouch,
    player: PlayerId,
    revealed_at: Tick,
}

impl Game {
    /// Applies a racer's step to every korok, including those that wait to be awarded.
    pub(super) fn apply_step_to_koroks(&mut self, step: &PlayerStep, areas: &[WorkArea]) {
        for catch in &mut self.pending_catches {
            if let Some(touch) = catch.korok.touch(step)
                && touch.time < catch.touch.time
            {
                catch.touch = touch;
                catch.player = step.player;
            }
        }
        if let Some((korok, touch)) = self.spawner.apply_step(step, areas, self.now, &self.world) {
            self.pending_catches.push(PendingCatch {
                korok,
                touch,
                player: step.player,
                revealed_at: self.now,
            });
        }
    }

    /// Awards the catches that are no longer contested, or all of them if the time is up.
    pub(super) fn resolve_catches(&mut self, is_time_up: bool) {
        let mut catches = std::mem::take(&mut self.pending_catches);
        catches.sort_by_key(|catch| catch.touch.time);
        // When one catch has waited long enough, so have all earlier touches. Otherwise it would
        // overtake them.
        let overdue_count = catches
            .iter()
            .rposition(|catch| {
                is_time_up || self.now.ticks_since(catch.revealed_at) >= MAX_WAIT_TICKS
            })
            .map_or(0, |last| last + 1);

        for (index, catch) in catches.into_iter().enumerate() {
            let is_decided = index < overdue_count || !self.is_contested(&catch);
            let worth = self.worth(catch.korok.source(), catch.player);
            let is_winning = self.would_win(catch.player, worth);
            let is_announced_now = is_decided && !(is_winning && self.holds_results);
            if catch.revealed_at == self.now && !is_announced_now {
                self.emit(Event::Found {
                    player: catch.player,
                    korok: catch.korok.id,
                    position: catch.touch.position,
                });
            }
            if !is_decided {
                self.pending_catches.push(catch);
                continue;
            }
            self.award(&catch, worth, is_winning);
            if is_winning {
                self.pending_catches.clear();
                return;
            }
        }
    }

    /// Whether a korok that the game placed is still there, or waits to be awarded.
    pub(super) fn is_in_play(&self, id: KorokId) -> bool {
        let mut pending = self.pending_catches.iter();
        self.spawner.placed(id).is_some() || pending.any(|catch| catch.korok.id == id)
    }

    fn would_win(&self, player: PlayerId, catches: usize) -> bool {
        self.contest()
            .needed(player)
            .is_some_and(|needed| usize::from(needed) <= catches)
    }

    /// What a korok would add to a player's score.
    fn worth(&self, source: KorokSource, player: PlayerId) -> usize {
        match source {
            KorokSource::Loose(owner) if self.match_state.sides.are_allies(owner, player) => 0,
            KorokSource::Puzzle(kind) if kind.needs_two() => 2,
            KorokSource::Puzzle(PuzzleKind::Golden) if self.contest().trails(player) => 2,
            _ => 1,
        }
    }

    /// Whether an opponent might yet turn out to have touched the korok, or to have won, sooner.
    ///
    /// `self.pending_catches` holds the earlier catches that are still undecided.
    fn is_contested(&self, catch: &PendingCatch) -> bool {
        let sides = &self.match_state.sides;
        let could_win_by = |id: PlayerId, source: KorokSource| {
            let earlier = self
                .pending_catches
                .iter()
                .filter(|earlier| sides.are_allies(earlier.player, id));
            let sources = earlier
                .map(|earlier| earlier.korok.source())
                .chain([source]);
            let worth = sources.map(|source| self.worth(source, id)).sum();
            self.would_win(id, worth)
        };
        let is_decisive = could_win_by(catch.player, catch.korok.source());
        if is_decisive && !self.pending_catches.is_empty() {
            return true;
        }

        let best_in_play = match self.party.golden() {
            Some((golden, _)) if golden != catch.korok.id => PuzzleKind::Golden,
            _ => PuzzleKind::Lookout,
        };
        let can_be_robbed = self
            .party
            .loose
            .values()
            .any(|loose| sides.are_allies(loose.owner, catch.player));
        let mut lagging_opponents = self
            .hunters()
            .filter(|(id, avatar)| *id != catch.player && avatar.view_time < catch.touch.time);
        lagging_opponents.any(|(id, avatar)| {
            let could_forestall =
                || can_be_robbed || could_win_by(id, KorokSource::Puzzle(best_in_play));
            (is_decisive && could_forestall())
                || (catch.korok.is_caught_by_touch()
                    && could_reach(avatar, catch.touch, self.rules.run_speed))
        })
    }

    fn award(&mut self, pending: &PendingCatch, worth: usize, is_winning: bool) {
        let PendingCatch {
            korok,
            touch,
            player,
            ..
        } = pending;
        if !self.scoreboard.is_racing(*player) {
            return;
        }
        if worth == 0 {
            self.emit(PartyEvent::Returned(korok.id));
            return;
        }
        let catch = Catch {
            player: *player,
            korok: korok.id,
            companion: (worth == 2).then(|| self.spawner.new_id()),
            source: korok.source(),
            hinted: self.is_hint_due(*player),
            position: touch.position,
            tick: self.now,
        };
        self.record(&catch);
        if is_winning {
            self.finish_round(RoundEnding::Catch(catch.into()));
        } else {
            self.emit(catch);
        }
    }

    /// Adds a catch to its player's route, and to what awards are given for.
    fn record(&mut self, catch: &Catch) {
        let offset = catch.position.xz() - self.scoreboard.clearing;
        self.routes.add_catch(catch.player, offset);
        let search_ticks = self.search_ticks(catch.player).unwrap_or_default();
        if let Some(avatar) = self.avatars.get_mut(&catch.player) {
            match catch.victim() {
                Some(_) => avatar.stats.thefts += 1,
                None => avatar.stats.add_find(search_ticks),
            }
        }
    }
}

/// Whether the steps of a player that have yet to arrive could take them to a touch before it.
fn could_reach(avatar: &Avatar, touch: KorokTouch, run_speed: f64) -> bool {
    let ticks = touch.time.ticks_since(avatar.view_time);
    let seconds = ticks.min(MAX_REWIND_TICKS as f64) * TICK_SECONDS;
    let distance = avatar.body.position.xz().distance(touch.position.xz());
    distance < run_speed * seconds + REACH_MARGIN_METRES
}
