//! Who gets a korok, when the players' steps reach the server after different delays.
//!
//! A catch goes to the earliest touch in game time, not to the first that arrives. So a korok that
//! has been touched comes out at once, but is awarded only when no rival's steps could still show
//! an earlier touch. Mostly no rival is near, and that is at once too.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    movement::RUN_SPEED,
    protocol::{Event, PlayerId, limits::MAX_REWIND_TICKS},
    time::{SubTick, TICK_SECONDS, TICKS_PER_SECOND, Tick},
};

use super::{
    Game,
    avatar::Visit,
    hideout::{Hideout, Touch},
};

/// The longest that an award waits for a rival's steps.
pub(super) const MAX_WAIT_TICKS: u64 = 6 * TICKS_PER_SECOND / 10;
/// More than a body's reach, with the korok's own run in the time that is in doubt, in metres.
const REACH_METRES: f64 = 8.0;

/// A korok that is out, and not yet anyone's.
pub(super) struct Find {
    hideout: Hideout,
    /// The earliest touch so far, and whose it is.
    touch: Touch,
    player: PlayerId,
    found: Tick,
}

impl Game {
    /// Lets a racer's step count at every korok.
    pub(super) fn visit(&mut self, visit: &Visit) {
        for find in &mut self.finds {
            let touch = find
                .hideout
                .touch(visit)
                .filter(|touch| touch.at < find.touch.at);
            touch.inspect(|touch| (find.touch, find.player) = (*touch, visit.player));
        }
        if let Some((hideout, touch)) = self.hideouts.visit(visit, self.now, &self.world) {
            self.finds.push(Find {
                hideout,
                touch,
                player: visit.player,
                found: self.now,
            });
        }
    }

    /// Awards the finds that are no longer in doubt, or all of them if the time is up.
    pub(super) fn settle_finds(&mut self, is_time_up: bool) {
        let mut finds = std::mem::take(&mut self.finds);
        finds.sort_by_key(|find| find.touch.at);
        // When one has waited long enough, so have all the earlier touches, or it would overtake
        // them.
        let overdue = finds
            .iter()
            .rposition(|it| is_time_up || self.now.ticks_since(it.found) >= MAX_WAIT_TICKS);
        for (index, find) in finds.into_iter().enumerate() {
            let Find {
                player,
                touch: Touch { position, .. },
                found,
                ..
            } = find;
            let is_settled = Some(index) <= overdue || !self.is_in_doubt(&find);
            let is_held = self.holds_verdicts && self.is_winning(player);
            if found == self.now && (!is_settled || is_held) {
                self.announce(Event::Found {
                    player,
                    korok: find.hideout.id,
                    position,
                });
            }
            if !is_settled {
                self.finds.push(find);
            } else if self.award(&find) {
                return self.finds.clear();
            }
        }
    }

    fn is_winning(&self, id: PlayerId) -> bool {
        self.board
            .players
            .get(&id)
            .is_some_and(|player| self.board.koroks_needed(player) <= 1)
    }

    /// A catch that would win is also in doubt while a rival might have won sooner elsewhere.
    /// `self.finds` holds the earlier finds that are still waiting.
    fn is_in_doubt(&self, find: &Find) -> bool {
        let is_one_short = |id: PlayerId| {
            let waiting = self
                .finds
                .iter()
                .filter(|earlier| earlier.player == id)
                .count();
            self.board
                .players
                .get(&id)
                .is_some_and(|it| usize::from(self.board.koroks_needed(it)) <= waiting + 1)
        };
        let (would_win, is_open) = (is_one_short(find.player), find.hideout.yaw().is_some());
        let mut rivals = self
            .hunters()
            .filter(|(id, it)| *id != find.player && it.seen < find.touch.at);
        (would_win && !self.finds.is_empty())
            || rivals.any(|(id, rival)| {
                (would_win && is_one_short(id))
                    || (is_open && could_reach(rival.body.position, rival.seen, find.touch))
            })
    }

    /// Returns whether that decides the race.
    fn award(&mut self, find: &Find) -> bool {
        let (player, position, is_winning) = (
            find.player,
            find.touch.position,
            self.is_winning(find.player),
        );
        if self.board.is_racing(player) {
            let (korok, kind, hinted) = (
                find.hideout.id,
                find.hideout.spot.kind(),
                self.is_hinted(player),
            );
            self.routes
                .caught(player, position.xz() - self.board.clearing);
            let caught = Event::Caught {
                player,
                korok,
                kind,
                hinted,
                position,
                tick: self.now,
            };
            if is_winning {
                self.finish(Some(caught))
            } else {
                self.announce(caught)
            }
        }
        is_winning
    }
}

/// Whether someone who was at `feet` at the moment `seen` could have got to a touch before it.
fn could_reach(feet: DVec3, seen: SubTick, touch: Touch) -> bool {
    let seconds = touch.at.ticks_since(seen).min(MAX_REWIND_TICKS as f64) * TICK_SECONDS;
    feet.xz().distance(touch.position.xz()) < RUN_SPEED * seconds + REACH_METRES
}
