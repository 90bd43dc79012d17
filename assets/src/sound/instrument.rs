//! The instruments of `data/instruments.toml`, and one note sounding on one of them.

use std::{collections::BTreeMap, f32::consts::TAU, sync::LazyLock};

use serde::Deserialize;

use super::{BLOCK_FRAMES, BLOCK_SECONDS, Ramp, SAMPLE_RATE, filter::Noise};
use crate::smoothstep;

/// Eight are worked out side by side, in vector registers.
const MAX_PARTIALS: usize = 8;
const INAUDIBLE: f32 = 1e-5;
/// How long the vibrato of a held note takes to reach its depth.
const VIBRATO_SECONDS: f32 = 0.55;
const BEND_SECONDS: f32 = 0.025;

pub(super) static INSTRUMENTS: LazyLock<BTreeMap<String, Instrument>> =
    LazyLock::new(|| crate::parse(include_str!("../../data/instruments.toml")));

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Instrument {
    pub partials: Vec<[f32; 2]>,
    attack: f32,
    release: f32,
    decay: Option<f32>,
    damping: f32,
    vibrato: [f32; 2],
    bend: f32,
    breath: f32,
    level: f32,
    pub pan: f32,
}

/// A note. Each partial is a point that circles the origin, so a sample costs it one rotation and
/// no trigonometry; it dies away by spiralling in.
pub(super) struct Tone {
    pub instrument: &'static Instrument,
    hertz: f32,
    held_seconds: f32,
    level: f32,
    age: f32,
    x: [f32; MAX_PARTIALS],
    y: [f32; MAX_PARTIALS],
    breath: Noise,
}

impl Instrument {
    fn decay_per_second(&self, ratio: f32) -> f32 {
        self.decay
            .map_or(0.0, |seconds| ratio.powf(self.damping) / seconds)
    }
}

impl Tone {
    pub(super) fn new(
        instrument: &'static Instrument,
        hertz: f32,
        held_seconds: f32,
        level: f32,
    ) -> Self {
        let start = |index: usize| {
            let partial = instrument.partials.get(index);
            let fits = |[ratio, _]: &&[f32; 2]| hertz * ratio < 0.45 * SAMPLE_RATE as f32;
            partial.filter(fits).map_or(0.0, |[_, level]| *level)
        };
        let mut breath = Noise::new(u64::from(hertz.to_bits() ^ level.to_bits()));
        breath.tune(2.0 * hertz, 0.3);
        let (x, y) = (std::array::from_fn(start), [0.0; MAX_PARTIALS]);
        Self {
            instrument,
            hertz,
            held_seconds,
            level,
            age: 0.0,
            x,
            y,
            breath,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.age > self.held_seconds + self.instrument.release
    }

    pub(super) fn next_block(&mut self) -> [f32; BLOCK_FRAMES] {
        let (cos, sin) = self.rotations();
        let loudness = Ramp(
            self.envelope(self.age),
            self.envelope(self.age + BLOCK_SECONDS),
        );
        let breath = Ramp(
            self.breath_at(self.age),
            self.breath_at(self.age + BLOCK_SECONDS),
        );
        self.age += BLOCK_SECONDS;

        let (mut x, mut y, mut block) = (self.x, self.y, [0.0; BLOCK_FRAMES]);
        for (index, sample) in block.iter_mut().enumerate() {
            for lane in 0..MAX_PARTIALS {
                let turned = x[lane] * cos[lane] - y[lane] * sin[lane];
                y[lane] = x[lane] * sin[lane] + y[lane] * cos[lane];
                x[lane] = turned;
            }
            let air = if breath.is_silent() {
                0.0
            } else {
                self.breath.sample() * breath.at(index)
            };
            *sample = (y.iter().sum::<f32>() + air) * loudness.at(index);
        }
        for lane in 0..MAX_PARTIALS {
            let is_spent = x[lane].abs() + y[lane].abs() < INAUDIBLE;
            (self.x[lane], self.y[lane]) = if is_spent {
                (0.0, 0.0)
            } else {
                (x[lane], y[lane])
            };
        }
        block
    }

    /// What takes each partial on by one sample.
    fn rotations(&self) -> ([f32; MAX_PARTIALS], [f32; MAX_PARTIALS]) {
        let Instrument {
            vibrato: [rate, depth],
            bend,
            ..
        } = *self.instrument;
        let vibrato =
            depth * smoothstep(0.1, VIBRATO_SECONDS, self.age) * (self.age * rate * TAU).sin();
        let hertz = self.hertz * (1.0 + vibrato + bend * (-self.age / BEND_SECONDS).exp());
        let (mut cos, mut sin) = ([0.0; MAX_PARTIALS], [0.0; MAX_PARTIALS]);
        for (lane, &[ratio, _]) in self
            .instrument
            .partials
            .iter()
            .enumerate()
            .take(MAX_PARTIALS)
        {
            let kept = (-self.instrument.decay_per_second(ratio) / SAMPLE_RATE as f32).exp();
            let (up, along) = (hertz * ratio * TAU / SAMPLE_RATE as f32).sin_cos();
            (cos[lane], sin[lane]) = (along * kept, up * kept);
        }
        (cos, sin)
    }

    fn envelope(&self, age: f32) -> f32 {
        let Instrument {
            attack,
            release,
            level,
            ..
        } = *self.instrument;
        let fade = smoothstep(self.held_seconds + release, self.held_seconds, age);
        smoothstep(0.0, attack, age) * fade * level * self.level
    }

    fn breath_at(&self, age: f32) -> f32 {
        self.instrument.breath * (-self.instrument.decay_per_second(1.0) * age).exp()
    }
}
