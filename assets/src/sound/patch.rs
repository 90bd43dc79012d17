//! The patches of `data/sounds.toml`. A patch is the description of one sound effect.
//!
//! The data file explains each field. Times are in seconds, and frequencies are in hertz.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

pub(super) static PATCHES: LazyLock<BTreeMap<String, SynthPatch>> =
    LazyLock::new(|| crate::parse(include_str!("../../data/sounds.toml")));

/// One sound effect, as a sum of layers of four kinds.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SynthPatch {
    pub range_metres: f64,
    pub caption: Option<String>,
    pub variation: f32,
    pub syllables: Vec<Syllable>,
    pub struck: Vec<StruckNotes>,
    pub noise: Vec<NoiseBurst>,
    pub whistle: Whistle,
}

/// A sung vowel.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Syllable {
    pub start: f32,
    pub length: f32,
    pub pitch: FrequencySweep,
    pub formants: [f32; 3],
    pub level: f32,
}

/// Notes that are struck on one instrument, and left to ring.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StruckNotes {
    #[serde(rename = "on")]
    pub instrument: String,
    pub notes: Vec<StruckNote>,
    pub level: f32,
    /// Whether the notes keep their written pitch when the rest of the effect varies.
    #[serde(default)]
    pub in_tune: bool,
}

/// One struck note. The data file writes it as `[start, hertz]`.
#[derive(Deserialize)]
pub(super) struct StruckNote {
    pub start: f32,
    pub hertz: f32,
}

/// A burst of band-passed noise.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NoiseBurst {
    pub start: f32,
    pub length: f32,
    pub attack: f32,
    /// The centre frequency of the band.
    pub band: FrequencySweep,
    /// The width of the band, as a fraction of its centre frequency.
    pub width: f32,
    /// The average number of crackles in a second.
    pub grains: Option<f32>,
    pub level: f32,
}

/// A series of sine chirps.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Whistle {
    pub notes: Vec<Chirp>,
    pub level: f32,
}

/// A sine wave that slides in pitch. The data file writes it as an array of its four fields.
#[derive(Deserialize)]
pub(super) struct Chirp {
    pub start: f32,
    pub length: f32,
    pub from_hertz: f32,
    pub to_hertz: f32,
}

/// A frequency that slides over the length of a layer. The data file writes it as `[from, to]`.
#[derive(Deserialize)]
pub(super) struct FrequencySweep {
    pub from_hertz: f32,
    pub to_hertz: f32,
}
