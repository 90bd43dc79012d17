//! Adaptive music: fades the theme's layers to suit the game, and ducks it under the fanfare.

use std::f32::consts::FRAC_PI_2;

use korok_assets::sound::{
    BLOCK_SECONDS, Fader, MusicLayer, MusicTrack, Ramp, SILENCE, Sequencer, StereoBlock,
};

use korok_shared::rules::ModeKind;

use super::params::MixerParams;

/// The time constant of the crossfade between the day and night layers.
const DAY_NIGHT_FADE_SECONDS: f32 = 2.5;
/// The time constant with which the chase layer fades in and out.
const CHASE_FADE_SECONDS: f32 = 0.9;
/// The time constant with which the theme fades out for the fanfare.
const DUCK_ATTACK_SECONDS: f32 = 0.15;
/// The time constant with which the theme returns after the fanfare.
const DUCK_RELEASE_SECONDS: f32 = 2.5;

/// One theme gives way to another once it has faded to this.
const INAUDIBLE_GAIN: f32 = 0.002;

pub(super) struct MusicPlayer {
    theme: Sequencer,
    mode: ModeKind,
    fanfare: Option<Sequencer>,
    /// How much longer the theme stays silent for the fanfare.
    ducked_seconds_left: f32,
    theme_gain: Fader,
    night: Fader,
    chase: Fader,
}

impl MusicPlayer {
    pub(super) fn new(params: &MixerParams) -> Self {
        Self {
            theme: Sequencer::theme_of(params.mode),
            mode: params.mode,
            fanfare: None,
            ducked_seconds_left: 0.0,
            theme_gain: Fader(1.0),
            night: Fader(params.night),
            chase: Fader(0.0),
        }
    }

    /// Starts the fanfare, unless it is already playing.
    pub(super) fn start_fanfare(&mut self) {
        if self.fanfare.is_none() {
            let fanfare = Sequencer::new(MusicTrack::Fanfare);
            self.ducked_seconds_left = fanfare.duration_seconds();
            self.fanfare = Some(fanfare);
        }
    }

    pub(super) fn next_block(&mut self, params: &MixerParams) -> StereoBlock {
        let mut bus = SILENCE;
        self.mix_theme(params, &mut bus);
        if let Some(fanfare) = &mut self.fanfare {
            fanfare.mix_into(&mut bus, |_| Ramp(1.0, 1.0));
            if fanfare.is_finished() {
                self.fanfare = None;
            }
        }
        bus
    }

    fn mix_theme(&mut self, params: &MixerParams, bus: &mut StereoBlock) {
        self.ducked_seconds_left = (self.ducked_seconds_left - BLOCK_SECONDS).max(0.0);
        if params.mode != self.mode && self.theme_gain.0 < INAUDIBLE_GAIN {
            self.mode = params.mode;
            self.theme = Sequencer::theme_of(params.mode);
        }
        let theme_gain = if self.ducked_seconds_left > 0.0 || params.mode != self.mode {
            self.theme_gain.ease_towards(0.0, DUCK_ATTACK_SECONDS)
        } else {
            self.theme_gain.ease_towards(1.0, DUCK_RELEASE_SECONDS)
        };
        let night = self
            .night
            .ease_towards(params.night, DAY_NIGHT_FADE_SECONDS);
        let chase = self
            .chase
            .ease_towards(params.is_match_point.into(), CHASE_FADE_SECONDS);

        let layer_gain = |fade: Ramp, curve: fn(f32) -> f32| {
            Ramp(
                curve(fade.start()) * theme_gain.start(),
                curve(fade.end()) * theme_gain.end(),
            )
        };
        // Quarter sine waves make an equal-power crossfade from day to night.
        let day_gain = layer_gain(night, |night| ((1.0 - night) * FRAC_PI_2).sin());
        let night_gain = layer_gain(night, |night| (night * FRAC_PI_2).sin());
        let chase_gain = layer_gain(chase, |chase| chase);
        self.theme.mix_into(bus, |layer| match layer {
            MusicLayer::Day => day_gain,
            MusicLayer::Night => night_gain,
            MusicLayer::Chase | MusicLayer::Fanfare => chase_gain,
        });
    }
}
