//! Short-lived lines of text over the world, which announce catches, arrivals and errors.

use std::collections::VecDeque;

use egui::{Align2, Context, LayerId, Rangef, RichText, pos2, vec2};
use korok_shared::protocol::{Contest, Event, PlayerId};

use super::{
    announcements::announcement,
    fitting, placement, screen,
    theme::CREAM,
    widgets::{foreground_panel, outlined_text},
};

const MAX_NOTIFICATIONS: usize = 3;
const MIN_SHOWN_SECONDS: f64 = 4.0;
/// A long message stays until it could have been read at this speed.
const READING_BYTES_PER_SECOND: f64 = 10.0;

/// The distance from the top of the window, which keeps the text clear of the compass.
const TOP_OFFSET: f32 = 125.0;
/// The distance from the bottom of the window, which keeps the text clear of the prompt.
const BOTTOM_OFFSET: f32 = 62.0;
const FONT_SIZE: f32 = 22.0;
const FALLBACK_FONT_SIZE: f32 = 17.0;
const LINE_HEIGHT: f32 = 30.0;
/// The widths that are tried in turn, until the text finds room between the panels.
const WIDTHS: [f32; 3] = [700.0, 460.0, 300.0];

/// The notifications on screen, oldest first.
#[derive(Default)]
pub(crate) struct Notifications {
    shown: VecDeque<Notification>,
}

struct Notification {
    message: String,
    posted_at_seconds: f64,
}

impl Notification {
    fn is_current(&self, now_seconds: f64) -> bool {
        let reading_seconds = self.message.len() as f64 / READING_BYTES_PER_SECOND;
        now_seconds - self.posted_at_seconds < MIN_SHOWN_SECONDS.max(reading_seconds)
    }
}

impl Notifications {
    pub(crate) fn post(&mut self, message: String, now_seconds: f64) {
        // One fault, such as storage that cannot be used, may be met several times at once.
        self.shown.retain(|shown| shown.message != message);
        if self.shown.len() == MAX_NOTIFICATIONS {
            self.shown.pop_front();
        }
        self.shown.push_back(Notification {
            message,
            posted_at_seconds: now_seconds,
        });
    }

    /// Announces an event, if it is worth announcing. `contest` must already include it.
    pub(crate) fn handle_event(
        &mut self,
        event: &Event,
        contest: Contest<'_>,
        local_player: PlayerId,
        now_seconds: f64,
    ) {
        if matches!(event, Event::Phase(_)) {
            self.shown.clear();
        } else if let Some(message) = announcement(event, contest, local_player) {
            self.post(message, now_seconds);
        }
    }

    /// Draws the notifications. While a menu is up, they keep to the foot of the window.
    pub(super) fn draw(&mut self, context: &Context, now_seconds: f64, is_menu_up: bool) {
        self.shown
            .retain(|notification| notification.is_current(now_seconds));
        let Some(latest) = self.shown.back() else {
            return;
        };
        for width in WIDTHS.map(|width| screen::fit_width(context, width)) {
            let lines = self.wrapped_lines(context, width);
            let height = LINE_HEIGHT * lines.len() as f32;
            if let Some(top) = find_top(context, width, height, is_menu_up) {
                draw_lines(context, &lines, top);
                return;
            }
        }
        // Where there is no room, the latest has a panel of its own over whatever is there.
        draw_in_panel(context, &latest.message);
    }

    fn wrapped_lines(&self, context: &Context, width: f32) -> Vec<String> {
        self.shown
            .iter()
            .flat_map(|shown| fitting::lines(context, &shown.message, FONT_SIZE, width))
            .collect()
    }
}

/// Finds the top edge for a block of text in the middle column, if there is room for it.
fn find_top(context: &Context, width: f32, height: f32, is_menu_up: bool) -> Option<f32> {
    let window = context.content_rect();
    let column = Rangef::point(window.center().x).expand(width / 2.0);
    let gaps = placement::gaps(context, column, height);
    let (gap, preferred_top) = if is_menu_up {
        (gaps.last()?, window.bottom() - BOTTOM_OFFSET - height)
    } else {
        (gaps.first()?, window.top() + TOP_OFFSET)
    };
    Some(preferred_top.min(gap.max - height).max(gap.min))
}

fn draw_lines(context: &Context, lines: &[String], top: f32) {
    let middle = context.content_rect().center().x;
    let painter = context.layer_painter(LayerId::background());
    for (index, line) in lines.iter().enumerate() {
        let centre = pos2(middle, top + LINE_HEIGHT * (index as f32 + 0.5));
        outlined_text(&painter, centre, line, FONT_SIZE, CREAM);
    }
}

fn draw_in_panel(context: &Context, message: &str) {
    let offset = vec2(0.0, -4.0);
    foreground_panel(
        context,
        "notification",
        Align2::CENTER_BOTTOM,
        offset,
        |ui| {
            for line in fitting::lines(
                context,
                message,
                FALLBACK_FONT_SIZE,
                screen::fit_width(context, WIDTHS[0]),
            ) {
                ui.label(RichText::new(line).size(FALLBACK_FONT_SIZE));
            }
        },
    );
}
