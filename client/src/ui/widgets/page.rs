//! A titled page in the middle of the window, which scrolls if it is too tall.

use egui::{Align2, Context, Frame, Margin, Ui, Vec2, vec2};

use super::panels::interactive_panel;
use crate::ui::{
    screen,
    theme::{MARGIN, heading},
};

/// The height that a page's frames and margins add to its contents.
const PAGE_FRAME_HEIGHT: f32 = 44.0;
const PAGE_PADDING_WIDTH: f32 = 8.0;
const CONTENT_MARGIN: i8 = 5;
/// The height of a row of buttons, with the space round it.
const FOOTER_HEIGHT: f32 = 72.0;

pub(crate) fn page_panel(
    context: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) {
    draw_page(context, title, width, contents, None::<fn(&mut Ui)>);
}

/// Draws a page whose footer stays in view while the rest scrolls, as it must on a phone.
pub(crate) fn page_with_footer(
    context: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
    footer: impl FnOnce(&mut Ui),
) {
    draw_page(context, title, width, contents, Some(footer));
}

fn draw_page(
    context: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
    footer: Option<impl FnOnce(&mut Ui)>,
) {
    let footer_height = if footer.is_some() { FOOTER_HEIGHT } else { 0.0 };
    let max_height =
        context.content_rect().height() - 2.0 * MARGIN - PAGE_FRAME_HEIGHT - footer_height;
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
        .content_margin(CONTENT_MARGIN);
    interactive_panel(context, title, Align2::CENTER_CENTER, Vec2::ZERO, |ui| {
        padding.show(ui, |ui| {
            ui.set_width(width);
            scroll_area.show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(10.0, 9.0);
                ui.add(egui::Label::new(heading(title, title_size)).wrap());
                contents(ui);
            });
            if let Some(footer) = footer {
                Frame::new().inner_margin(CONTENT_MARGIN).show(ui, footer);
            }
        });
    });
}
