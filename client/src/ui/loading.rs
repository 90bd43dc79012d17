//! The progress bar that fills while the world is generated.

use egui::{Align2, Context, Sense, vec2};

use super::{
    theme::{EMPTY, INK, LEAF, MARGIN, text},
    widgets::foreground_panel,
};

const BAR_WIDTH: f32 = 240.0;
const BAR_HEIGHT: f32 = 12.0;

/// Draws the bar, with `progress` from 0 to 1. It moves to the top to keep clear of a page.
pub(super) fn draw(context: &Context, progress: f32, is_over_page: bool) {
    let anchor = if is_over_page {
        Align2::CENTER_TOP
    } else {
        Align2::CENTER_CENTER
    };
    foreground_panel(context, "loading", anchor, vec2(0.0, MARGIN), |ui| {
        ui.label(text("Growing the world…", 19.0, INK));
        let (bar, _) = ui.allocate_exact_size(vec2(BAR_WIDTH, BAR_HEIGHT), Sense::hover());
        // The filled part starts as a circle, so that its rounded ends always fit.
        let filled_right = bar.left() + BAR_HEIGHT + (BAR_WIDTH - BAR_HEIGHT) * progress;
        let radius = BAR_HEIGHT / 2.0;
        ui.painter().rect_filled(bar, radius, EMPTY);
        ui.painter()
            .rect_filled(bar.with_max_x(filled_right), radius, LEAF);
        ui.add_space(4.0);
    });
}
