//! The colours in `data/palette.toml`, converted to linear light.

use std::{collections::BTreeMap, sync::LazyLock};

use glam::{FloatExt, Vec3};
use serde::Deserialize;

use crate::{preetham::Atmosphere, smoothstep};

/// The game's palette, which is parsed on first use.
pub static PALETTE: LazyLock<Palette> =
    LazyLock::new(|| crate::parse(include_str!("../data/palette.toml")));

/// Every colour of the world.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    players: Vec<Colour>,
    masks: Vec<Colour>,
    /// The colours of materials such as grass and rock, by name.
    pub land: BTreeMap<String, Colour>,
    air: AtmosphereRange,
    /// The lighting keyframes, in order of their hour.
    hours: Vec<LightingKeyframe>,
}

/// The atmosphere with the sun on the horizon, and with the sun high in the sky.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AtmosphereRange {
    low_sun: Atmosphere,
    high_sun: Atmosphere,
}

/// The lighting colours at one hour of the day. The data file explains each of them.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LightingKeyframe {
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
    /// Returns how many colours players can choose from.
    pub fn player_colour_count(&self) -> u8 {
        self.players.len() as u8
    }

    /// Returns a player's colour. The index wraps round.
    pub fn player_colour(&self, index: u8) -> Vec3 {
        self.players[usize::from(index) % self.players.len()].0
    }

    /// Returns the tint of a korok's mask. The index wraps round.
    pub fn mask_colour(&self, index: u32) -> Vec3 {
        self.masks[index as usize % self.masks.len()].0
    }

    /// Interpolates the atmosphere for a sun whose direction has `sun_height` as its `y`.
    pub(crate) fn atmosphere_at(&self, sun_height: f32) -> Atmosphere {
        let fraction = smoothstep(0.0, 0.6, sun_height);
        self.air.low_sun.lerp(self.air.high_sun, fraction)
    }

    /// Interpolates between the keyframes on either side of `hour`, wrapping at midnight.
    pub(crate) fn lighting_at(&self, hour: f32) -> LightingKeyframe {
        let count = self.hours.len();
        let next = self.hours.partition_point(|keyframe| keyframe.hour <= hour);
        let from = self.hours[(next + count - 1) % count];
        let to = self.hours[next % count];
        let fraction = (hour - from.hour).rem_euclid(24.0) / (to.hour - from.hour).rem_euclid(24.0);
        let blend = |from: Colour, to: Colour| Colour(from.0.lerp(to.0, fraction));
        LightingKeyframe {
            hour,
            sun: blend(from.sun, to.sun),
            shade: blend(from.shade, to.shade),
            sky: blend(from.sky, to.sky),
            haze: blend(from.haze, to.haze),
            glow: blend(from.glow, to.glow),
            cloud: blend(from.cloud, to.cloud),
            cloud_shade: blend(from.cloud_shade, to.cloud_shade),
            water: blend(from.water, to.water),
            painted: from.painted.lerp(to.painted, fraction),
        }
    }
}

/// A colour in linear light. Data files write it in sRGB, as `#RRGGBB`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub Vec3);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let Some(packed) = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) else {
            return Err(format!("{text} is not #RRGGBB"));
        };
        let [_, red, green, blue] = packed.to_be_bytes();
        Ok(Self(Vec3::from([red, green, blue].map(srgb_to_linear))))
    }
}

fn srgb_to_linear(channel: u8) -> f32 {
    let encoded = f32::from(channel) / 255.0;
    if encoded <= 0.04045 {
        encoded / 12.92
    } else {
        ((encoded + 0.055) / 1.055).powf(2.4)
    }
}
