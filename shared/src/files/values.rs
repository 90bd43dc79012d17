//! Readers for the values of a [`ConfigFile`](super::ConfigFile). Each fails with advice on what to write.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

/// A number within a range. A decimal comma is a point.
pub fn parse_number<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: &RangeInclusive<T>,
) -> Result<T, String> {
    let text = text.trim().replace(',', ".");
    let number = text.strip_suffix(".0").unwrap_or(&text).parse().ok();
    let advice = || format!("give a number from {} to {}", range.start(), range.end());
    number
        .filter(|number| range.contains(number))
        .ok_or_else(advice)
}

/// On or off, in any of the usual words.
pub fn parse_bool(text: &str) -> Result<bool, String> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err("give true or false".into()),
    }
}
