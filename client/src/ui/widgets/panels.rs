//! Rounded cream panels, each anchored to a corner, a side or the middle of the window.
//!
//! Every panel reserves its rectangle, so that text which is drawn later can keep clear of it.

use egui::{Align2, Area, Color32, Context, Frame, Margin, Order, Rect, Sense, Ui, Vec2};

use crate::ui::{placement, theme::CREAM};

/// Draws a panel at `offset` from `anchor`. Clicks go through it.
pub(crate) fn panel(
    context: &Context,
    id: &str,
    anchor: Align2,
    offset: Vec2,
    contents: impl FnOnce(&mut Ui),
) {
    let area = anchored_area(id, anchor, offset).interactable(false);
    draw_framed(context, area, contents);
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
    draw_framed(context, area, contents);
}

/// Draws a panel that has controls in it, and returns its rectangle.
pub(crate) fn interactive_panel(
    context: &Context,
    id: &str,
    anchor: Align2,
    offset: Vec2,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    draw_framed(context, anchored_area(id, anchor, offset), contents)
}

fn anchored_area(id: &str, anchor: Align2, offset: Vec2) -> Area {
    Area::new(egui::Id::unique(id))
        .anchor(anchor, offset)
        .fade_in(false)
        .sense(Sense::CLICK)
}

fn draw_framed(context: &Context, area: Area, contents: impl FnOnce(&mut Ui)) -> Rect {
    let shadow = egui::Shadow {
        offset: [0, 3],
        blur: 10,
        spread: 0,
        color: Color32::from_black_alpha(45),
    };
    let frame = Frame::new()
        .fill(CREAM)
        .corner_radius(18)
        .inner_margin(Margin::symmetric(18, 10))
        .shadow(shadow);
    let response = area.show(context, |ui| frame.show(ui, contents)).response;
    placement::reserve(context, response.rect);
    response.rect
}
