//! Panels of paper, each anchored to a corner, a side or the middle of the window.
//!
//! Every panel reserves its rectangle, so that text which is drawn later can keep clear of it.

use egui::{Align2, Area, Context, Frame, Margin, Order, Rect, Sense, Shape, Ui, Vec2};

use super::materials;
use crate::ui::placement;

/// Draws a panel at `offset` from `anchor`. Clicks go through it.
pub(crate) fn panel(
    context: &Context,
    id: &str,
    anchor: Align2,
    offset: Vec2,
    contents: impl FnOnce(&mut Ui),
) {
    let area = anchored_area(id, anchor, offset).interactable(false);
    draw_framed(context, area, materials::paper_slip, contents);
}

/// Draws a panel over everything else. Clicks go through it.
pub(crate) fn foreground_panel(
    context: &Context,
    id: &str,
    anchor: Align2,
    offset: Vec2,
    contents: impl FnOnce(&mut Ui),
) {
    let area = anchored_area(id, anchor, offset)
        .interactable(false)
        .order(Order::Foreground);
    draw_framed(context, area, materials::paper_slip, contents);
}

/// Draws a panel that has controls in it on a wooden board, and returns its rectangle.
pub(crate) fn interactive_panel(
    context: &Context,
    id: &str,
    anchor: Align2,
    offset: Vec2,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    draw_framed(
        context,
        anchored_area(id, anchor, offset),
        materials::notice_board,
        contents,
    )
}

fn anchored_area(id: &str, anchor: Align2, offset: Vec2) -> Area {
    Area::new(egui::Id::unique(id))
        .anchor(anchor, offset)
        .fade_in(false)
        .sense(Sense::CLICK)
}

fn draw_framed(
    context: &Context,
    area: Area,
    backing: fn(Rect) -> Shape,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    let frame = Frame::new().inner_margin(Margin::symmetric(18, 10));
    let draw = |ui: &mut Ui| {
        // The backing goes under the contents, but its size is known only after them.
        let slot = ui.painter().add(Shape::Noop);
        let rect = frame.show(ui, contents).response.rect;
        ui.painter().set(slot, backing(rect));
    };
    let response = area.show(context, draw).response;
    placement::reserve(context, response.rect);
    response.rect
}
