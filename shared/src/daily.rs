//! The days of the daily hunt. A day's world and hiding places follow from its UTC date alone.

use std::{fmt, str::FromStr};

use ::time::{Date, Month};
use serde::{Deserialize, Serialize};

use crate::world::Seed;

const SECONDS_PER_DAY: u64 = 86_400;
const JULIAN_DAY_OF_1970: i32 = 2_440_588;
const LINK_PREFIX: &str = "korok://daily/";
const DATE_BYTES: usize = "2026-01-01".len();

/// A UTC date. It is written as `2026-12-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Day(Date);

impl Day {
    /// The first day that has a hunt, which is the first of January 2026.
    pub fn first() -> Self {
        Self::containing(1_767_225_600)
    }

    /// The day of a time in seconds since 1970.
    pub fn containing(unix_seconds: u64) -> Self {
        let days = i32::try_from(unix_seconds / SECONDS_PER_DAY).unwrap_or(i32::MAX);
        Self(Date::from_julian_day(JULIAN_DAY_OF_1970.saturating_add(days)).unwrap_or(Date::MAX))
    }

    /// The day that a link to a hunt names, wherever in a text the link is.
    pub fn from_link(text: &str) -> Option<Self> {
        let (_, rest) = text.split_once(LINK_PREFIX)?;
        rest.get(..DATE_BYTES)?.parse().ok()
    }

    /// The link that opens this day's hunt: in a page, if one is given, or else in the game.
    pub fn link(self, page: Option<&str>) -> String {
        match page {
            Some(page) => format!("{page}#{LINK_PREFIX}{self}"),
            None => format!("{LINK_PREFIX}{self}"),
        }
    }

    /// The seed of this day's world.
    pub fn seed(self) -> Seed {
        format!("daily {self}").into()
    }

    /// The day before.
    #[must_use]
    pub fn previous(self) -> Self {
        Self(self.0.previous_day().unwrap_or(self.0))
    }

    /// The day after.
    #[must_use]
    pub fn next(self) -> Self {
        Self(self.0.next_day().unwrap_or(self.0))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (year, rest) = text.split_once('-')?;
            let (month, day) = rest.split_once('-')?;
            let month = Month::try_from(month.parse::<u8>().ok()?).ok()?;
            Date::from_calendar_date(year.parse().ok()?, month, day.parse().ok()?).ok()
        };
        parse().map(Self).ok_or("give a date such as 2026-12-31")
    }
}

impl TryFrom<String> for Day {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Day> for String {
    fn from(day: Day) -> Self {
        day.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_turns_at_midnight_utc_and_is_found_in_a_shared_line() {
        let day = Day::containing(1_835_481_599);
        assert_eq!(day.to_string(), "2028-02-29");
        assert_eq!(Day::containing(1_835_481_600), day.next());
        assert_eq!(Day::first().to_string(), "2026-01-01");

        let line = format!("Gold! {}.", day.link(Some("https://example.org/k/")));
        assert_eq!(Day::from_link(&line), Some(day));
        for bad in [
            "korok://daily/2027-02-29",
            "korok://daily/2027-02-é",
            "korok://daily",
        ] {
            assert_eq!(Day::from_link(bad), None);
        }
    }
}
