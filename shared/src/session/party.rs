//! The client's copy of what party rules add: the state that everyone shares, and the puzzles and
//! gusts that are near its own player.

use std::collections::{BTreeMap, VecDeque};

use crate::{
    movement::Gust,
    protocol::{
        Event, KorokId, PlayerId, RacePhase,
        party::{PartyEvent, PartyState, Puzzle},
    },
};

/// No more than these are kept. A server sends far fewer.
const MAX_PUZZLES: usize = 32;
const MAX_GUSTS: usize = 32;

/// What party rules add to a [`View`](super::View).
#[derive(Clone, Debug, Default)]
pub struct PartyView {
    /// The followers, loose koroks, beacons and awards.
    pub state: PartyState,
    /// The puzzles in range.
    pub puzzles: BTreeMap<KorokId, Puzzle>,
    /// The latest gusts nearby, oldest first. The local player's own are predicted.
    pub gusts: VecDeque<SeenGust>,
}

/// A gust, and when this client learnt of it.
#[derive(Clone, Copy, Debug)]
pub struct SeenGust {
    /// A number that rises by one with each gust that this session sees.
    pub serial: u64,
    /// The player who made it.
    pub player: PlayerId,
    /// Where it blows.
    pub gust: Gust,
    /// The game time on screen when it began.
    pub seconds: f64,
}

impl PartyView {
    /// Applies an event that arrives while `render_time` is on screen.
    pub(super) fn apply_event(&mut self, event: &Event, render_time: f64) {
        self.state.apply(event);
        if let Some(catch) = event.as_catch() {
            self.puzzles.remove(&catch.korok);
        }
        match event {
            Event::Found { korok, .. } | Event::Party(PartyEvent::PuzzleGone(korok)) => {
                self.puzzles.remove(korok);
            }
            Event::Party(PartyEvent::PuzzleSeen(puzzle))
                if self.puzzles.len() < MAX_PUZZLES || self.puzzles.contains_key(&puzzle.id) =>
            {
                self.puzzles.insert(puzzle.id, puzzle.clone());
            }
            Event::Party(PartyEvent::Gusted(player, gust)) => {
                self.add_gust(*player, *gust, render_time);
            }
            Event::Gathered(_) | Event::Phase(RacePhase::Results(_)) => self.puzzles.clear(),
            _ => {}
        }
    }

    pub(super) fn add_gust(&mut self, player: PlayerId, gust: Gust, render_time: f64) {
        let serial = self.gusts.back().map_or(1, |latest| latest.serial + 1);
        if self.gusts.len() == MAX_GUSTS {
            self.gusts.pop_front();
        }
        self.gusts.push_back(SeenGust {
            serial,
            player,
            gust,
            seconds: render_time,
        });
    }
}
