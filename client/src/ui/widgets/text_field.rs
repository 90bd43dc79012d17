//! A field for one line of text, which shows right-to-left text as it will be read.

use egui::{Align2, Color32, FontId, Id, Key, Margin, Response, Stroke, TextEdit, Ui, vec2};

use super::focus::show_focus;
use crate::ui::{
    bidi, text_fields,
    theme::{EMPTY, FADED, INK, text},
};

const FONT_SIZE: f32 = 19.0;
const INNER_MARGIN: Margin = Margin::symmetric(12, 5);

/// Draws a text field that is as wide as there is room for. Its placeholder also identifies it.
pub(crate) fn text_field(
    ui: &mut Ui,
    contents: &mut String,
    placeholder: &str,
    max_characters: usize,
) -> Response {
    let id = field_id(ui, placeholder);
    let typed_elsewhere = text_fields::receive(ui.ctx(), id);
    if let Some(typed) = &typed_elsewhere {
        *contents = typed.chars().take(max_characters).collect();
    }
    let frame = egui::Frame::new()
        .fill(Color32::WHITE)
        .stroke(Stroke::new(2.0, EMPTY))
        .corner_radius(12)
        .inner_margin(INNER_MARGIN);
    let edit = TextEdit::singleline(contents)
        .id(id)
        .frame(frame)
        .event_filter(egui::EventFilter {
            horizontal_arrows: true,
            ..Default::default()
        })
        .font(FontId::proportional(FONT_SIZE))
        .text_color(INK)
        .hint_text(text(placeholder, FONT_SIZE, FADED.gamma_multiply(0.7)))
        .char_limit(max_characters)
        .desired_width(ui.available_width());
    let mut response = ui.add(edit);
    if typed_elsewhere.is_some() {
        response.mark_changed();
    }
    let visible = response.rect.intersect(ui.clip_rect());
    text_fields::publish(&response, visible, contents, placeholder);
    if bidi::needs_reordering(contents) && !is_editing_inside(ui, &response, contents) {
        cover_with_visual_order(ui, &response, contents);
    }
    show_focus(ui, &response, 12.0);
    response
}

/// Draws the field for the player's own name, which is tidied and cut short only once it is typed.
pub(crate) fn name_field(ui: &mut Ui, typed: &mut String) -> Response {
    const MAX_TYPED_CHARACTERS: usize = 64;
    text_field(ui, typed, "Your name", MAX_TYPED_CHARACTERS)
}

/// Gives the focus to the field with this placeholder, which is about to be drawn in `ui`.
pub(crate) fn focus_text_field(ui: &Ui, placeholder: &str) {
    let id = field_id(ui, placeholder);
    ui.memory_mut(|memory| memory.request_focus(id));
}

/// Whether Enter was pressed in a field.
pub(crate) fn was_submitted(field: &Response) -> bool {
    let had_focus = field
        .ctx
        .memory(|memory| memory.had_focus_last_frame(field.id));
    had_focus && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

fn field_id(ui: &Ui, placeholder: &str) -> Id {
    ui.scope_id().with(placeholder)
}

/// Whether the player has moved the cursor back into the text, or has selected some of it.
fn is_editing_inside(ui: &Ui, field: &Response, contents: &str) -> bool {
    let cursor =
        TextEdit::load_state(ui.ctx(), field.id).and_then(|state| state.cursor.char_range());
    let is_at_end = cursor.is_none_or(|range| {
        range.is_empty() && usize::from(range.primary.index) >= contents.chars().count()
    });
    field.has_focus() && !is_at_end
}

/// Paints over the field with its text as it will be read, since egui edits right-to-left text with
/// its words in the wrong order.
fn cover_with_visual_order(ui: &Ui, field: &Response, contents: &str) {
    let inside = field.rect.shrink2(vec2(INNER_MARGIN.leftf() - 2.0, 3.0));
    let painter = ui.painter().with_clip_rect(inside);
    painter.rect_filled(inside, 0.0, Color32::WHITE);

    let font = FontId::proportional(FONT_SIZE);
    let galley = painter.layout_no_wrap(bidi::visual_order(contents), font, INK);
    let text_area = inside.shrink(2.0);
    let is_right_to_left = bidi::is_right_to_left(contents);
    // Text that overflows is aligned to its other end, so that what is being typed stays in view.
    let fits = galley.size().x <= text_area.width();
    let alignment = if is_right_to_left == fits {
        Align2::RIGHT_CENTER
    } else {
        Align2::LEFT_CENTER
    };
    let rect = alignment.align_size_within_rect(galley.size(), text_area);
    painter.galley(rect.min, galley, INK);

    if field.has_focus() {
        let cursor_x = if is_right_to_left {
            rect.left() - 1.0
        } else {
            rect.right() + 1.0
        };
        painter.vline(cursor_x, text_area.y_range(), Stroke::new(2.0, INK));
    }
}
