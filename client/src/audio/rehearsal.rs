//! Everything at once: the most that the mixer is ever asked for.

use glam::{DVec3, Vec2};
use korok_assets::sound::{AmbienceParams, BLOCK_SECONDS, SoundEffect};
use korok_shared::math::golden_spiral;

use super::{
    Request,
    mixer::{Mixer, Order, Stage, Volumes},
};

/// A mixer at dusk in a chase, on a windy shore, at full volume, for tests and benchmarks.
pub struct WorstCaseMix {
    mixer: Mixer,
    stage: Stage,
    takes: u32,
}

impl Default for WorstCaseMix {
    fn default() -> Self {
        let elements = AmbienceParams {
            gust: 1.0,
            rush: 1.0,
            leaves: 1.0,
            surf: 1.0,
            wave: 1.0,
            ..AmbienceParams::default()
        };
        let volumes = Volumes {
            master: 100,
            music: 100,
            effects: 100,
        };
        let stage = Stage {
            elements,
            volumes,
            night: 0.5,
            is_chase: true,
            ..Stage::default()
        };
        Self {
            mixer: Mixer::new(&stage),
            stage,
            takes: 0,
        }
    }
}

impl WorstCaseMix {
    /// Synthesises and starts one of every effect, all round the listener.
    pub fn play_every_effect(&mut self) {
        for sound in SoundEffect::all() {
            self.takes += 1;
            let at = golden_spiral(self.takes % 16, 1.0);
            let place = (sound.range_metres() > 0.0).then_some(DVec3::new(at.x, 0.0, at.y));
            self.mixer
                .take(Request::Play(sound, place).order(self.takes.into()));
        }
        self.mixer.take(Order::Fanfare);
    }

    /// Mixes the next stretch of sound.
    pub fn mix(&mut self, seconds: f32) -> Vec<Vec2> {
        let blocks = 0..(seconds / BLOCK_SECONDS).round() as u32;
        blocks
            .flat_map(|_| self.mixer.next_block(&self.stage))
            .collect()
    }
}
