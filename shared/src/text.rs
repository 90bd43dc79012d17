//! Sanitises untrusted text, so that it cannot steer a terminal or reorder the text around it.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

const ZERO_WIDTH_JOINER: char = '\u{200D}';
const ZERO_WIDTH_NON_JOINER: char = '\u{200C}';
const MAX_EXCERPT_CHARACTERS: usize = 40;

/// The most text that a name or a chat message may hold.
#[derive(Clone, Copy)]
pub(crate) struct LengthLimit {
    /// The limit in grapheme clusters, which are what a reader counts as characters.
    pub(crate) graphemes: usize,
    /// The limit in bytes, which is needed because one grapheme cluster can be of any size.
    pub(crate) bytes: usize,
}

/// Returns `text` as one line, without control characters, direction overrides or runs of spaces.
pub fn sanitize_line(text: &str) -> String {
    let words: Vec<_> = text
        .split_whitespace()
        .map(|word| word.replace(is_invisible, ""))
        .filter(|word| !word.is_empty())
        .collect();
    words.join(" ")
}

/// Returns the sanitised start of `text`, for quoting in a message of one short line.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(MAX_EXCERPT_CHARACTERS).collect();
    let ellipsis = if start.len() < text.len() { "…" } else { "" };
    sanitize_line(&start) + ellipsis
}

/// Sanitises `text`, converts it to Unicode's NFC form, and cuts it to `limit`.
pub(crate) fn sanitize_and_truncate(text: &str, limit: LengthLimit) -> String {
    let normalized: String = sanitize_line(text).nfc().collect();
    truncate(&normalized, limit)
}

/// Cuts `text` between two grapheme clusters, and drops any space that is left at its end.
pub(crate) fn truncate(text: &str, limit: LengthLimit) -> String {
    let mut end = 0;
    for grapheme in text.graphemes(true).take(limit.graphemes) {
        if end + grapheme.len() > limit.bytes {
            break;
        }
        end += grapheme.len();
    }
    text[..end].trim_end().to_owned()
}

/// Whether a character draws nothing by itself, though it may change how its neighbours are drawn.
pub(crate) fn has_no_glyph(character: char) -> bool {
    let is_variation_selector = matches!(character, '\u{FE00}'..='\u{FE0F}');
    is_invisible(character)
        || is_variation_selector
        || matches!(character, ZERO_WIDTH_JOINER | ZERO_WIDTH_NON_JOINER)
}

/// Whether a character is a control, a direction override or a blank filler.
///
/// The two zero-width joiners do not count: emoji need the joiner, and Persian is spelt with the
/// non-joiner.
pub(crate) fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{180E}' | '\u{200B}'
            | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}'
            | '\u{2060}'..='\u{206F}' | '\u{2800}' | '\u{3164}' | '\u{FEFF}' | '\u{FFA0}'
            | '\u{E0000}'..='\u{E0FFF}')
}
