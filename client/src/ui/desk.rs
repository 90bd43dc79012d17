//! What the interface of one game remembers from frame to frame.

use std::collections::{BTreeMap, VecDeque};

use glam::DVec3;
use korok_shared::protocol::{Event, Invite, PlayerId, RacePhase, Scoreboard};

use super::map::Map;

const MAX_LINES: usize = 8;

#[derive(Default)]
pub(crate) struct Desk {
    /// A line of chat that is being typed.
    pub draft: Option<String>,
    pub shows_results: bool,
    /// The hour that an explorer has chosen.
    pub hour: f64,
    /// Oldest first.
    pub(super) lines: VecDeque<Line>,
    /// Each player's latest, and when it was put there.
    pub(super) markers: BTreeMap<PlayerId, (DVec3, f64)>,
    pub(super) map: Map,
    pub(super) public_address: String,
    pub(super) copied: Option<(f64, Invite)>,
}

pub(super) struct Line {
    pub said_at: f64,
    /// A name and a colour, unless it was the server.
    pub speaker: Option<(String, u8)>,
    pub words: String,
}

impl Desk {
    pub(crate) fn new(board: &Scoreboard) -> Self {
        Self {
            hour: board.start_hour,
            ..Self::default()
        }
    }

    pub(crate) fn hear(&mut self, event: &Event, board: &Scoreboard, now: f64) {
        match event {
            Event::Said(who, words) => {
                let speaker = who.map(|id| {
                    board
                        .players
                        .get(&id)
                        .map_or(("Someone".into(), 0), |it| (it.name.to_string(), it.colour))
                });
                self.lines
                    .drain(..(self.lines.len() + 1).saturating_sub(MAX_LINES));
                self.lines.push_back(Line {
                    said_at: now,
                    speaker,
                    words: words.to_string(),
                });
            }
            &Event::Marked(who, at) => drop(self.markers.insert(who, (at, now))),
            Event::Left(who) => drop(self.markers.remove(who)),
            Event::Gathered(_) => self.markers.clear(),
            Event::Phase(phase) => self.shows_results = matches!(phase, RacePhase::Results(_)),
            _ => {}
        }
    }
}
