//! What the size of the window allows. Phones and small windows get compact layouts.

use egui::Context;

use super::theme::MARGIN;

/// In fewer points than this across, panels go one above another and not side by side.
const NARROW_WIDTH: f32 = 780.0;
/// In fewer points than this from top to bottom, panels leave out what is least needed.
const SHORT_HEIGHT: f32 = 560.0;
/// The width that a panel's frame adds to its contents.
const PANEL_FRAME_WIDTH: f32 = 36.0;

pub(super) fn is_narrow(context: &Context) -> bool {
    context.content_rect().width() < NARROW_WIDTH
}

pub(super) fn is_short(context: &Context) -> bool {
    context.content_rect().height() < SHORT_HEIGHT
}

/// The `wanted` width for a panel's contents, or as much of it as fits in the window.
pub(super) fn fit_width(context: &Context, wanted: f32) -> f32 {
    let available = context.content_rect().width() - 2.0 * MARGIN - PANEL_FRAME_WIDTH;
    wanted.min(available.max(0.0))
}
