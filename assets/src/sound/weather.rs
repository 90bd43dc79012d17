//! The sounds that never stop: wind, leaves, surf, and the rumble under water.

use glam::{FloatExt, Vec2};

use super::{Fader, StereoBlock, filter::Noise, pan_gains};

/// How long a level takes to follow the world. It hides how seldom a slow window reports.
const EASING_SECONDS: f32 = 0.35;

/// What the listener stands in. All but the pan run from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct AmbienceParams {
    /// The gust that is bending the grass here.
    pub gust: f32,
    /// Air rushing past someone who glides, falls or stands on a peak.
    pub rush: f32,
    /// How many trees there are for a gust to stir.
    pub leaves: f32,
    /// How near the shore is.
    pub surf: f32,
    /// How hard the present wave is breaking.
    pub wave: f32,
    /// Which side the shore is on, from -1 on the left to 1.
    pub surf_pan: f32,
    /// Whether the listener's head is under.
    pub is_underwater: bool,
}

/// Makes the sound of the [`AmbienceParams`].
pub struct AmbienceSynth {
    wind: Bed,
    whistle: Bed,
    leaves: Bed,
    swell: Bed,
    foam: Bed,
    deep: Bed,
}

/// A band of noise, different in each ear so that it surrounds the listener.
struct Bed {
    ears: [Noise; 2],
    width: f32,
    hertz: Fader,
    levels: [Fader; 2],
}

impl Default for AmbienceSynth {
    fn default() -> Self {
        let bed = |seed: u64, width| Bed {
            ears: [Noise::new(2 * seed), Noise::new(2 * seed + 1)],
            width,
            hertz: Fader(200.0),
            levels: Default::default(),
        };
        Self {
            wind: bed(0, 0.9),
            whistle: bed(1, 0.12),
            leaves: bed(2, 0.7),
            swell: bed(3, 1.2),
            foam: bed(4, 1.1),
            deep: bed(5, 0.8),
        }
    }
}

impl AmbienceSynth {
    /// Adds the next block to `out`.
    pub fn mix_into(&mut self, elements: AmbienceParams, out: &mut StereoBlock) {
        let AmbienceParams {
            gust,
            rush,
            leaves,
            surf,
            wave,
            surf_pan,
            is_underwater,
        } = elements;
        let air = Vec2::splat(f32::from(!is_underwater));
        let (blow, shore) = (gust.max(rush), pan_gains(0.75 * surf_pan) * surf);
        self.wind.play(
            230.0.lerp(520.0, blow),
            air * (0.05 + 0.11 * gust + 0.24 * rush),
            out,
        );
        self.whistle.play(
            620.0.lerp(1050.0, blow),
            air * (0.03 * gust + 0.09 * rush),
            out,
        );
        self.leaves
            .play(3400.0, air * (0.004 + 0.022 * leaves) * (0.15 + gust), out);
        self.swell
            .play(170.0.lerp(420.0, wave), shore * (0.16 + 0.3 * wave), out);
        self.foam.play(
            2800.0.lerp(1500.0, wave),
            shore * (0.012 + 0.075 * wave),
            out,
        );
        self.deep.play(110.0, (1.0 - air) * 0.5, out);
    }
}

impl Bed {
    fn play(&mut self, hertz: f32, levels: Vec2, out: &mut StereoBlock) {
        let hertz = self.hertz.ease_towards(hertz, EASING_SECONDS).1;
        for (ear, (noise, fader)) in self.ears.iter_mut().zip(&mut self.levels).enumerate() {
            let level = fader.ease_towards(levels[ear], EASING_SECONDS);
            if !level.is_silent() {
                noise.tune(hertz, self.width);
                for (index, out) in out.iter_mut().enumerate() {
                    out[ear] += noise.sample() * level.at(index);
                }
            }
        }
    }
}
