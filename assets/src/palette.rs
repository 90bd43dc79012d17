//! The colours in `data/palette.toml`.

use std::{collections::BTreeMap, sync::LazyLock};

use glam::{FloatExt, Vec3};
use serde::Deserialize;

use crate::preetham::Air;

/// The palette.
pub static PALETTE: LazyLock<Palette> =
    LazyLock::new(|| crate::parse(include_str!("../data/palette.toml")));

/// A colour in linear light. Data files write it as sRGB, `#RRGGBB`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub Vec3);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, channels @ ..] = number
            .ok_or(format!("{text} is not #RRGGBB"))?
            .to_be_bytes();
        Ok(Self(Vec3::from(channels.map(|channel| {
            match f32::from(channel) / 255.0 {
                dark @ ..=0.04045 => dark / 12.92,
                light => ((light + 0.055) / 1.055).powf(2.4),
            }
        }))))
    }
}

/// Every colour of the world.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    players: Vec<Colour>,
    masks: Vec<Colour>,
    /// What things are made of, by name.
    pub land: BTreeMap<String, Colour>,
    pub(crate) air: AirBySun,
    hours: Vec<Hour>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AirBySun {
    pub low_sun: Air,
    pub high_sun: Air,
}

/// One row of the day. The data file says what each colour is.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hour {
    hour: f32,
    pub sun: Colour,
    pub shade: Colour,
    pub sky: Colour,
    pub haze: Colour,
    pub glow: Colour,
    pub cloud: Colour,
    pub cloud_shade: Colour,
    pub water: Colour,
    pub painted: f32,
}

impl Palette {
    /// How many colours there are for players.
    pub fn player_colour_count(&self) -> u8 {
        self.players.len() as u8
    }

    /// A player's colour. The index wraps round.
    pub fn player_colour(&self, index: u8) -> Vec3 {
        self.players[usize::from(index) % self.players.len()].0
    }

    /// The tint of a korok's mask. The index wraps round.
    pub fn mask_colour(&self, index: u32) -> Vec3 {
        self.masks[index as usize % self.masks.len()].0
    }

    /// A blend of the rows on either side of `hour`, across midnight too.
    pub(crate) fn at(&self, hour: f32) -> Hour {
        let count = self.hours.len();
        let next = self.hours.partition_point(|row| row.hour <= hour);
        let (from, to) = (
            self.hours[(next + count - 1) % count],
            self.hours[next % count],
        );
        let fraction = (hour - from.hour).rem_euclid(24.0) / (to.hour - from.hour).rem_euclid(24.0);
        let blend = |pick: fn(&Hour) -> Colour| Colour(pick(&from).0.lerp(pick(&to).0, fraction));
        Hour {
            hour,
            sun: blend(|row| row.sun),
            shade: blend(|row| row.shade),
            sky: blend(|row| row.sky),
            haze: blend(|row| row.haze),
            glow: blend(|row| row.glow),
            cloud: blend(|row| row.cloud),
            cloud_shade: blend(|row| row.cloud_shade),
            water: blend(|row| row.water),
            painted: from.painted.lerp(to.painted, fraction),
        }
    }
}
