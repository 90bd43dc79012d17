//! Buttons of wood and of leaf, which grow wider than the size given if their labels need the room.

use egui::{Response, Ui, Vec2, vec2};

use super::{
    focus::{CORNER_RADIUS, allocate_control},
    materials,
};
use crate::ui::{
    motion,
    theme::{BUTTON, CREAM, DEEP_LEAF, GOLD, INK, LEAF, PALE_WOOD, WOOD, display_font},
};

/// How far a button's face rises under the pointer. It is half as high at rest, and flat when
/// pressed.
const LIFT: f32 = 4.0;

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
    let text_colour = if is_primary { CREAM } else { INK };
    let font = display_font(label, 0.36 * size.y + 4.5);
    let galley = ui.painter().layout_no_wrap(label.into(), font, text_colour);
    let padding = if size.y > 40.0 { 40.0 } else { 13.0 };
    let min_size = vec2(galley.size().x + padding, 0.0);

    let (rect, response) = allocate_control(ui, size.max(min_size), label);
    let lift = if response.is_pointer_button_down_on() {
        -1.0
    } else {
        f32::from(response.hovered())
    };
    let lift = motion::ease(ui.ctx(), response.id, lift);
    let face = rect.translate(vec2(0.0, -LIFT * (0.5 + lift / 2.0)));
    let tint = 0.4 * lift.max(0.0);
    let painter = ui.painter();
    if is_primary {
        painter.rect_filled(rect, materials::leaf_corners(size.y), DEEP_LEAF);
        painter.add(materials::broad_leaf(
            face,
            BUTTON.lerp_to_gamma(LEAF, tint),
        ));
    } else {
        painter.rect_filled(rect, CORNER_RADIUS, WOOD);
        painter.add(materials::plank(
            face,
            CORNER_RADIUS,
            PALE_WOOD.lerp_to_gamma(GOLD, tint),
        ));
    }
    painter.galley(face.center() - galley.size() / 2.0, galley, text_colour);
    response
}
