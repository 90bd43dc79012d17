//! Continuous ambience: wind, leaves, surf, rain, waterfalls, and the rumble under water.
//!
//! Each is a bed of band-passed noise, whose frequency and gain follow the listener's surroundings.

use glam::{FloatExt, Vec2};
use serde::{Deserialize, Serialize};

use super::{Fader, StereoBlock, noise::BandNoise, pan_gains};

/// The time constant with which a bed follows its parameters. They arrive once for each frame
/// that is drawn, so this hides a low frame rate.
const SMOOTHING_SECONDS: f32 = 0.35;
/// How far the surf is panned when the shore is directly to one side.
const MAX_SURF_PAN: f32 = 0.75;

/// The listener's surroundings. Every number except the pan runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct AmbienceParams {
    /// The strength of the gust that is bending the grass here.
    pub gust: f32,
    /// How fast air rushes past someone who glides, falls or stands on a peak.
    pub rush: f32,
    /// How many trees there are for a gust to stir.
    pub leaves: f32,
    /// How near the shore is.
    pub surf: f32,
    /// How hard the present wave is breaking.
    pub wave: f32,
    /// Which side the shore is on, from -1 (left) to 1.
    pub surf_pan: f32,
    /// Whether the listener's head is under water.
    pub is_underwater: bool,
}

/// The falling water round the listener.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FallingWater {
    /// How hard it is raining, from 0 to 1.
    pub rain: f32,
    /// How near a waterfall is, from 0 to 1.
    pub waterfall: f32,
    /// Which side the waterfall is on, from -1 (left) to 1.
    pub waterfall_pan: f32,
}

/// Synthesises the ambience that [`AmbienceParams`] describe.
pub struct AmbienceSynth {
    wind: NoiseBed,
    wind_whistle: NoiseBed,
    leaves: NoiseBed,
    surf_swell: NoiseBed,
    surf_foam: NoiseBed,
    underwater_rumble: NoiseBed,
    rain_hiss: NoiseBed,
    rain_drumming: NoiseBed,
    waterfall_roar: NoiseBed,
    waterfall_spray: NoiseBed,
}

impl Default for AmbienceSynth {
    fn default() -> Self {
        Self {
            wind: NoiseBed::new(0, 0.9),
            wind_whistle: NoiseBed::new(1, 0.12),
            leaves: NoiseBed::new(2, 0.7),
            surf_swell: NoiseBed::new(3, 1.2),
            surf_foam: NoiseBed::new(4, 1.1),
            underwater_rumble: NoiseBed::new(5, 0.8),
            rain_hiss: NoiseBed::new(6, 1.0),
            rain_drumming: NoiseBed::new(7, 1.3),
            waterfall_roar: NoiseBed::new(8, 1.4),
            waterfall_spray: NoiseBed::new(9, 1.2),
        }
    }
}

impl AmbienceSynth {
    /// Adds the next block to `out`.
    pub fn mix_into(&mut self, params: AmbienceParams, out: &mut StereoBlock) {
        let in_air = Vec2::splat(f32::from(!params.is_underwater));
        self.mix_wind(params, in_air, out);
        self.mix_surf(params, out);
        self.underwater_rumble
            .mix_into(110.0, (1.0 - in_air) * 0.5, out);
    }

    /// Adds the next block of rain and of a waterfall to `out`.
    pub fn mix_falling_water(&mut self, water: FallingWater, out: &mut StereoBlock) {
        let rain = Vec2::splat(water.rain);
        self.rain_hiss.mix_into(5200.0, 0.05 * rain, out);
        self.rain_drumming.mix_into(1100.0, 0.06 * rain * rain, out);

        // Air takes the treble first, so from afar a waterfall is only a roar.
        let gains = pan_gains(MAX_SURF_PAN * water.waterfall_pan) * water.waterfall;
        self.waterfall_roar.mix_into(310.0, 0.45 * gains, out);
        self.waterfall_spray
            .mix_into(2400.0, 0.11 * gains * water.waterfall, out);
    }

    fn mix_wind(&mut self, params: AmbienceParams, in_air: Vec2, out: &mut StereoBlock) {
        let strength = params.gust.max(params.rush);

        let hertz = 230.0.lerp(520.0, strength);
        let gains = in_air * (0.05 + 0.11 * params.gust + 0.24 * params.rush);
        self.wind.mix_into(hertz, gains, out);

        let hertz = 620.0.lerp(1050.0, strength);
        let gains = in_air * (0.03 * params.gust + 0.09 * params.rush);
        self.wind_whistle.mix_into(hertz, gains, out);

        let gains = in_air * (0.004 + 0.022 * params.leaves) * (0.15 + params.gust);
        self.leaves.mix_into(3400.0, gains, out);
    }

    fn mix_surf(&mut self, params: AmbienceParams, out: &mut StereoBlock) {
        let shore_gains = pan_gains(MAX_SURF_PAN * params.surf_pan) * params.surf;

        let hertz = 170.0.lerp(420.0, params.wave);
        let gains = shore_gains * (0.16 + 0.3 * params.wave);
        self.surf_swell.mix_into(hertz, gains, out);

        let hertz = 2800.0.lerp(1500.0, params.wave);
        let gains = shore_gains * (0.012 + 0.075 * params.wave);
        self.surf_foam.mix_into(hertz, gains, out);
    }
}

/// A band of noise. The two channels are uncorrelated, so that it surrounds the listener.
struct NoiseBed {
    noise: [BandNoise; 2],
    gains: [Fader; 2],
    centre_hertz: Fader,
    bandwidth: f32,
}

impl NoiseBed {
    fn new(seed: u64, bandwidth: f32) -> Self {
        Self {
            noise: [BandNoise::new(2 * seed), BandNoise::new(2 * seed + 1)],
            gains: Default::default(),
            centre_hertz: Fader(200.0),
            bandwidth,
        }
    }

    fn mix_into(&mut self, target_hertz: f32, target_gains: Vec2, out: &mut StereoBlock) {
        let hertz = self
            .centre_hertz
            .ease_towards(target_hertz, SMOOTHING_SECONDS)
            .end();
        for (channel, noise) in self.noise.iter_mut().enumerate() {
            let gain = self.gains[channel].ease_towards(target_gains[channel], SMOOTHING_SECONDS);
            if gain.is_silent() {
                continue;
            }
            noise.tune(hertz, self.bandwidth);
            for (index, frame) in out.iter_mut().enumerate() {
                frame[channel] += noise.next_sample() * gain.at(index);
            }
        }
    }
}
