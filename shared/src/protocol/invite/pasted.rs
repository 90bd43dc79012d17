//! Finds an invite in pasted text, and undoes what chat and mail programs have done to it.

use std::net::{Ipv4Addr, Ipv6Addr};

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use super::{FINGERPRINT_DIGITS, InviteError, SCHEME};
use crate::protocol::{DEFAULT_PORT, excerpt, name::is_blank};

/// In order of preference. Some programs put a web scheme before anything that looks like a host.
const SCHEMES: [&str; 3] = [SCHEME, "http://", "https://"];
/// The punctuation that can stand inside an invite.
const INNER_PUNCTUATION: &str = ".:-_[],/=%";

/// No one hosts on a port below this, so a smaller number before more digits has been cut short.
const FIRST_UNPRIVILEGED_PORT: u32 = 1024;

/// Undoes escapes, full-width forms and invisible characters, and drops the `>` of a quoted reply.
pub(super) fn normalize(text: &str) -> String {
    // A link that has been through a redirect is encoded twice.
    tidy(&percent_decode(&percent_decode(&tidy(text))))
}

fn tidy(text: &str) -> String {
    let is_kept = |c: &char| c.is_whitespace() || !(is_blank(*c) || *c == '\\');
    let text = text
        .chars()
        .map(narrow)
        .filter(is_kept)
        .collect::<String>()
        .to_lowercase();
    let lines = text
        .split(['\n', '\r'])
        .map(|line| line.trim_start_matches([' ', '>']).trim());
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    // Quoted-printable mail ends a wrapped line with an equals sign.
    lines.join("\n").replace("=\n", "\n")
}

