//! One-line announcements: catches, arrivals, and what has gone wrong.

use std::collections::VecDeque;

use egui::{Align2, Context, LayerId, Rangef, RichText, pos2, vec2};
use korok_shared::protocol::{Event, PlayerId, Scoreboard};

use super::{bidi::isolated, fitting, labels, placement, style};

const SHOWN_SECONDS: f64 = 4.0;
/// Clear of the compass.
const TOP: f32 = 125.0;
/// Clear of the prompt.
const BOTTOM: f32 = 62.0;
const SIZE: f32 = 22.0;
const LINE_HEIGHT: f32 = 30.0;
/// The widths that are tried in turn, until one finds room between the panels.
const WIDTHS: [f32; 3] = [700.0, 460.0, 300.0];
const MAX_LINES: usize = 3;

#[derive(Default)]
pub(crate) struct News {
    /// Each with the time that it was made, oldest first.
    lines: VecDeque<(f64, String)>,
}

impl News {
    /// `board` must already include the event.
    pub(crate) fn hear(&mut self, event: &Event, board: &Scoreboard, me: PlayerId, now: f64) {
        let line = match event {
            Event::Joined(_, player) => format!("{} joined", isolated(&player.name)),
            Event::Caught { player: id, .. } => {
                let Some(player) = board.players.get(id) else {
                    return;
                };
                match (*id == me, board.koroks_needed(player)) {
                    (_, 0) => return,
                    (true, 1) => "One more to win!".into(),
                    (true, _) => "You caught a korok!".into(),
                    (false, 1) => format!("{} needs only one more!", isolated(&player.name)),
                    (false, _) => format!("{} caught a korok", isolated(&player.name)),
                }
            }
            Event::Away(id, away) if let Some(player) = board.players.get(id) => format!(
                "{} {}",
                isolated(&player.name),
                if *away {
                    "lost their connection"
                } else {
                    "is back"
                }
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
        self.lines
            .retain(|(made, line)| now - made < SHOWN_SECONDS.max(line.len() as f64 / 10.0));
        if self.lines.is_empty() {
            return;
        }
        let middle = context.content_rect().center().x;
        for width in WIDTHS {
            let rows = self.rows(context, width);
            let height = LINE_HEIGHT * rows.len() as f32;
            let mut gaps =
                placement::gaps(context, Rangef::point(middle).expand(width / 2.0), height);
            if is_under_a_page {
                gaps.reverse();
            }
            let Some(gap) = gaps.first() else { continue };
            let wanted = if is_under_a_page {
                context.content_rect().bottom() - BOTTOM - height
            } else {
                TOP
            };
            let top = wanted.min(gap.max - height).max(gap.min);
            let painter = context.layer_painter(LayerId::background());
            for (index, row) in rows.iter().enumerate() {
                let centre = pos2(middle, top + LINE_HEIGHT * (index as f32 + 0.5));
                labels::outlined(&painter, centre, row, SIZE, style::CREAM);
            }
            return;
        }
        // Where there is no room, the latest has a panel of its own over whatever is there.
        if let Some((_, latest)) = self.lines.back() {
            style::notice(
                context,
                "news",
                Align2::CENTER_BOTTOM,
                vec2(0.0, -4.0),
                |ui| {
                    for row in fitting::lines(context, latest, 17.0, WIDTHS[0]) {
                        ui.label(RichText::new(row).size(17.0));
                    }
                },
            );
        }
    }

    fn rows(&self, context: &Context, width: f32) -> Vec<String> {
        self.lines
            .iter()
            .flat_map(|(_, line)| fitting::lines(context, line, SIZE, width))
            .collect()
    }
}
