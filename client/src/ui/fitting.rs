//! Fits a player's text into a width, by shortening it or by breaking it into lines.
//!
//! egui can do both, but only after the text has been reordered. It would then cut off the first
//! word of a right-to-left name, and put the end of a message on its first line.

use std::fmt::Display;

use egui::{Color32, Context, FontId};
use unicode_segmentation::UnicodeSegmentation;

use super::bidi;

/// The widest that a name is drawn, as a multiple of the size of its type.
const NAME_EMS: f32 = 10.0;

/// The width of one line, in points.
pub(super) fn width(context: &Context, text: &str, size: f32) -> f32 {
    let (line, font) = (bidi::visual_order(text), FontId::proportional(size));
    context
        .fonts_mut(|fonts| fonts.layout_no_wrap(line, font, Color32::WHITE))
        .size()
        .x
}

/// A name that is ready to be drawn, alone or in a sentence. Sixteen characters can be very wide.
pub(super) fn name(context: &Context, name: impl Display) -> String {
    const SIZE: f32 = 19.0;
    bidi::isolated(elided(context, &name.to_string(), SIZE, NAME_EMS * SIZE))
}

/// As much of the start of `text` as fits, with an ellipsis if that is not all of it.
pub(super) fn elided(context: &Context, text: &str, size: f32, max_width: f32) -> String {
    if width(context, text, size) <= max_width {
        return text.into();
    }
    let shortened = |end: usize| format!("{}…", text[..end].trim_end());
    let ends: Vec<_> = text
        .grapheme_indices(true)
        .map(|(start, _)| start)
        .collect();
    let fitting = ends.partition_point(|&end| width(context, &shortened(end), size) <= max_width);
    shortened(ends[..fitting].last().copied().unwrap_or(0))
}

/// Breaks text into lines, each of which is in visual order.
pub(super) fn lines(context: &Context, text: &str, size: f32, max_width: f32) -> Vec<String> {
    let is_right_to_left = bidi::is_right_to_left(text);
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let ends: Vec<_> = rest
            .grapheme_indices(true)
            .map(|(start, c)| start + c.len())
            .collect();
        let fitting = ends.partition_point(|&end| width(context, &rest[..end], size) <= max_width);
        let mut end = ends[fitting.saturating_sub(1)];
        // A word is broken only if it is too long for a line of its own.
        if end < rest.len() && !rest[end..].starts_with(' ') {
            end = rest[..end].rfind(' ').unwrap_or(end);
        }
        lines.push(bidi::visual_line(&rest[..end], is_right_to_left));
        rest = rest[end..].trim_start();
    }
    lines
}
