//! Finds where an invite begins and ends in normalised text, and joins the lines that it spans.

use std::net::{Ipv4Addr, Ipv6Addr};

use super::{InviteError, SCHEME, fingerprint::Fingerprint};
use crate::{protocol::DEFAULT_PORT, text::excerpt};

/// The schemes that can mark an invite, in order of preference. Some programs put a web scheme
/// before anything that looks like a host.
const SCHEMES: [&str; 3] = [SCHEME, "http://", "https://"];
/// The punctuation that can stand inside an invite.
const INNER_PUNCTUATION: &str = ".:-_[],/=%";
/// No one hosts on a port below this, so a smaller number before more digits has been cut short.
const FIRST_UNPRIVILEGED_PORT: u32 = 1024;

/// Returns the invite without its scheme, if it ends in a whole fingerprint.
///
/// The fingerprint shows where the invite ends. So any space before it is a line break, and
/// anything after it is other text.
pub(super) fn up_to_fingerprint(text: &str) -> Option<String> {
    let text: String = text.split_whitespace().collect();
    let from_start = after_scheme(&text).unwrap_or_else(|| trim_leading_punctuation(&text));
    let before_next_invite = from_start.split(SCHEME).next()?;
    for (slash, _) in before_next_invite.match_indices('/') {
        let end = slash + 1 + Fingerprint::HEX_DIGITS;
        if let Some(digits) = before_next_invite.get(slash + 1..end)
            && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        {
            return Some(before_next_invite[..end].to_owned());
        }
    }
    None
}

/// Returns the invite without its scheme, up to where the text around it goes on.
pub(super) fn up_to_next_word(text: &str) -> Result<String, InviteError> {
    let after_scheme = after_scheme(text);
    let from_start = after_scheme.unwrap_or_else(|| trim_leading_punctuation(text));
    let text = join_split_port(join_wrapped_lines(from_start));
    let end = text.find(ends_invite).unwrap_or(text.len());
    let (invite, rest) = text.split_at(end);

    // With no scheme to mark it, one word of several cannot be taken for the address.
    let has_more_words = rest.contains(char::is_alphanumeric) && !rest.starts_with(['?', '#', '(']);
    if after_scheme.is_none() && has_more_words {
        return Err(InviteError::Host(excerpt(&text)));
    }
    Ok(trim_trailing_punctuation(trim_adjoining_word(invite)).to_owned())
}

/// Returns the text that follows the most preferred scheme in `text`.
fn after_scheme(text: &str) -> Option<&str> {
    for scheme in SCHEMES {
        for (start, _) in text.char_indices() {
            if let Some(rest) = strip_wrapped_prefix(&text[start..], scheme) {
                return Some(rest.trim_start());
            }
        }
    }
    None
}

/// Strips a prefix that may have been wrapped over several lines.
fn strip_wrapped_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let mut rest = text;
    for character in prefix.chars() {
        rest = rest.trim_start_matches('\n').strip_prefix(character)?;
    }
    Some(rest)
}

/// Makes one line of `text`, with a space at each line break that is not inside the invite.
fn join_wrapped_lines(text: &str) -> String {
    let mut lines = text.lines();
    let mut joined = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        if !is_continued_by(&joined, line) {
            joined.push(' ');
        }
        joined += line;
    }
    joined
}

/// Removes a space from inside a port, since some programs paste a line break as spaces.
fn join_split_port(text: String) -> String {
    let Some((first_word, rest)) = text.split_once(' ') else {
        return text;
    };
    let rest = rest.trim_start();
    if let Some(port) = trailing_port(first_word)
        && let Some(more_digits) = leading_number(rest)
    {
        let is_too_small = port.parse().unwrap_or(0) < FIRST_UNPRIVILEGED_PORT;
        let makes_default_port = format!("{port}{more_digits}") == DEFAULT_PORT.to_string();
        if is_too_small || makes_default_port {
            return format!("{first_word}{rest}");
        }
    }
    text
}

