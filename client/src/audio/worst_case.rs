//! The heaviest load that the mixer can be given, for tests and benchmarks.

use glam::{DVec3, Vec2};
use korok_assets::sound::{AmbienceParams, BLOCK_SECONDS, FallingWater, SoundEffect};
use korok_shared::math::golden_spiral;

use super::mixer::{EffectVoice, Mixer, MixerCommand, MixerParams, Volumes};

/// A mixer at full volume, with every layer of the music and the ambience of a stormy shore.
pub struct WorstCaseMix {
    mixer: Mixer,
    params: MixerParams,
    effects_played: u32,
}

impl Default for WorstCaseMix {
    fn default() -> Self {
        let mut falling_water = FallingWater::default();
        falling_water.rain = 1.0;
        falling_water.waterfall = 1.0;
        let params = MixerParams {
            falling_water,
            ambience: AmbienceParams {
                gust: 1.0,
                rush: 1.0,
                leaves: 1.0,
                surf: 1.0,
                wave: 1.0,
                ..AmbienceParams::default()
            },
            volumes: Volumes {
                master: 100,
                music: 100,
                effects: 100,
            },
            // At dusk, the day and night layers both play.
            night: 0.5,
            is_match_point: true,
            ..MixerParams::default()
        };
        Self {
            mixer: Mixer::new(&params),
            params,
            effects_played: 0,
        }
    }
}

impl WorstCaseMix {
    /// Synthesises and starts one of every effect, all round the listener, and the fanfare.
    pub fn play_every_effect(&mut self) {
        for effect in SoundEffect::all() {
            self.effects_played += 1;
            let offset = golden_spiral(self.effects_played % 16, 1.0);
            let is_positional = effect.range_metres() > 0.0;
            let position = is_positional.then_some(DVec3::new(offset.x, 0.0, offset.y));
            let voice = EffectVoice::new(effect, position, self.effects_played.into());
            self.mixer.apply(MixerCommand::PlayEffect(voice));
        }
        self.mixer.apply(MixerCommand::PlayFanfare);
    }

    /// Mixes the next `seconds` of sound, and returns its stereo frames.
    pub fn mix(&mut self, seconds: f32) -> Vec<Vec2> {
        let block_count = (seconds / BLOCK_SECONDS).round() as u32;
        (0..block_count)
            .flat_map(|_| self.mixer.next_block(&self.params))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::mixer::limiter::CEILING;

    #[test]
    fn nothing_clips_with_everything_playing_at_once() {
        let mut worst_case = WorstCaseMix::default();
        let mut peak: f32 = 0.0;
        for _ in 0..8 {
            worst_case.play_every_effect();
            for frame in worst_case.mix(1.0) {
                let level = frame.abs().max_element();
                assert!(level <= CEILING + 1e-4);
                peak = peak.max(level);
            }
        }
        assert!(
            peak > 0.99 * CEILING,
            "at {peak}, the limiter had nothing to do"
        );
    }
}
