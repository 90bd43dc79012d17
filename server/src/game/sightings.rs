//! Interest management for puzzles: tells each player of those in range, and of changes to them.

use std::collections::BTreeMap;

use glam::DVec3;
use korok_shared::protocol::{
    KorokId,
    party::{PartyEvent, Puzzle, PuzzleKind},
};

use super::{Avatar, Game, GameOutput};

/// From this far above a korok, a player sees it from the most that height can add.
const VANTAGE_METRES: f64 = 20.0;
const MAX_VANTAGE_SCALE: f64 = 1.4;
/// A puzzle is forgotten this much farther away than it is first seen, so that none flickers.
const KEEP_MARGIN_METRES: f64 = 6.0;

impl Game {
    /// The position whose surroundings a player is told of.
    pub(crate) fn viewpoint(&self, avatar: &Avatar) -> DVec3 {
        let spectated = avatar.spectating.and_then(|other| self.avatars.get(&other));
        spectated.unwrap_or(avatar).body.position
    }

    /// What the range of a cue or a puzzle is multiplied by. Under party rules, height pays.
    pub(crate) fn vantage_scale(&self, viewpoint: DVec3, target: DVec3) -> f64 {
        if !self.rules.is_party() {
            return 1.0;
        }
        let share = ((viewpoint.y - target.y) / VANTAGE_METRES).clamp(0.0, 1.0);
        1.0 + (MAX_VANTAGE_SCALE - 1.0) * share
    }

    pub(super) fn update_sightings(&mut self) {
        let puzzles: Vec<_> = self
            .spawner
            .koroks()
            .filter_map(|korok| Some((korok.puzzle()?, korok.reserved_for)))
            .collect();
        let mut changes = Vec::new();
        for (&id, avatar) in &self.avatars {
            let viewpoint = self.viewpoint(avatar);
            let known = &avatar.known_puzzles;
            let mut seen = Vec::new();
            for (puzzle, reserved_for) in &puzzles {
                if reserved_for.is_none_or(|kept| kept == id) && self.sees(viewpoint, puzzle, known)
                {
                    seen.push(puzzle);
                }
            }
            for korok in known.keys() {
                if seen.iter().all(|puzzle| puzzle.id != *korok) {
                    changes.push((id, PartyEvent::PuzzleGone(*korok)));
                }
            }
            for puzzle in seen {
                if known.get(&puzzle.id) != Some(puzzle) {
                    changes.push((id, PartyEvent::PuzzleSeen(puzzle.clone())));
                }
            }
        }

        for (id, event) in changes {
            if let Some(avatar) = self.avatars.get_mut(&id) {
                match &event {
                    PartyEvent::PuzzleSeen(puzzle) => {
                        avatar.known_puzzles.insert(puzzle.id, puzzle.clone())
                    }
                    PartyEvent::PuzzleGone(korok) => avatar.known_puzzles.remove(korok),
                    _ => None,
                };
            }
            self.outputs
                .push(GameOutput::EventFor(vec![id], event.into()));
        }
    }

    fn sees(&self, viewpoint: DVec3, puzzle: &Puzzle, known: &BTreeMap<KorokId, Puzzle>) -> bool {
        let is_within = |metres: f64| {
            let mut points = puzzle.points.iter();
            points.any(|point| point.distance_squared(viewpoint) < metres * metres)
        };
        if !is_within(PuzzleKind::RANGE_METRES * MAX_VANTAGE_SCALE + KEEP_MARGIN_METRES) {
            return false;
        }
        let range = PuzzleKind::RANGE_METRES * self.vantage_scale(viewpoint, puzzle.points[0]);
        is_within(range)
            || (is_within(range + KEEP_MARGIN_METRES) && known.contains_key(&puzzle.id))
    }
}
