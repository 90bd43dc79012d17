//! The continuous inputs of the mixer, which the game writes and the device's thread reads.

use glam::{DVec3, Quat};
use korok_assets::sound::{AmbienceParams, FallingWater};
use korok_shared::rules::ModeKind;
use serde::{Deserialize, Serialize};

/// The state that the mix follows. It is kept outside the mixer, so it survives a change of device.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct MixerParams {
    pub listener: AudioListener,
    pub ambience: AmbienceParams,
    pub falling_water: FallingWater,
    /// How dark it is, from 0 by day to 1 at night.
    pub night: f32,
    /// Whether someone is one korok short of winning, which adds the music's chase layer.
    pub is_match_point: bool,
    /// The mode whose theme is played.
    pub mode: ModeKind,
    pub volumes: Volumes,
}

/// The pose from which positional sounds are heard.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct AudioListener {
    pub position: DVec3,
    pub rotation: Quat,
}

/// The player's volume settings, each in percent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Volumes {
    pub master: u8,
    pub music: u8,
    pub effects: u8,
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            master: 100,
            music: 80,
            effects: 100,
        }
    }
}

impl Volumes {
    pub(super) fn music_gain(self) -> f32 {
        self.bus_gain(self.music)
    }

    pub(super) fn effects_gain(self) -> f32 {
        self.bus_gain(self.effects)
    }

    /// The setting is squared, so that half way sounds about half as loud.
    fn bus_gain(self, percent: u8) -> f32 {
        (f32::from(percent) * f32::from(self.master) / 1e4).powi(2)
    }
}
