//! Keyboard and gamepad focus: which control has it, and the gold ring that shows so.

use egui::{Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};

use crate::ui::theme::GOLD;

pub(super) const CORNER_RADIUS: u8 = 8;

/// Allocates room for a clickable control that the caller paints, and rings it if it has the focus.
pub(crate) fn allocate_control(ui: &mut Ui, size: Vec2, label: &str) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), label));
    show_focus(ui, &response, CORNER_RADIUS.into());
    (
        rect,
        response.on_hover_cursor(egui::CursorIcon::PointingHand),
    )
}

/// Gives a control the focus if nothing has it, so that Enter and the gamepad have somewhere to
/// start.
pub(crate) fn focus_by_default(response: &Response) {
    if response.ctx.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
}

/// Rings a control while it has the focus, and scrolls to it when it gains the focus.
pub(super) fn show_focus(ui: &Ui, response: &Response, corner_radius: f32) {
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect.expand(1.5),
            corner_radius + 1.5,
            Stroke::new(3.0, GOLD),
            StrokeKind::Outside,
        );
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
}
