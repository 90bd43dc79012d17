//! A visitor over the settings, so that one list of them serves both to read and to write the file.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use korok_shared::files::{ConfigFile, values};

/// Is shown each setting in turn, with its key in the file.
pub(super) trait SettingsVisitor {
    /// Visits a setting of any type. `parse` fails with advice, and `to_toml` gives a TOML value.
    fn field<T>(
        &mut self,
        key: &str,
        value: &mut T,
        parse: impl Fn(&str) -> Result<T, String>,
        to_toml: impl Fn(&T) -> String,
    );

    fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        key: &str,
        value: &mut T,
        range: RangeInclusive<T>,
    ) {
        let parse = |text: &str| values::parse_number(text, &range);
        self.field(key, value, parse, T::to_string);
    }

    fn text<T: FromStr<Err: Display> + Display>(&mut self, key: &str, value: &mut T) {
        let parse = |text: &str| text.parse().map_err(|advice: T::Err| advice.to_string());
        let to_toml = |value: &T| toml::Value::from(value.to_string()).to_string();
        self.field(key, value, parse, to_toml);
    }

    /// Visits a setting that is left out of the file until it has a value. A blank text is none.
    fn optional_text<T: Display>(
        &mut self,
        key: &str,
        value: &mut Option<T>,
        parse: fn(&str) -> Result<T, &'static str>,
    ) {
        let parse = |text: &str| Ok(parse_optional(text, parse)?);
        let to_toml = |value: &Option<T>| match value {
            Some(value) => toml::Value::from(value.to_string()).to_string(),
            None => String::new(),
        };
        self.field(key, value, parse, to_toml);
    }

    fn boolean(&mut self, key: &str, value: &mut bool) {
        self.field(key, value, values::parse_bool, bool::to_string);
    }
}

/// Parses a text unless it is blank.
pub(crate) fn parse_optional<T>(
    text: &str,
    parse: fn(&str) -> Result<T, &'static str>,
) -> Result<Option<T>, &'static str> {
    Some(text.trim())
        .filter(|text| !text.is_empty())
        .map(parse)
        .transpose()
}

/// Overwrites each setting for which a file has a valid value.
pub(super) struct SettingsReader<'a>(pub &'a mut ConfigFile);

impl SettingsVisitor for SettingsReader<'_> {
    fn field<T>(
        &mut self,
        key: &str,
        value: &mut T,
        parse: impl Fn(&str) -> Result<T, String>,
        _to_toml: impl Fn(&T) -> String,
    ) {
        if let Some(parsed) = self.0.take(key, parse) {
            *value = parsed;
        }
    }
}

/// Appends a line of TOML for each setting.
pub(super) struct SettingsWriter<'a>(pub &'a mut String);

impl SettingsVisitor for SettingsWriter<'_> {
    fn field<T>(
        &mut self,
        key: &str,
        value: &mut T,
        _parse: impl Fn(&str) -> Result<T, String>,
        to_toml: impl Fn(&T) -> String,
    ) {
        let value = to_toml(value);
        if !value.is_empty() {
            self.0.push_str(&format!("{key} = {value}\n"));
        }
    }
}