/// Only full-width forms are normalised, since `™` and its like would otherwise become letters.
fn narrow(c: char) -> char {
    match c {
        '\u{FF01}'..='\u{FF5E}' => c.nfkc().next().unwrap_or(c),
        '。' | '｡' => '.',
        '\n' | '\r' => c,
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// A line may have been broken inside an escape, so space is first taken out of each.
fn percent_decode(text: &str) -> String {
    let mut joined = String::new();
    let mut digits_due = 0_u8;
    for c in text.chars() {
        if digits_due > 0 && c.is_whitespace() {
            continue;
        }
        digits_due = if c == '%' {
            2
        } else {
            digits_due.saturating_sub(1)
        };
        joined.push(c);
    }
    percent_decode_str(&joined).decode_utf8_lossy().into_owned()
}

/// The invite without its scheme, if it ends in a whole fingerprint. That shows where it ends, so
/// any space before it is a line break, and anything after it is not part of it.
pub(super) fn up_to_fingerprint(text: &str) -> Option<String> {
    let text: String = text.split_whitespace().collect();
    let invite = after_scheme(&text).unwrap_or_else(|| without_leading_punctuation(&text));
    let invite = invite.split(SCHEME).next()?;
    invite.match_indices('/').find_map(|(slash, _)| {
        let end = slash + 1 + FINGERPRINT_DIGITS;
        let digits = invite.get(slash + 1..end)?;
        digits
            .bytes()
            .all(|digit| digit.is_ascii_hexdigit())
            .then(|| invite[..end].to_owned())
    })
}

/// The invite without its scheme, up to where the text around it goes on.
pub(super) fn up_to_next_word(text: &str) -> Result<String, InviteError> {
    let with_scheme = after_scheme(text);
    let text = unwrap_lines(with_scheme.unwrap_or_else(|| without_leading_punctuation(text)));
    let is_inner = |c: char| c.is_alphanumeric() || INNER_PUNCTUATION.contains(c);
    let end = text.find(|c| !is_inner(c)).unwrap_or(text.len());
    let (invite, rest) = text.split_at(end);

    // With no scheme to mark it, one word of several cannot be taken for the address.
    let has_more_words = rest.contains(char::is_alphanumeric) && !rest.starts_with(['?', '#', '(']);
    if with_scheme.is_none() && has_more_words {
        return Err(InviteError::Host(excerpt(&text)));
    }
    Ok(without_trailing_punctuation(without_adjoining_word(invite)).to_owned())
}

/// What follows the scheme, which may itself have been wrapped over two lines.
fn after_scheme(text: &str) -> Option<&str> {
    SCHEMES.iter().find_map(|scheme| {
        text.char_indices().find_map(|(start, _)| {
            let strip = |rest, c| str::trim_start_matches(rest, '\n').strip_prefix(c);
            scheme
                .chars()
                .try_fold(&text[start..], strip)
                .map(str::trim_start)
        })
    })
}

/// Joins the first word to those after it that are the rest of it.
fn unwrap_lines(text: &str) -> String {
    let mut lines = text.lines();
    let mut joined = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        if !is_continued_by(&joined, line) {
            joined.push(' ');
        }
        joined += line;
    }
    // Some programs paste a line break as spaces. A port must not be read short because of that.
    let Some((start, rest)) = joined.split_once(' ') else {
        return joined;
    };
    let rest = rest.trim_start();
    let is_port_cut = port_of(start)
        .zip(leading_number(rest))
        .is_some_and(|(port, more)| {
            port.parse().unwrap_or(0) < FIRST_UNPRIVILEGED_PORT
                || format!("{port}{more}") == DEFAULT_PORT.to_string()
        });
    if is_port_cut {
        format!("{start}{rest}")
    } else {
        joined
    }
}

/// Whether `line` begins with the rest of an invite, and not with the next sentence.
fn is_continued_by(invite: &str, line: &str) -> bool {
    let last_address = invite.rsplit([',', '/']).next().unwrap_or_default();
    if port_of(invite).is_some_and(|port| !port.is_empty()) {
        // What looks like a port may be the second group of an IPv6 address.
        let is_ipv6 = format!("{last_address}{line}").parse::<Ipv6Addr>().is_ok();
        return is_ipv6 || leading_number(line).is_some() || line.starts_with([',', '/']);
    }
    if last_address.parse::<Ipv4Addr>().is_ok() {
        return line.starts_with(|c: char| c.is_ascii_digit() || ":,/".contains(c));
    }
    let Some((word, _)) = line.split_once(' ') else {
        return true;
    };
    !word
        .trim_end_matches(is_punctuation)
        .chars()
        .all(char::is_alphabetic)
}

/// The digits, if any, after the colon at the end of an invite that has got as far as a port.
fn port_of(invite: &str) -> Option<&str> {
    let (host, port) = invite.rsplit([',', '/']).next()?.rsplit_once(':')?;
    let is_whole_host = host.ends_with(']') || !(host.is_empty() || host.contains([':', '[']));
    (is_whole_host && port.bytes().all(|digit| digit.is_ascii_digit())).then_some(port)
}

/// The digits that `text` begins with, unless they are part of a word or a time of day.
fn leading_number(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_whole = !rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == ':');
    (is_whole && rest.len() < text.len()).then(|| &text[..text.len() - rest.len()])
}

fn without_leading_punctuation(text: &str) -> &str {
    let is_start = |rest: &str| {
        let is_ipv6 = |inside: &str| inside.matches(':').count() > 1 && !inside.contains('[');
        let in_brackets = rest
            .strip_prefix('[')
            .and_then(|rest| rest.split(']').next());
        rest.starts_with(char::is_alphanumeric)
            || rest.starts_with("::")
            || rest.starts_with(":\n:")
            || in_brackets.is_some_and(is_ipv6)
    };
    text.char_indices()
        .map(|(start, _)| &text[start..])
        .find(|rest| is_start(rest))
        .unwrap_or("")
}

fn without_trailing_punctuation(mut text: &str) -> &str {
    loop {
        let closes_a_bracket =
            text.ends_with(']') && text.matches('[').count() >= text.matches(']').count();
        match text.strip_suffix(is_punctuation) {
            Some(shorter) if !closes_a_bracket && !text.ends_with("::") => text = shorter,
            _ => return text,
        }
    }
}

/// Chinese and Japanese put no space between an address and the words after it.
fn without_adjoining_word(text: &str) -> &str {
    let Some(start) = text.find(|c: char| !c.is_ascii()) else {
        return text;
    };
    let (before, word) = text.split_at(start);
    let is_in_a_host_name = !before.contains(':')
        && (!before.contains('.') || word.trim_end_matches('.').contains(['.', ':']));
    if is_in_a_host_name { text } else { before }
}

fn is_punctuation(c: char) -> bool {
    !c.is_alphanumeric()
}
