//! Parsers for the values in a [`ConfigFile`](super::ConfigFile). An error says what to write.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

#[cfg(feature = "native")]
pub use crate::compat::values::*;

/// Parses a number within a range. A decimal comma counts as a point.
pub fn parse_number<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: &RangeInclusive<T>,
) -> Result<T, String> {
    let text = text.trim().replace(',', ".");
    // Dropping the suffix lets `8.0` stand for a whole number.
    match text.strip_suffix(".0").unwrap_or(&text).parse::<T>() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!(
            "give a number from {} to {}",
            range.start(),
            range.end()
        )),
    }
}

/// Parses any of the usual words for on and off.
pub fn parse_bool(text: &str) -> Result<bool, String> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err("give true or false".into()),
    }
}
