//! The instruments of `data/instruments.toml`, on which the music and some effects are played.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

pub(super) static INSTRUMENTS: LazyLock<BTreeMap<String, Instrument>> =
    LazyLock::new(|| crate::parse(include_str!("../../data/instruments.toml")));

/// The parameters of one instrument. The data file explains each field.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Instrument {
    pub partials: Vec<SinePartial>,
    pub attack_seconds: f32,
    pub release_seconds: f32,
    decay_seconds: Option<f32>,
    damping: f32,
    pub vibrato: Vibrato,
    pub pitch_bend: f32,
    pub breath: f32,
    pub level: f32,
    pub pan: f32,
}

/// One sine wave of an instrument's timbre. The data file writes it as `[ratio, level]`.
#[derive(Deserialize)]
pub(super) struct SinePartial {
    /// The partial's frequency, as a multiple of the note's.
    pub ratio: f32,
    pub level: f32,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Vibrato {
    pub hertz: f32,
    /// The largest change of pitch, as a fraction of the note's frequency.
    pub depth: f32,
}

impl Instrument {
    /// Returns the exponential decay rate of a partial at `ratio` times the note's frequency.
    pub(super) fn decay_per_second(&self, ratio: f32) -> f32 {
        self.decay_seconds
            .map_or(0.0, |seconds| ratio.powf(self.damping) / seconds)
    }
}
