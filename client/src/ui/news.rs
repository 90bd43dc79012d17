//! One-line announcements: catches, arrivals, and what has gone wrong.

use std::collections::VecDeque;

use egui::{Context, Id, LayerId, Order, pos2};
use korok_shared::protocol::{Board, Event, PlayerId};

use super::style;

const SHOWN_SECONDS: f64 = 4.0;
/// Clear of the compass.
const TOP: f32 = 140.0;
/// Clear of the prompt.
const BOTTOM: f32 = 62.0;
const LINE_HEIGHT: f32 = 30.0;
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
                match (*id == me, board.needs(player)) {
                    (_, 0) => return,
                    (true, 1) => "One more to win!".into(),
                    (true, _) => "You caught a korok!".into(),
                    (false, 1) => format!("{} needs only one more!", player.name),
                    (false, _) => format!("{} caught a korok", player.name),
                }
            }
            Event::Away(id, away) if let Some(player) = board.players.get(id) => format!(
                "{} {}",
                player.name,
                if *away { "lost their connection" } else { "is back" }
            ),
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

    /// A long line stays long enough to be read. Under a page, they keep to the foot of the window.
    pub(crate) fn show(&mut self, context: &Context, now: f64, is_under_a_page: bool) {
        self.lines.retain(|(made, line)| now - made < SHOWN_SECONDS.max(line.len() as f64 / 10.0));
        let (screen, layer) =
            (context.content_rect(), LayerId::new(Order::Foreground, Id::unique("news")));
        let lines: Vec<_> = self.lines.iter().flat_map(|(_, line)| folded(line)).collect();
        let top = if is_under_a_page {
            screen.bottom() - BOTTOM - LINE_HEIGHT * lines.len() as f32
        } else {
            TOP
        };
        for (row, line) in lines.into_iter().enumerate() {
            let at = pos2(screen.center().x, top + LINE_HEIGHT * row as f32);
            style::outlined(&context.layer_painter(layer), at, &line, 22.0, style::CREAM);
        }
    }
}

/// In pieces that fit the narrowest window.
fn folded(line: &str) -> Vec<String> {
    const MAX_BYTES: usize = 60;
    let mut pieces: Vec<String> = Vec::new();
    for word in line.split(' ') {
        match pieces.last_mut() {
            Some(piece) if piece.len() + word.len() < MAX_BYTES => *piece += &format!(" {word}"),
            _ => pieces.push(word.into()),
        }
    }
    pieces
}
