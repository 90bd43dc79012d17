//! Rounded buttons, which grow wider than the size given if their labels need the room.

use egui::{FontId, Response, Ui, Vec2, vec2};

use super::focus::{allocate_control, corner_radius};
use crate::ui::theme::{BUTTON, CREAM, EMPTY, GOLD, INK, LEAF};

/// Draws a plain button.
pub(crate) fn button(ui: &mut Ui, label: &str, size: Vec2) -> Response {
    styled_button(ui, label, size, false)
}

/// Draws a green button, for the likeliest choice.
pub(crate) fn primary_button(ui: &mut Ui, label: &str, size: Vec2) -> Response {
    styled_button(ui, label, size, true)
}

/// Draws a button that is green if `is_primary`, and plain otherwise.
pub(crate) fn styled_button(ui: &mut Ui, label: &str, size: Vec2, is_primary: bool) -> Response {
    let (text_colour, fill, hover_tint) = if is_primary {
        (CREAM, BUTTON, LEAF)
    } else {
        (INK, EMPTY, GOLD)
    };
    let font = FontId::proportional(0.36 * size.y + 5.0);
    let galley = ui.painter().layout_no_wrap(label.into(), font, text_colour);
    let padding = if size.y > 40.0 { 40.0 } else { 13.0 };
    let min_size = vec2(galley.size().x + padding, 0.0);

    let (rect, response) = allocate_control(ui, size.max(min_size), label);
    let fill = if response.hovered() {
        fill.lerp_to_gamma(hover_tint, 0.4)
    } else {
        fill
    };
    ui.painter().rect_filled(rect, corner_radius(size.y), fill);
    ui.painter()
        .galley(rect.center() - galley.size() / 2.0, galley, text_colour);
    response
}
