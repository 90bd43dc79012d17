//! The chat box: the latest lines, and the field in which the player types one.

use std::collections::VecDeque;

use egui::{Align2, Context, Rangef, Ui, Vec2, vec2};
use korok_shared::protocol::{ChatMessage, Command, PlayerId, Scoreboard};

use crate::ui::{
    action::UiAction,
    bidi, fitting, placement,
    theme::{DEEP_LEAF, INK, MARGIN, text},
    widgets::{focus_text_field, icons, interactive_panel, paragraph, text_field},
};

const MAX_LINES: usize = 8;
/// A line is shown for this long, and again whenever the player is typing.
const LINE_LIFETIME_SECONDS: f64 = 14.0;
const PLACEHOLDER: &str = "Say something";

const FONT_SIZE: f32 = 16.0;
const CONTENT_WIDTH: f32 = 330.0;
const PANEL_WIDTH: f32 = CONTENT_WIDTH + 2.0 * MARGIN;
/// The height that the panel's own margins add to its contents.
const FRAME_HEIGHT: f32 = 22.0;
const FIELD_HEIGHT: f32 = 50.0;
const MIN_LINES_HEIGHT: f32 = 44.0;
const MAX_LINES_HEIGHT: f32 = 170.0;

#[derive(Default)]
pub(crate) struct ChatBox {
    /// The line that is being typed, which is `None` while the field is closed.
    pub draft: Option<String>,
    /// The latest lines, oldest first.
    lines: VecDeque<ChatLine>,
}

struct ChatLine {
    /// The player who spoke, which is `None` if the server did.
    speaker: Option<ChatAuthor>,
    message: String,
    said_at_seconds: f64,
}

/// A copy of a player's name and colour, since a line can outlast its speaker.
struct ChatAuthor {
    name: String,
    colour: u8,
}

impl ChatBox {
    /// Whether the field for typing is open.
    pub(crate) fn is_open(&self) -> bool {
        self.draft.is_some()
    }

    pub(super) fn add_line(
        &mut self,
        speaker: Option<PlayerId>,
        message: String,
        scoreboard: &Scoreboard,
        now_seconds: f64,
    ) {
        let speaker = speaker.map(|id| match scoreboard.players.get(&id) {
            Some(player) => ChatAuthor {
                name: player.name.to_string(),
                colour: player.colour,
            },
            None => ChatAuthor {
                name: "Someone".into(),
                colour: 0,
            },
        });
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(ChatLine {
            speaker,
            message,
            said_at_seconds: now_seconds,
        });
    }
}

pub(super) fn draw(
    context: &Context,
    chat: &mut ChatBox,
    now_seconds: f64,
    actions: &mut Vec<UiAction>,
) {
    let is_open = chat.is_open();
    let visible_lines: Vec<_> = chat
        .lines
        .iter()
        .filter(|line| is_open || now_seconds - line.said_at_seconds < LINE_LIFETIME_SECONDS)
        .collect();
    if visible_lines.is_empty() && !is_open {
        return;
    }
    let fixed_height = FRAME_HEIGHT + if is_open { FIELD_HEIGHT } else { 0.0 };
    let space = find_space(context, fixed_height + MIN_LINES_HEIGHT);
    let lines_height = (space.height - fixed_height).clamp(MIN_LINES_HEIGHT, MAX_LINES_HEIGHT);

    interactive_panel(context, "chat", Align2::LEFT_BOTTOM, space.offset, |ui| {
        ui.set_width(CONTENT_WIDTH);
        let scroll_area = egui::ScrollArea::vertical()
            .max_height(lines_height)
            .min_scrolled_height(lines_height)
            .stick_to_bottom(true);
        scroll_area.show(ui, |ui| {
            for line in visible_lines {
                draw_line(ui, line);
            }
        });
        draw_draft(ui, &mut chat.draft, actions);
    });
}

/// A free part of the window.
struct FreeSpace {
    /// The offset of its bottom left corner from the window's.
    offset: Vec2,
    height: f32,
}

/// Finds the lowest gap between the other panels, as far to the left as there is one.
fn find_space(context: &Context, min_height: f32) -> FreeSpace {
    let window = context.content_rect();
    let mut left = window.left() + MARGIN;
    while left + PANEL_WIDTH < window.right() {
        let column = Rangef::new(left, left + PANEL_WIDTH);
        if let Some(gap) = placement::gaps(context, column, min_height).last() {
            return FreeSpace {
                offset: vec2(left - window.left(), gap.max - window.bottom()),
                height: gap.span(),
            };
        }
        left += 2.0 * MARGIN;
    }
    FreeSpace {
        offset: vec2(MARGIN, -MARGIN),
        height: min_height,
    }
}

fn draw_line(ui: &mut Ui, line: &ChatLine) {
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 0.0);
        let name = match &line.speaker {
            Some(speaker) => {
                icons::player_dot(ui, speaker.colour, 11.0);
                fitting::name(ui.ctx(), &speaker.name)
            }
            None => "[Server]".into(),
        };
        ui.label(text(name, FONT_SIZE, DEEP_LEAF));
        // Right-to-left words cannot begin beside the name and go on under it.
        let is_beside_name = !bidi::needs_reordering(&line.message)
            || fitting::width(ui.ctx(), &line.message, FONT_SIZE)
                < ui.available_size_before_wrap().x;
        if is_beside_name {
            ui.add(egui::Label::new(text(&line.message, FONT_SIZE, INK)).wrap());
        }
        is_beside_name
    });
    if !row.inner {
        paragraph(ui, &line.message, FONT_SIZE, INK);
    }
}

/// Draws the field if it is open. Enter sends the draft, and closes the field.
fn draw_draft(ui: &mut Ui, draft: &mut Option<String>, actions: &mut Vec<UiAction>) {
    let Some(typed) = draft else {
        return;
    };
    ui.add_space(4.0);
    // The focus comes first, so that the field gets what was typed before it was first drawn.
    focus_text_field(ui, PLACEHOLDER);
    text_field(ui, typed, PLACEHOLDER, ChatMessage::MAX_CHARACTERS);
    if ui.input(|input| input.key_pressed(egui::Key::Enter))
        && let Some(message) = draft.take()
    {
        actions.push(UiAction::SendCommand(Command::Say(message.into())));
    }
}
