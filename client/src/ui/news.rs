//! One-line announcements: catches, arrivals and departures.

use std::collections::VecDeque;

use korok_shared::protocol::{Board, Event, PlayerId};

const SHOWN_SECONDS: f64 = 4.0;
const MAX_LINES: usize = 3;

#[derive(Default)]
pub(crate) struct News {
    /// Each with the time that it was made, oldest first.
    lines: VecDeque<(f64, String)>,
}

impl News {
    /// `board` must already include the event.
    pub(crate) fn hear(&mut self, event: &Event, board: &Board, me: PlayerId, now: f64) {
        let line = match event {
            Event::Joined(_, player) => format!("{} joined", player.name),
            Event::Caught { player: id, .. } => {
                let Some(player) = board.players.get(id) else { return };
                match (*id == me, board.goal.saturating_sub(player.score)) {
                    (_, 0) => return,
                    (true, 1) => "One more to win!".into(),
                    (true, _) => "You caught a korok!".into(),
                    (false, 1) => format!("{} needs only one more!", player.name),
                    (false, _) => format!("{} caught a korok", player.name),
                }
            }
            Event::Phase(_) => return self.lines.clear(),
            _ => return,
        };
        self.tell(line, now);
    }

    pub(crate) fn tell(&mut self, line: String, now: f64) {
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back((now, line));
    }

    pub(crate) fn current(&mut self, now: f64) -> Vec<String> {
        self.lines.retain(|(made, _)| now - made < SHOWN_SECONDS);
        self.lines.iter().map(|(_, line)| line.clone()).collect()
    }
}
