//! The season and the weather, which every player sees alike. Neither changes how anyone moves.
//!
//! The season follows from the seed unless the server names another. The weather follows from the
//! seed and the game's clock, so nothing about it is sent.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    math::{Rng, smoothstep},
    world::Seed,
};

/// The weather is chosen afresh this often.
const SPELL_SECONDS: f64 = 150.0;
/// A game begins with this many spells of clear weather.
const FIRST_CLEAR_SPELLS: u64 = 2;
/// Mist and rain take this long to come, and as long to go.
const CHANGE_SECONDS: f64 = 25.0;
const MIST_CHANCE: f64 = 0.16;
const RAIN_CHANCE: f64 = 0.16;
/// A rainbow appears as a shower thins, and has gone this long after its end.
const RAINBOW_SECONDS: f64 = 45.0;
/// These keep the random numbers of the season and of the weather apart from the terrain's.
const SEASON_RNG_STREAM: u64 = 2;
const WEATHER_RNG_STREAM: u64 = 3;

/// A season of the year.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Season {
    /// Blossom, and petals on the wind.
    Spring,
    /// Green meadows and flowers.
    #[default]
    Summer,
    /// Red and amber woods, and falling leaves.
    Autumn,
    /// Snow on the ground, roofs and boughs. Showers fall as snow.
    Winter,
}

impl Season {
    /// The seasons, in the order of the year.
    pub const ALL: [Self; 4] = [Self::Spring, Self::Summer, Self::Autumn, Self::Winter];

    /// The season that a world has unless another is chosen.
    pub fn of_seed(seed: &Seed) -> Self {
        Self::ALL[Rng::new(&[seed.number(), SEASON_RNG_STREAM]).below(Self::ALL.len())]
    }

    /// The season's name, with a capital letter.
    pub fn name(self) -> &'static str {
        match self {
            Self::Spring => "Spring",
            Self::Summer => "Summer",
            Self::Autumn => "Autumn",
            Self::Winter => "Winter",
        }
    }
}

impl fmt::Display for Season {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name().to_lowercase())
    }
}

impl FromStr for Season {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |season: &Self| season.name().eq_ignore_ascii_case(text.trim());
        let season = Self::ALL.into_iter().find(is_named);
        season.ok_or("choose spring, summer, autumn or winter")
    }
}

/// The weather at one moment. Each amount is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Weather {
    /// How thickly mist lies on low ground.
    pub mist: f64,
    /// How hard it rains, or in winter snows.
    pub rain: f64,
    /// How bright the rainbow is, if the sun is up.
    pub rainbow: f64,
}

impl Weather {
    /// No mist and no rain.
    pub const CLEAR: Self = Self {
        mist: 0.0,
        rain: 0.0,
        rainbow: 0.0,
    };
    /// Mist at its thickest.
    pub const MIST: Self = Self {
        mist: 1.0,
        ..Self::CLEAR
    };
    /// A shower at its heaviest.
    pub const RAIN: Self = Self {
        rain: 1.0,
        ..Self::CLEAR
    };

    /// The weather of a world at a time on the game's clock.
    pub fn at(seed: &Seed, game_seconds: f64) -> Self {
        let index = (game_seconds / SPELL_SECONDS) as u64;
        let since_start = game_seconds - index as f64 * SPELL_SECONDS;
        let until_end = SPELL_SECONDS - since_start;
        let spell = Self::of_spell(seed, index);
        let previous = Self::of_spell(seed, index.saturating_sub(1));

        let strength = smoothstep(0.0, CHANGE_SECONDS, since_start.min(until_end));
        Self {
            mist: spell.mist * strength,
            rain: spell.rain * strength,
            rainbow: spell.rain * smoothstep(CHANGE_SECONDS, 0.0, until_end)
                + previous.rain * smoothstep(RAINBOW_SECONDS, 0.5 * RAINBOW_SECONDS, since_start),
        }
    }

    fn of_spell(seed: &Seed, index: u64) -> Self {
        let draw = Rng::new(&[seed.number(), WEATHER_RNG_STREAM, index]).next_f64();
        if index < FIRST_CLEAR_SPELLS || draw >= MIST_CHANCE + RAIN_CHANCE {
            Self::CLEAR
        } else if draw < MIST_CHANCE {
            Self::MIST
        } else {
            Self::RAIN
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_have_every_season_and_each_name_is_read_back() {
        for season in Season::ALL {
            assert!((0..20).any(|seed| Season::of_seed(&Seed::from(seed)) == season));
            assert_eq!(format!(" {season} ").to_uppercase().parse(), Ok(season));
        }
        assert!("monsoon".parse::<Season>().is_err());
    }

    #[test]
    fn an_evening_is_mostly_clear_has_all_weathers_and_never_jumps() {
        let seed = Seed::from(1);
        let amounts = |second: u32| {
            let weather = Weather::at(&seed, second.into());
            [weather.mist, weather.rain, weather.rainbow]
        };
        let mut totals = [0.0; 3];
        for second in 0..20_000 {
            for (index, total) in totals.iter_mut().enumerate() {
                *total += amounts(second)[index] / 20_000.0;
                assert!((amounts(second + 1)[index] - amounts(second)[index]).abs() < 0.1);
            }
        }
        assert!(
            totals.iter().all(|share| (0.02..0.25).contains(share)),
            "{totals:?}"
        );
    }
}
