//! Fits a player's text into a width, by eliding it or by wrapping it into lines.
//!
//! egui can do both, but only after the text has been reordered. It would then cut off the first
//! word of a right-to-left name, and put the end of a message on its first line.

use std::fmt::Display;

use egui::{Color32, Context, FontId};
use unicode_segmentation::UnicodeSegmentation;

use super::bidi;

/// The widest that a name is drawn, as a multiple of its font size.
const MAX_NAME_EMS: f32 = 10.0;
/// The font size at which names are measured, whatever size they are drawn at.
const NAME_FONT_SIZE: f32 = 19.0;

/// The width of one line, in points.
pub(super) fn width(context: &Context, text: &str, size: f32) -> f32 {
    let line = bidi::visual_order(text);
    let font = FontId::proportional(size);
    let galley = context.fonts_mut(|fonts| fonts.layout_no_wrap(line, font, Color32::WHITE));
    galley.size().x
}

/// Prepares a player's name to be drawn, alone or in a sentence.
///
/// The name is elided if need be, since sixteen characters can be very wide.
pub(super) fn name(context: &Context, name: impl Display) -> String {
    let max_width = MAX_NAME_EMS * NAME_FONT_SIZE;
    bidi::isolated(elided(
        context,
        &name.to_string(),
        NAME_FONT_SIZE,
        max_width,
    ))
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
    let fitting_count =
        ends.partition_point(|&end| width(context, &shortened(end), size) <= max_width);
    shortened(ends[..fitting_count].last().copied().unwrap_or(0))
}

/// Wraps text into lines, each of which is in visual order.
pub(super) fn lines(context: &Context, text: &str, size: f32, max_width: f32) -> Vec<String> {
    let is_right_to_left = bidi::is_right_to_left(text);
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let end = first_line_end(context, rest, size, max_width);
        lines.push(bidi::visual_line(&rest[..end], is_right_to_left));
        rest = rest[end..].trim_start();
    }
    lines
}

/// The byte index at which the first line of `text` ends. The line has at least one grapheme.
fn first_line_end(context: &Context, text: &str, size: f32, max_width: f32) -> usize {
    let ends: Vec<_> = text
        .grapheme_indices(true)
        .map(|(start, grapheme)| start + grapheme.len())
        .collect();
    let fitting_count =
        ends.partition_point(|&end| width(context, &text[..end], size) <= max_width);
    let end = ends[fitting_count.saturating_sub(1)];
    let is_inside_word = end < text.len() && !text[end..].starts_with(' ');
    if is_inside_word {
        // A word is broken only if it is too long for a line of its own.
        text[..end].rfind(' ').unwrap_or(end)
    } else {
        end
    }
}