/// Whether `line` begins with the rest of an invite, and not with the next sentence.
fn is_continued_by(invite: &str, line: &str) -> bool {
    let last_address = last_address(invite);
    if trailing_port(invite).is_some_and(|port| !port.is_empty()) {
        // What looks like a port may be the second group of an IPv6 address.
        let is_ipv6 = format!("{last_address}{line}").parse::<Ipv6Addr>().is_ok();
        return is_ipv6 || leading_number(line).is_some() || line.starts_with([',', '/']);
    }
    if last_address.parse::<Ipv4Addr>().is_ok() {
        return line.starts_with(|first: char| first.is_ascii_digit() || ":,/".contains(first));
    }
    let Some((first_word, _)) = line.split_once(' ') else {
        return true;
    };
    let is_plain_word = first_word
        .trim_end_matches(is_punctuation)
        .chars()
        .all(char::is_alphabetic);
    !is_plain_word
}

fn last_address(invite: &str) -> &str {
    invite.rsplit([',', '/']).next().unwrap_or_default()
}

/// The digits after the last colon, if the invite has got as far as a port. There may be none yet.
fn trailing_port(invite: &str) -> Option<&str> {
    let (host, port) = last_address(invite).rsplit_once(':')?;
    let is_whole_host = host.ends_with(']') || !(host.is_empty() || host.contains([':', '[']));
    let is_number = port.bytes().all(|digit| digit.is_ascii_digit());
    (is_whole_host && is_number).then_some(port)
}

/// The digits that `text` begins with, unless they are part of a word or a time of day.
fn leading_number(text: &str) -> Option<&str> {
    let digit_count = text.bytes().take_while(u8::is_ascii_digit).count();
    let (digits, rest) = text.split_at(digit_count);
    let is_part_of_more = rest.starts_with(|next: char| next.is_ascii_alphabetic() || next == ':');
    (!digits.is_empty() && !is_part_of_more).then_some(digits)
}

fn trim_leading_punctuation(text: &str) -> &str {
    text.char_indices()
        .map(|(start, _)| &text[start..])
        .find(|rest| can_start_address(rest))
        .unwrap_or("")
}

fn can_start_address(text: &str) -> bool {
    let in_brackets = text
        .strip_prefix('[')
        .and_then(|rest| rest.split(']').next());
    let is_bracketed_ipv6 =
        in_brackets.is_some_and(|inside| inside.matches(':').count() > 1 && !inside.contains('['));
    let is_bare_ipv6 = text.starts_with("::") || text.starts_with(":\n:");
    text.starts_with(char::is_alphanumeric) || is_bare_ipv6 || is_bracketed_ipv6
}

fn trim_trailing_punctuation(mut text: &str) -> &str {
    while !ends_like_ipv6(text)
        && let Some(shorter) = text.strip_suffix(is_punctuation)
    {
        text = shorter;
    }
    text
}

/// Whether the punctuation at the end of `text` is part of an IPv6 address.
fn ends_like_ipv6(text: &str) -> bool {
    let closes_a_bracket =
        text.ends_with(']') && text.matches('[').count() >= text.matches(']').count();
    closes_a_bracket || text.ends_with("::")
}

/// Drops the words that Chinese and Japanese put after an address with no space between.
fn trim_adjoining_word(text: &str) -> &str {
    let Some(start) = text.find(|character: char| !character.is_ascii()) else {
        return text;
    };
    let (before, word) = text.split_at(start);
    let is_in_a_host_name = !before.contains(':')
        && (!before.contains('.') || word.trim_end_matches('.').contains(['.', ':']));
    if is_in_a_host_name { text } else { before }
}

fn ends_invite(character: char) -> bool {
    is_punctuation(character) && !INNER_PUNCTUATION.contains(character)
}

fn is_punctuation(character: char) -> bool {
    !character.is_alphanumeric()
}
