//! How each season looks, from `data/seasons.toml`.

use std::{collections::BTreeMap, sync::LazyLock};

use glam::Vec3;
use korok_shared::climate::Season;
use serde::Deserialize;

use crate::palette::{Colour, PALETTE};

static LOOKS: LazyLock<BTreeMap<String, SeasonLook>> =
    LazyLock::new(|| crate::parse(include_str!("../data/seasons.toml")));

/// The look of one season. The data file explains each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeasonLook {
    turf: BTreeMap<String, Colour>,
    /// How much snow lies, from 0 to 1.
    pub snow: f32,
    /// What the height of the grass is multiplied by.
    pub grass_height: f32,
    /// What the number of flowers is multiplied by.
    pub flowers: f32,
    /// The colours that broadleaf plants turn, and how far they turn.
    pub crowns: [(Colour, f32); 3],
    /// The colours of the petals or leaves on the wind.
    pub drift: Vec<Colour>,
}

impl SeasonLook {
    /// Returns the look of a season.
    pub fn of(season: Season) -> &'static Self {
        &LOOKS[&season.to_string()]
    }

    /// Returns this season's form of one of the palette's land colours.
    pub fn land_colour(&self, name: &str) -> Vec3 {
        self.turf.get(name).unwrap_or(&PALETTE.land[name]).0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_in_any_season_has_the_gold_of_a_cue() {
        let gold = PALETTE.land["clue"].0;
        for look in Season::ALL.map(SeasonLook::of) {
            assert!(look.turf.keys().all(|name| PALETTE.land.contains_key(name)));
            let crowns = look.crowns.iter().map(|(colour, _)| colour);
            for colour in crowns.chain(&look.drift).chain(look.turf.values()) {
                assert!(colour.0.distance(gold) > 0.3, "{}", colour.0);
            }
        }
    }
}
