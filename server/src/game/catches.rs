//! Lag compensation for catches: decides who gets a korok when steps arrive after different delays.
//!
//! A catch goes to the earliest touch in game time, not to the first that arrives. So a korok that
//! has been touched comes out at once, but is awarded only when no opponent's steps could still
//! show an earlier touch. Mostly no opponent is near, and the award is immediate too.

use glam::Vec3Swizzles;
use korok_shared::{
    protocol::{Event, PlayerId, limits::MAX_REWIND_TICKS},
    time::{TICK_SECONDS, TICKS_PER_SECOND, Tick},
};

use super::{
    Game,
    avatar::{Avatar, PlayerStep},
    hiding::KorokTouch,
    korok::Korok,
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
    pub(super) fn apply_step_to_koroks(&mut self, step: &PlayerStep) {
        for catch in &mut self.pending_catches {
            if let Some(touch) = catch.korok.touch(step)
                && touch.time < catch.touch.time
            {
                catch.touch = touch;
                catch.player = step.player;
            }
        }
        if let Some((korok, touch)) = self.spawner.apply_step(step, self.now, &self.world) {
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
            let is_winning = self.mode.would_win(&self.scoreboard, catch.player, 1);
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
            self.award(&catch, is_winning);
            if is_winning {
                self.pending_catches.clear();
                return;
            }
        }
    }

    /// Whether an opponent might yet turn out to have touched the korok, or to have won, sooner.
    ///
    /// `self.pending_catches` holds the earlier catches that are still undecided.
    fn is_contested(&self, catch: &PendingCatch) -> bool {
        let could_win_next = |id: PlayerId| {
            let earlier = self.pending_catches.iter();
            let undecided = earlier.filter(|earlier| earlier.player == id).count();
            self.mode.would_win(&self.scoreboard, id, undecided + 1)
        };
        let is_decisive = could_win_next(catch.player);
        if is_decisive && !self.pending_catches.is_empty() {
            return true;
        }

        let is_in_the_open = catch.korok.visible_yaw().is_some();
        let mut lagging_opponents = self
            .hunters()
            .filter(|(id, avatar)| *id != catch.player && avatar.view_time < catch.touch.time);
        lagging_opponents.any(|(id, avatar)| {
            (is_decisive && could_win_next(id))
                || (is_in_the_open && could_reach(avatar, catch.touch, self.rules.run_speed))
        })
    }

    fn award(&mut self, catch: &PendingCatch, is_winning: bool) {
        if !self.scoreboard.is_racing(catch.player) {
            return;
        }
        let offset = catch.touch.position.xz() - self.scoreboard.clearing;
        self.routes.add_catch(catch.player, offset);
        let caught = Event::Caught {
            player: catch.player,
            korok: catch.korok.id,
            kind: catch.korok.kind(),
            hinted: self.is_hint_due(catch.player),
            position: catch.touch.position,
            tick: self.now,
        };
        if is_winning {
            self.finish_race(Some(caught));
        } else {
            self.emit(caught);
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
