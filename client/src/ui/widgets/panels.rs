//! Rounded cream panels, each anchored to a corner, a side or the middle of the window.
//!
//! Every panel reserves its rectangle, so that text which is drawn later can keep clear of it.

use egui::{Align2, Area, Color32, Context, Frame, Margin, Order, Rect, Sense, Ui, Vec2, vec2};

use crate::ui::{
    placement, screen,
    theme::{CREAM, DEEP_LEAF, MARGIN, text},
};

/// The height that a page's frames and margins add to its contents.
const PAGE_FRAME_HEIGHT: f32 = 44.0;
const PAGE_PADDING_WIDTH: f32 = 8.0;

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

/// Draws a titled page in the middle of the window. It scrolls if it is too tall.
pub(crate) fn page_panel(
    context: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) {
    let max_height = context.content_rect().height() - 2.0 * MARGIN - PAGE_FRAME_HEIGHT;
    let width = screen::fit_width(context, width + PAGE_PADDING_WIDTH) - PAGE_PADDING_WIDTH;
    let title_size = if screen::is_short(context) {
        28.0
    } else {
        36.0
    };
    let padding = Frame::new().inner_margin(Margin::symmetric(4, 6));
    let scroll_area = egui::ScrollArea::vertical()
        .max_height(max_height)
        .min_scrolled_height(max_height)
        .content_margin(5);
    interactive_panel(context, title, Align2::CENTER_CENTER, Vec2::ZERO, |ui| {
        padding.show(ui, |ui| {
            ui.set_width(width);
            scroll_area.show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(10.0, 9.0);
                ui.add(egui::Label::new(text(title, title_size, DEEP_LEAF)).wrap());
                contents(ui);
            });
        });
    });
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
