//! Text that is drawn straight over the world, outlined so that it reads against anything.

use std::f32::consts::TAU;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Vec2, vec2};

use crate::ui::{
    bidi, fitting, placement,
    theme::{CREAM, INK, display_font},
};

/// The outline is this many dark copies of the text, offset in a ring.
const OUTLINE_COPIES: u8 = 12;
const MAX_OUTLINE_POINTS: f32 = 5.0;
/// How many lines higher a label may be drawn to keep clear of others.
const MAX_RAISE_LINES: u8 = 3;

/// Draws one line, which must be in visual order, and reserves its rectangle.
pub(crate) fn outlined_text(
    painter: &Painter,
    centre: Pos2,
    line: &str,
    size: f32,
    colour: Color32,
) {
    draw_outlined(painter, centre, line, FontId::proportional(size), colour);
}

/// Draws like [`outlined_text`], in the display face.
pub(crate) fn outlined_heading(
    painter: &Painter,
    centre: Pos2,
    line: &str,
    size: f32,
    colour: Color32,
) {
    draw_outlined(painter, centre, line, display_font(line, size), colour);
}

fn draw_outlined(painter: &Painter, centre: Pos2, line: &str, font: FontId, colour: Color32) {
    let thickness = (1.3 + font.size / 28.0).min(MAX_OUTLINE_POINTS);
    for copy in 0..OUTLINE_COPIES {
        let angle = f32::from(copy) * TAU / f32::from(OUTLINE_COPIES);
        let position = centre + Vec2::angled(angle) * thickness;
        painter.text(position, Align2::CENTER_CENTER, line, font.clone(), INK);
    }
    let rect = painter.text(centre, Align2::CENTER_CENTER, line, font, colour);
    placement::reserve(painter.ctx(), rect);
}

/// Labels something in the world. The label moves up if its spot is taken, and is left out in a
/// crowd.
pub(crate) fn world_label(painter: &Painter, centre: Pos2, label: &str, size: f32) {
    let extent = vec2(fitting::width(painter.ctx(), label, size) + 6.0, 1.4 * size);
    for lines in 0..=MAX_RAISE_LINES {
        let raised = centre - vec2(0.0, f32::from(lines) * extent.y);
        if placement::is_free(painter.ctx(), Rect::from_center_size(raised, extent)) {
            outlined_text(painter, raised, &bidi::visual_order(label), size, CREAM);
            return;
        }
    }
}
