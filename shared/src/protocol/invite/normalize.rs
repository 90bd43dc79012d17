//! Undoes what chat and mail programs do to the characters of a pasted invite.

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use crate::text::has_no_glyph;

/// Undoes escapes, full-width forms and invisible characters, and drops the `>` of a quoted reply.
pub(super) fn normalize(text: &str) -> String {
    let text = clean_up(text);
    // A link that has been through a redirect is encoded twice.
    let decoded = percent_decode(&percent_decode(&text));
    // Decoding may have uncovered more characters of the same kinds.
    clean_up(&decoded)
}

fn clean_up(text: &str) -> String {
    let visible: String = text
        .chars()
        .map(to_plain_form)
        .filter(|&character| !is_dropped(character))
        .collect();
    unquote_lines(&visible.to_lowercase())
}

/// Maps full-width forms and unusual spaces to ASCII.
///
/// Only full-width forms go through NFKC, since `™` and its like would otherwise become letters.
fn to_plain_form(character: char) -> char {
    match character {
        '\u{FF01}'..='\u{FF5E}' => character.nfkc().next().unwrap_or(character),
        '。' | '｡' => '.',
        '\n' | '\r' => character,
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// Whether a character is invisible, or is the backslash with which Markdown escapes punctuation.
fn is_dropped(character: char) -> bool {
    !character.is_whitespace() && (has_no_glyph(character) || character == '\\')
}

/// Removes empty lines, and the marks that mail programs put at the start and the end of a line.
fn unquote_lines(text: &str) -> String {
    let lines: Vec<_> = text
        .split(['\n', '\r'])
        .map(|line| line.trim_start_matches([' ', '>']).trim())
        .filter(|line| !line.is_empty())
        .collect();
    // Quoted-printable mail ends a wrapped line with an equals sign.
    lines.join("\n").replace("=\n", "\n")
}

/// Decodes `%XX` escapes. A line may have been broken inside one, so space there is removed first.
fn percent_decode(text: &str) -> String {
    let mut joined = String::new();
    let mut digits_expected = 0_u8;
    for character in text.chars() {
        if digits_expected > 0 && character.is_whitespace() {
            continue;
        }
        digits_expected = if character == '%' {
            2
        } else {
            digits_expected.saturating_sub(1)
        };
        joined.push(character);
    }
    percent_decode_str(&joined).decode_utf8_lossy().into_owned()
}
