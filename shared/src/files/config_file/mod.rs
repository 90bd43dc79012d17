//! A forgiving parser for files of `key = value` lines that people type.
//!
//! A correct file is TOML. It is parsed a line at a time, so that one mistake spoils only one line.
//! Every value is read as text, so that quotes, or the lack of them, never change its meaning.

#[cfg(test)]
mod tests;

use std::{
    fmt,
    path::{Path, PathBuf},
};

#[cfg(feature = "native")]
use super::{disk::read_text, error::FileError};
use crate::text::{excerpt, sanitize_line};

/// The most errors that are reported for one file.
const MAX_ERRORS: usize = 10;

/// A parsed file, from which the caller takes each key that it knows.
#[derive(Default)]
pub struct ConfigFile {
    path: PathBuf,
    /// The entries that have not been taken yet.
    entries: Vec<ConfigEntry>,
    /// The keys that have been asked for, among which a misspelt key's correction is looked for.
    known_keys: Vec<String>,
    errors: Vec<ConfigError>,
}

struct ConfigEntry {
    line_number: usize,
    key: String,
    value: String,
}

impl ConfigFile {
    /// Reads the file, or returns `None` if there is none.
    #[cfg(feature = "native")]
    pub fn read(path: &Path) -> Result<Option<Self>, FileError> {
        Ok(read_text(path)?.map(|text| Self::parse(path, &text)))
    }

    /// Removes a key, and returns its value if it is there and `parse` accepts it.
    ///
    /// The error of `parse` is advice on what to write. Of repeated keys, the last one counts.
    pub fn take<T>(&mut self, key: &str, parse: impl Fn(&str) -> Result<T, String>) -> Option<T> {
        self.known_keys.push(key.into());
        let mut entries: Vec<_> = self
            .entries
            .extract_if(.., |entry| entry.key == key)
            .collect();
        let last = entries.pop()?;
        for earlier in entries {
            let advice = format!(
                "'{key}' is set again on line {}; keep one",
                last.line_number
            );
            self.add_error(earlier.line_number, &advice);
        }
        match parse(&last.value) {
            Ok(value) => Some(value),
            Err(advice) => {
                self.add_error(last.line_number, &format!("for '{key}', {advice}"));
                None
            }
        }
    }

    /// Returns the first ten errors. Any key that has not been taken counts as unknown.
    pub fn into_errors(mut self) -> Vec<ConfigError> {
        let unknown_entries = std::mem::take(&mut self.entries);
        for entry in unknown_entries.iter().take(MAX_ERRORS) {
            let key = &entry.key;
            let nearest = self.nearest_known_key(key);
            let advice = format!("there is no '{key}'; the nearest key is '{nearest}'");
            self.add_error(entry.line_number, &advice);
        }
        self.errors
    }

    /// Parses a file's text. Errors name `path`.
    pub fn parse(path: &Path, text: &str) -> Self {
        let mut file = Self {
            path: path.into(),
            ..Self::default()
        };
        let mut section_prefix = String::new();
        let text = text.replace("\r\n", "\n");
        for (line_number, line) in (1..).zip(text.split(['\n', '\r'])) {
            let line = line.trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            match section_name(line) {
                Some(name) => section_prefix = format!("{}.", normalize_key(name)),
                None => file.parse_entry(line_number, line, &section_prefix),
            }
        }
        file
    }

    fn parse_entry(&mut self, line_number: usize, line: &str, section_prefix: &str) {
        // In `key: value=`, the equals sign belongs to the value, which may be a secret.
        let Some((key, value)) = line.split_once('=').filter(|(key, _)| !key.contains(':')) else {
            self.add_error(line_number, "write it as key = value");
            return;
        };
        let key = format!("{section_prefix}{}", normalize_key(key));
        match unquote_value(value.trim()) {
            Some(value) => self.entries.push(ConfigEntry {
                line_number,
                key,
                value,
            }),
            None => self.add_error(line_number, &format!("close the quotes of '{key}'")),
        }
    }

    /// The known key with the smallest Damerau-Levenshtein edit distance from `key`.
    fn nearest_known_key(&self, key: &str) -> &str {
        self.known_keys
            .iter()
            .min_by_key(|known| strsim::damerau_levenshtein(known, key))
            .map_or("", String::as_str)
    }

    fn add_error(&mut self, line_number: usize, advice: &str) {
        self.errors.push(ConfigError {
            path: self.path.clone(),
            line_number,
            advice: sanitize_line(advice),
        });
        self.errors.sort_by_key(|error| error.line_number);
        self.errors.truncate(MAX_ERRORS);
    }
}

/// A line of a [`ConfigFile`] that could not be used. It prints as one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConfigError {
    path: PathBuf,
    line_number: usize,
    advice: String,
}

impl fmt::Display for ConfigError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.display();
        write!(
            formatter,
            "{path}, line {}: {}.",
            self.line_number, self.advice
        )
    }
}

impl std::error::Error for ConfigError {}

/// The name in a `[section]` line, or `None` for any other line.
fn section_name(line: &str) -> Option<&str> {
    let (name, _) = line.strip_prefix('[')?.split_once(']')?;
    Some(name)
}

/// Returns the key without quotes, in lower case, and with hyphens between its words.
fn normalize_key(key: &str) -> String {
    // No real key is long, so a long one is shortened before it is stored or quoted.
    excerpt(key.trim().trim_matches(['"', '\'']))
        .to_lowercase()
        .replace(['_', ' '], "-")
}

/// Returns the value without its quotes or its comment, or `None` if the quotes do not close.
fn unquote_value(value: &str) -> Option<String> {
    if value.starts_with(['"', '\'']) {
        if let Some(string) = parse_toml_string(value) {
            return Some(string);
        }
        // A Windows path is not a proper TOML string, and its backslashes are meant as they stand.
        let (quote, rest) = value.split_at(1);
        let (inside, _) = rest.split_once(quote)?;
        return Some(inside.into());
    }
    if let Some(rest) = value.strip_prefix(['“', '‘']) {
        let (inside, _) = rest.split_once(['”', '’'])?;
        return Some(inside.into());
    }
    Some(strip_comment(value).into())
}

fn parse_toml_string(value: &str) -> Option<String> {
    let table: toml::Table = format!("value = {value}").parse().ok()?;
    Some(table.get("value")?.as_str()?.to_owned())
}

/// Cuts an unquoted value at the first `#` that follows a space.
fn strip_comment(value: &str) -> &str {
    for (index, _) in value.match_indices('#') {
        let before = &value[..index];
        if before.ends_with(char::is_whitespace) {
            return before.trim_end();
        }
    }
    value.trim_end()
}
