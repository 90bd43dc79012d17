//! Text that stands straight on the world, outlined so that it reads against anything.

use std::f32::consts::TAU;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Vec2, vec2};

use super::{
    bidi, fitting, placement,
    style::{CREAM, INK},
};

/// How many lines higher a tag may be drawn to keep clear of others.
const MAX_LIFT: u8 = 3;

/// Draws one line, which must be in visual order, and reserves its place.
pub(super) fn outlined(painter: &Painter, centre: Pos2, line: &str, size: f32, colour: Color32) {
    let font = FontId::proportional(size);
    for step in 0..12 {
        let offset = Vec2::angled(step as f32 * TAU / 12.0) * (1.0 + size / 30.0);
        painter.text(
            centre + offset,
            Align2::CENTER_CENTER,
            line,
            font.clone(),
            INK,
        );
    }
    let rect = painter.text(centre, Align2::CENTER_CENTER, line, font, colour);
    placement::reserve(painter.ctx(), rect);
}

/// Labels something in the world. It moves up if its place is taken, and is left out in a crowd.
pub(super) fn tag(painter: &Painter, centre: Pos2, words: &str, size: f32) {
    let extent = vec2(fitting::width(painter.ctx(), words, size) + 6.0, 1.4 * size);
    let free = (0..=MAX_LIFT)
        .map(|lines| centre - vec2(0.0, f32::from(lines) * extent.y))
        .find(|centre| placement::is_free(painter.ctx(), Rect::from_center_size(*centre, extent)));
    if let Some(centre) = free {
        outlined(painter, centre, &bidi::visual_order(words), size, CREAM);
    }
}
