//! The album: the named koroks of `data/album.toml`, when each is found, and what they unlock.

use std::{cmp::Reverse, sync::LazyLock};

use korok_shared::{
    climate::{Season, Weather},
    protocol::{Cloak, GliderLeaf, Hat},
    rules::ModeKind,
};
use serde::Deserialize;

use crate::palette::Colour;

/// The source of a catch that is of a hiding player.
pub const HIDER_SOURCE: &str = "hider";
/// Rain or mist counts once it is this strong.
const MIN_WEATHER: f64 = 0.3;

/// Every korok of the album, in the order of its pages.
pub static ALBUM: LazyLock<Vec<AlbumKorok>> =
    LazyLock::new(|| crate::parse::<AlbumFile>(include_str!("../data/album.toml")).koroks);

/// Each thing that can be unlocked, after the number of koroks that it takes.
pub const UNLOCKS: [(usize, Unlock); 7] = [
    (3, Unlock::Glider(GliderLeaf::Autumn)),
    (7, Unlock::Hat(Hat::Acorn)),
    (12, Unlock::Cloak(Cloak::Wings)),
    (18, Unlock::Glider(GliderLeaf::Blossom)),
    (25, Unlock::Cloak(Cloak::Shell)),
    (32, Unlock::Hat(Hat::Crown)),
    (40, Unlock::Glider(GliderLeaf::Gold)),
];

#[derive(Deserialize)]
struct AlbumFile {
    koroks: Vec<AlbumKorok>,
}

/// One korok of the album.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "the data file explains each field")]
pub struct AlbumKorok {
    pub name: String,
    pub mask: usize,
    pub colour: Colour,
    pub line: String,
    pub hint: String,
    source: Option<String>,
    season: Option<String>,
    weather: Option<String>,
    mode: Option<String>,
    #[serde(default)]
    is_night: bool,
}

/// How and when a catch was made.
#[derive(Clone, Copy)]
#[allow(
    missing_docs,
    reason = "each is a condition of the same name in the data file"
)]
pub struct Circumstances {
    pub source: &'static str,
    pub season: Season,
    pub weather: Weather,
    pub mode: ModeKind,
    pub is_night: bool,
}

/// Something to wear.
#[derive(Clone, Copy, PartialEq)]
#[allow(missing_docs, reason = "each is named for its type")]
pub enum Unlock {
    Hat(Hat),
    Cloak(Cloak),
    Glider(GliderLeaf),
}

impl Unlock {
    /// Whether a player who has found so many koroks may wear this.
    pub fn is_available(self, found: usize) -> bool {
        UNLOCKS
            .iter()
            .all(|&(needed, unlock)| unlock != self || found >= needed)
    }

    /// What it is called, as part of a sentence.
    pub fn describe(self) -> String {
        match self {
            Self::Hat(hat) => format!("the {hat} hat"),
            Self::Cloak(cloak) => format!("the {cloak} cloak"),
            Self::Glider(leaf) => format!("the {leaf} glider"),
        }
    }
}

/// The korok that a catch adds to an album, if there is one that `is_found` does not have yet.
pub fn discover(
    catch: Circumstances,
    is_found: impl Fn(&str) -> bool,
) -> Option<&'static AlbumKorok> {
    let candidates = ALBUM
        .iter()
        .filter(|korok| !is_found(&korok.name) && korok.is_met_by(catch));
    candidates.min_by_key(|korok| Reverse(korok.condition_count()))
}

impl AlbumKorok {
    fn is_met_by(&self, catch: Circumstances) -> bool {
        let is = |wanted: &Option<String>, actual: &str| {
            wanted
                .as_ref()
                .is_none_or(|wanted| wanted.eq_ignore_ascii_case(actual))
        };
        let has_weather = self.weather.is_none()
            || (catch.weather.rain > MIN_WEATHER && is(&self.weather, "rain"))
            || (catch.weather.mist > MIN_WEATHER && is(&self.weather, "mist"));
        is(&self.source, catch.source)
            && is(&self.season, catch.season.name())
            && is(&self.mode, catch.mode.as_str())
            && has_weather
            && (catch.is_night || !self.is_night)
    }

    fn condition_count(&self) -> usize {
        let named = [&self.source, &self.season, &self.weather, &self.mode];
        named.into_iter().flatten().count() + usize::from(self.is_night)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use korok_shared::{
        protocol::{
            HidingKind, PlayerId,
            party::{KorokSource, PuzzleKind},
        },
        world::Seed,
    };

    use super::*;
    use crate::model::ModelId;

    #[test]
    fn every_korok_is_found_by_catches_and_weather_that_the_game_really_has() {
        let mut sources = vec![HIDER_SOURCE, KorokSource::Loose(PlayerId(0)).as_str()];
        sources.extend(HidingKind::ALL.map(HidingKind::as_str));
        sources.extend(PuzzleKind::ALL.map(PuzzleKind::as_str));
        let mut found = BTreeSet::new();
        for minute in 0..120 {
            for &source in &sources {
                let catch = Circumstances {
                    source,
                    season: Season::ALL[minute % 4],
                    weather: Weather::at(&Seed::from(1), 60.0 * minute as f64),
                    mode: ModeKind::ALL[minute / 4 % 4],
                    is_night: minute > 60,
                };
                let korok = discover(catch, |name| found.contains(name));
                found.extend(korok.map(|korok| korok.name.as_str()));
            }
        }
        assert_eq!((found.len(), ALBUM.len()), (40, 40));
    }

    #[test]
    fn no_two_koroks_have_the_same_mask() {
        for (index, korok) in ALBUM.iter().enumerate() {
            let is_alike =
                |other: &AlbumKorok| other.mask == korok.mask && other.colour.0 == korok.colour.0;
            assert!(korok.mask < ModelId::Korok.variant_count());
            assert!(!ALBUM[..index].iter().any(is_alike), "{}", korok.name);
        }
    }
}
