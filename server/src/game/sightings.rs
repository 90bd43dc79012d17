//! Interest management for puzzles: tells each player of those in range, and of changes to them.

use std::collections::BTreeMap;

use glam::DVec3;
use korok_shared::protocol::party::{PartyEvent, PuzzleKind};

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
        let mut updates = Vec::new();
        for (&id, avatar) in &self.avatars {
            let viewpoint = self.viewpoint(avatar);
            let mut seen = BTreeMap::new();
            for (puzzle, reserved_for) in &puzzles {
                let mut range =
                    PuzzleKind::RANGE_METRES * self.vantage_scale(viewpoint, puzzle.points[0]);
                if avatar.known_puzzles.contains_key(&puzzle.id) {
                    range += KEEP_MARGIN_METRES;
                }
                if puzzle.distance(viewpoint) < range && reserved_for.is_none_or(|kept| kept == id)
                {
                    seen.insert(puzzle.id, puzzle.clone());
                }
            }
            updates.push(seen);
        }

        for ((&id, avatar), seen) in self.avatars.iter_mut().zip(updates) {
            let known = std::mem::replace(&mut avatar.known_puzzles, seen);
            let seen = &avatar.known_puzzles;
            let gone = known.keys().filter(|korok| !seen.contains_key(korok));
            let changed = seen
                .values()
                .filter(|puzzle| known.get(&puzzle.id) != Some(puzzle));
            let events = gone
                .map(|korok| PartyEvent::PuzzleGone(*korok))
                .chain(changed.cloned().map(PartyEvent::PuzzleSeen));
            self.outputs
                .extend(events.map(|event| GameOutput::EventFor(vec![id], event.into())));
        }
    }
}
