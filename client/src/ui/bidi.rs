//! Puts right-to-left text in the order in which it is drawn.
//!
//! egui draws runs of text from left to right, and starts a new run wherever the font changes,
//! which it does at every space in Hebrew or Arabic. It shapes each word correctly. So this applies
//! the Unicode Bidirectional Algorithm to the order of the words, and leaves their letters alone.

use std::fmt::Display;

use unicode_bidi::{BidiClass, Direction, Level, ParagraphBidiInfo, bidi_class};
use unicode_segmentation::UnicodeSegmentation;

const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_ISOLATE: char = '\u{2069}';
/// A zero-width space is in the interface's own font, so it ends a run of a fallback font.
const RUN_BREAK: char = '\u{200B}';
const MIRRORED_PAIRS: [[&str; 2]; 5] = [["(", ")"], ["[", "]"], ["{", "}"], ["<", ">"], ["«", "»"]];

/// Whether any of the text would be drawn in the wrong order as it stands.
pub(super) fn needs_reordering(text: &str) -> bool {
    text.chars().any(|character| {
        // Persian digits are classed as European ones, but are shaped as Arabic.
        let is_persian_digit = ('۰'..='۹').contains(&character);
        is_persian_digit
            || matches!(
                bidi_class(character),
                BidiClass::R | BidiClass::AL | BidiClass::AN
            )
    })
}

/// Whether the text as a whole is read from the right.
pub(super) fn is_right_to_left(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == Direction::Rtl
}

/// Marks a name that goes into a sentence, so that its direction does not affect the rest.
pub(super) fn isolated(name: impl Display) -> String {
    let name = name.to_string();
    if needs_reordering(&name) {
        format!("{FIRST_STRONG_ISOLATE}{name}{POP_ISOLATE}")
    } else {
        name
    }
}

/// Reorders text that is drawn on one line.
pub(super) fn visual_order(text: &str) -> String {
    visual_line(text, is_right_to_left(text))
}

/// Reorders one line of a paragraph.
pub(super) fn visual_line(line: &str, is_paragraph_right_to_left: bool) -> String {
    if !needs_reordering(line) {
        return without_isolates(line);
    }
    let base_level = if is_paragraph_right_to_left {
        Level::rtl()
    } else {
        Level::ltr()
    };
    let (levels, runs) = ParagraphBidiInfo::new(line, Some(base_level)).visual_runs(0..line.len());
    let mut visual = String::new();
    for run in runs {
        let is_reversed = levels[run.start].is_rtl();
        let text = without_isolates(&line[run]);
        let mut pieces = split_into_words(&text);
        if is_reversed {
            pieces = pieces.into_iter().rev().map(mirrored).collect();
        }
        for piece in pieces {
            if visual.ends_with(may_use_fallback_font) && piece.starts_with(may_use_fallback_font) {
                visual.push(RUN_BREAK);
            }
            visual += piece;
        }
    }
    visual
}

fn without_isolates(text: &str) -> String {
    text.replace([FIRST_STRONG_ISOLATE, POP_ISOLATE], "")
}

fn may_use_fallback_font(character: char) -> bool {
    !character.is_ascii()
}

/// Splits text into words, which must be shaped whole, and the single characters between them.
fn split_into_words(text: &str) -> Vec<&str> {
    let is_letter = |grapheme: &str| {
        grapheme.starts_with(|first| {
            matches!(
                bidi_class(first),
                BidiClass::L | BidiClass::R | BidiClass::AL
            )
        })
    };
    let mut ranges: Vec<std::ops::Range<usize>> = Vec::new();
    for (start, grapheme) in text.grapheme_indices(true) {
        match ranges.last_mut() {
            Some(word) if is_letter(grapheme) && is_letter(&text[word.clone()]) => {
                word.end += grapheme.len();
            }
            _ => ranges.push(start..start + grapheme.len()),
        }
    }
    ranges.into_iter().map(|range| &text[range]).collect()
}

/// Swaps a bracket for its opposite, as right-to-left text needs. Anything else is unchanged.
fn mirrored(piece: &str) -> &str {
    for [opening, closing] in MIRRORED_PAIRS {
        if piece == opening {
            return closing;
        }
        if piece == closing {
            return opening;
        }
    }
    piece
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE: &str = "אחת";
    const TWO: &str = "שתיים";

    #[test]
    fn words_are_listed_from_the_left_and_their_letters_are_left_alone() {
        for (logical, visual) in [
            ("plain (text)".to_owned(), "plain (text)".to_owned()),
            (format!("{ONE} {TWO}!"), format!("!{TWO} {ONE}")),
            (
                format!("{ONE} (go 12) {TWO}"),
                format!("{TWO} (go 12) {ONE}"),
            ),
            (
                format!("say {ONE} {TWO} now"),
                format!("say {TWO} {ONE} now"),
            ),
            (
                format!("{} 40 m", isolated(format!("{ONE} {TWO}"))),
                format!("{TWO} {ONE} 40 m"),
            ),
            ("می\u{200C}روم".to_owned(), "می\u{200C}روم".to_owned()),
            // The shaper would reverse Arabic digits that it was given together.
            ("١٢".to_owned(), format!("١{RUN_BREAK}٢")),
            ("Ali۱۳".to_owned(), format!("Ali۱{RUN_BREAK}۳")),
        ] {
            assert_eq!(visual_order(&logical), visual);
        }
    }
}
