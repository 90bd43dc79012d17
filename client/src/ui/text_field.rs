//! A field for one line of text.

use egui::{Align2, Color32, FontId, Key, Margin, Response, Stroke, TextEdit, Ui, vec2};

use super::{
    bidi,
    style::{EMPTY, FADED, INK, text},
    widgets::ring,
};

const SIZE: f32 = 19.0;
const INNER_MARGIN: Margin = Margin::symmetric(12, 5);

/// A line of text, as wide as there is room for.
pub(super) fn field(
    ui: &mut Ui,
    words: &mut String,
    hint: &str,
    most_characters: usize,
) -> Response {
    let frame = egui::Frame::new()
        .fill(Color32::WHITE)
        .stroke(Stroke::new(2.0, EMPTY))
        .corner_radius(12)
        .inner_margin(INNER_MARGIN);
    let edit = TextEdit::singleline(words)
        .id(ui.scope_id().with(hint))
        .frame(frame)
        .event_filter(egui::EventFilter {
            horizontal_arrows: true,
            ..Default::default()
        })
        .font(FontId::proportional(SIZE))
        .text_color(INK);
    let response = ui.add(
        edit.hint_text(text(hint, SIZE, FADED.gamma_multiply(0.7)))
            .char_limit(most_characters)
            .desired_width(ui.available_width()),
    );
    if bidi::needs_reordering(words) {
        cover_with_visual_order(ui, &response, words);
    }
    ring(ui, &response, 12.0);
    response
}

/// Whether Enter was pressed in a field.
pub(super) fn is_entered(field: &Response) -> bool {
    field
        .ctx
        .memory(|memory| memory.had_focus_last_frame(field.id))
        && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// egui edits right-to-left text with its words in the wrong order. So unless the cursor has been
/// moved into the text, this covers the field with the text as it will be read.
fn cover_with_visual_order(ui: &Ui, field: &Response, words: &str) {
    let cursor =
        TextEdit::load_state(ui.ctx(), field.id).and_then(|state| state.cursor.char_range());
    let is_at_the_end = cursor.is_none_or(|range| {
        range.is_empty() && usize::from(range.primary.index) >= words.chars().count()
    });
    if field.has_focus() && !is_at_the_end {
        return;
    }
    let inside = field.rect.shrink2(vec2(INNER_MARGIN.leftf() - 2.0, 3.0));
    let painter = ui.painter().with_clip_rect(inside);
    painter.rect_filled(inside, 0.0, Color32::WHITE);

    // The end that is being typed at stays in view.
    let line = painter.layout_no_wrap(bidi::visual_order(words), FontId::proportional(SIZE), INK);
    let room = inside.shrink(2.0);
    let is_right_to_left = bidi::is_right_to_left(words);
    let is_at_the_right = is_right_to_left == (line.size().x <= room.width());
    let side = if is_at_the_right {
        Align2::RIGHT_CENTER
    } else {
        Align2::LEFT_CENTER
    };
    let rect = side.align_size_within_rect(line.size(), room);
    painter.galley(rect.min, line, INK);
    if field.has_focus() {
        let end = if is_right_to_left {
            rect.left() - 1.0
        } else {
            rect.right() + 1.0
        };
        painter.vline(end, room.y_range(), Stroke::new(2.0, INK));
    }
}
