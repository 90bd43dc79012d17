//! Music, weather and effects in; the next block of the game's sound out. It has no clock.

use std::f32::consts::FRAC_PI_2;

use korok_assets::sound::{
    AmbienceParams, AmbienceSynth, BLOCK_SECONDS, Fader, MusicLayer, MusicTrack, Ramp, Reverb,
    SILENCE, Sequencer, StateVariableFilter, StereoBlock,
};

use super::{
    limiter::Limiter,
    voice::{Listener, Voice},
};

/// Effects at once. The last third of the room is kept for clues.
pub(super) const MAX_VOICES: usize = 36;
/// How long the music takes to follow the hour, to take up the chase, and to make way.
const DUSK_SECONDS: f32 = 2.5;
const CHASE_SECONDS: f32 = 0.9;
const HUSH_SECONDS: f32 = 0.15;
const KNOB_SECONDS: f32 = 0.05;
/// How much of the music, and of the effects, goes to the reverb.
const REVERB_SENDS: (f32, f32) = (0.3, 0.09);
/// The corner of the low pass on everything, in air and under water, in hertz.
const CORNERS: (f32, f32) = (20_000.0, 420.0);
const DIVE_SECONDS: f32 = 0.07;

/// Each in percent.
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// All that holds from one moment to the next. It outlives any one device.
#[derive(Clone, Copy, Default)]
pub(super) struct Stage {
    pub listener: Listener,
    pub elements: AmbienceParams,
    /// From 0 by day to 1 at night.
    pub night: f32,
    /// Someone is one short of winning.
    pub is_chase: bool,
    pub volumes: Volumes,
}

pub(super) enum Order {
    Play(Voice),
    Fanfare,
}

pub(super) struct Mixer {
    theme: Sequencer,
    fanfare: Option<Sequencer>,
    /// How much longer the theme makes way for the fanfare.
    hushed_seconds: f32,
    weather: AmbienceSynth,
    voices: Vec<Voice>,
    faders: Faders,
    reverb: Reverb,
    water: [StateVariableFilter; 2],
    limiter: Limiter,
}

#[derive(Default)]
struct Faders {
    theme: Fader,
    night: Fader,
    chase: Fader,
    music: Fader,
    effects: Fader,
    depth: Fader,
}

impl Mixer {
    pub(super) fn new(stage: &Stage) -> Self {
        Self {
            theme: Sequencer::new(MusicTrack::Theme),
            fanfare: None,
            hushed_seconds: 0.0,
            weather: AmbienceSynth::default(),
            voices: Vec::with_capacity(MAX_VOICES),
            faders: Faders {
                theme: Fader(1.0),
                night: Fader(stage.night),
                ..Faders::default()
            },
            reverb: Reverb::default(),
            water: Default::default(),
            limiter: Limiter::default(),
        }
    }

    /// What there is no room for is left out: to cut off what is playing would click.
    pub(super) fn take(&mut self, order: Order) {
        match order {
            Order::Play(voice) => {
                if self.voices.len()
                    < if voice.is_clue {
                        MAX_VOICES
                    } else {
                        MAX_VOICES * 2 / 3
                    }
                {
                    self.voices.push(voice);
                }
            }
            Order::Fanfare if self.fanfare.is_none() => {
                self.hushed_seconds = self
                    .fanfare
                    .insert(Sequencer::new(MusicTrack::Fanfare))
                    .duration_seconds();
            }
            Order::Fanfare => {}
        }
    }

    pub(super) fn next_block(&mut self, stage: &Stage) -> StereoBlock {
        let (music, mut effects) = (self.music(stage), SILENCE);
        self.weather.mix_into(stage.elements, &mut effects);
        self.voices.retain_mut(|voice| {
            voice.play(stage.listener, &mut effects);
            !voice.is_over()
        });

        // Squared, so that half way sounds about half as loud.
        let gain =
            |percent: u8| (f32::from(percent) * f32::from(stage.volumes.master) / 1e4).powi(2);
        let music_gain = self
            .faders
            .music
            .ease_towards(gain(stage.volumes.music), KNOB_SECONDS);
        let effects_gain = self
            .faders
            .effects
            .ease_towards(gain(stage.volumes.effects), KNOB_SECONDS);
        let mixed = |(of_music, of_effects): (f32, f32)| -> StereoBlock {
            std::array::from_fn(|index| {
                music[index] * (music_gain.at(index) * of_music)
                    + effects[index] * (effects_gain.at(index) * of_effects)
            })
        };
        let mut out = mixed((1.0, 1.0));
        self.reverb.process(&mixed(REVERB_SENDS), &mut out);
        self.muffle(stage.elements.is_underwater, &mut out);
        self.limiter.pass(out)
    }

    fn music(&mut self, stage: &Stage) -> StereoBlock {
        self.hushed_seconds = (self.hushed_seconds - BLOCK_SECONDS).max(0.0);
        let theme = match self.hushed_seconds {
            0.0 => self.faders.theme.ease_towards(1.0, DUSK_SECONDS),
            _ => self.faders.theme.ease_towards(0.0, HUSH_SECONDS),
        };
        let night = self.faders.night.ease_towards(stage.night, DUSK_SECONDS);
        let chase = self
            .faders
            .chase
            .ease_towards(stage.is_chase.into(), CHASE_SECONDS);
        let under_theme = |ramp: Ramp, curve: fn(f32) -> f32| {
            Ramp(curve(ramp.0) * theme.0, curve(ramp.1) * theme.1)
        };
        // Quarter sines keep the power even while day gives way to night.
        let day = under_theme(night, |night| ((1.0 - night) * FRAC_PI_2).sin());
        let night = under_theme(night, |night| (night * FRAC_PI_2).sin());
        let chase = under_theme(chase, |chase| chase);

        let mut music = SILENCE;
        self.theme.mix_into(&mut music, |layer| match layer {
            MusicLayer::Day => day,
            MusicLayer::Night => night,
            MusicLayer::Chase | MusicLayer::Fanfare => chase,
        });
        self.fanfare.take_if(|fanfare| {
            fanfare.mix_into(&mut music, |_| Ramp(1.0, 1.0));
            fanfare.is_finished()
        });
        music
    }

    fn muffle(&mut self, is_underwater: bool, block: &mut StereoBlock) {
        let depth = self
            .faders
            .depth
            .ease_towards(is_underwater.into(), DIVE_SECONDS)
            .1;
        for (side, filter) in self.water.iter_mut().enumerate() {
            filter.tune(
                CORNERS.0 * (CORNERS.1 / CORNERS.0).powf(depth),
                StateVariableFilter::FLAT,
            );
            block
                .iter_mut()
                .for_each(|ears| ears[side] = filter.low_pass(ears[side]));
        }
    }
}
