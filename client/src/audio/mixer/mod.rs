//! The mixer, which turns music, ambience and effects into the next block of the game's sound.
//!
//! ```text
//! theme, fanfare ----> music bus ---+-> dry ----------+-> underwater low-pass -> limiter
//! ambience, voices --> effects bus -+-> reverb send --+
//! ```
//!
//! The mixer has no clock. The device pulls blocks from it, and so can a test.

pub(super) mod limiter;
mod music;
mod params;
#[cfg(test)]
mod tests;
mod voice;

use korok_assets::sound::{
    AmbienceSynth, Fader, Reverb, SILENCE, StateVariableFilter, StereoBlock,
};

use limiter::PeakLimiter;
use music::MusicPlayer;
pub(super) use params::AudioListener;
pub(crate) use params::{MixerParams, Volumes};
pub(super) use voice::EffectVoice;

/// The most effects that can play at once.
pub(crate) const MAX_VOICES: usize = 36;
/// Beyond this many voices only clues may start, so that footsteps never crowd a clue out.
const MAX_VOICES_FOR_NON_CLUES: usize = MAX_VOICES * 2 / 3;
/// The time constant with which a bus follows its volume setting.
const VOLUME_FADE_SECONDS: f32 = 0.05;
/// The fraction of the music bus that is sent to the reverb.
const MUSIC_REVERB_SEND: f32 = 0.3;
/// The fraction of the effects bus that is sent to the reverb.
const EFFECTS_REVERB_SEND: f32 = 0.09;
const IN_AIR_CUTOFF_HERTZ: f32 = 20_000.0;
const UNDERWATER_CUTOFF_HERTZ: f32 = 420.0;
/// The time constant with which the cutoff moves when the listener dives or surfaces.
const DIVE_FADE_SECONDS: f32 = 0.07;

/// Something for the mixer to start playing.
pub(crate) enum MixerCommand {
    PlayEffect(EffectVoice),
    PlayFanfare,
}

pub(crate) struct Mixer {
    music: MusicPlayer,
    ambience: AmbienceSynth,
    voices: Vec<EffectVoice>,
    music_gain: Fader,
    effects_gain: Fader,
    reverb: Reverb,
    /// How far the low-pass has closed, from 0 in air to 1 under water.
    submersion: Fader,
    underwater_filters: [StateVariableFilter; 2],
    limiter: PeakLimiter,
}

impl Mixer {
    pub(crate) fn new(params: &MixerParams) -> Self {
        Self {
            music: MusicPlayer::new(params),
            ambience: AmbienceSynth::default(),
            voices: Vec::with_capacity(MAX_VOICES),
            music_gain: Fader(0.0),
            effects_gain: Fader(0.0),
            reverb: Reverb::default(),
            submersion: Fader(0.0),
            underwater_filters: Default::default(),
            limiter: PeakLimiter::default(),
        }
    }

    pub(crate) fn apply(&mut self, command: MixerCommand) {
        match command {
            MixerCommand::PlayEffect(voice) => self.start_voice(voice),
            MixerCommand::PlayFanfare => self.music.start_fanfare(),
        }
    }

    pub(crate) fn next_block(&mut self, params: &MixerParams) -> StereoBlock {
        let music = self.music.next_block(params);
        let effects = self.next_effects_block(params);
        let mut out = self.mix_buses(&music, &effects, params.volumes);
        self.filter_underwater(params.ambience.is_underwater, &mut out);
        self.limiter.process(out)
    }

    /// Drops the new voice if there is no room, because stealing a playing voice would click.
    fn start_voice(&mut self, voice: EffectVoice) {
        let limit = if voice.is_clue {
            MAX_VOICES
        } else {
            MAX_VOICES_FOR_NON_CLUES
        };
        if self.voices.len() < limit {
            self.voices.push(voice);
        }
    }

    fn next_effects_block(&mut self, params: &MixerParams) -> StereoBlock {
        let mut bus = SILENCE;
        self.ambience.mix_into(params.ambience, &mut bus);
        self.ambience
            .mix_falling_water(params.falling_water, &mut bus);
        for voice in &mut self.voices {
            voice.mix_into(params.listener, &mut bus);
        }
        self.voices.retain(|voice| !voice.is_finished());
        bus
    }

    /// Sums the two buses at their volumes, and adds their reverb.
    fn mix_buses(
        &mut self,
        music: &StereoBlock,
        effects: &StereoBlock,
        volumes: Volumes,
    ) -> StereoBlock {
        let music_gain = self
            .music_gain
            .ease_towards(volumes.music_gain(), VOLUME_FADE_SECONDS);
        let effects_gain = self
            .effects_gain
            .ease_towards(volumes.effects_gain(), VOLUME_FADE_SECONDS);
        let sum = |music_level: f32, effects_level: f32| -> StereoBlock {
            std::array::from_fn(|frame| {
                music[frame] * (music_gain.at(frame) * music_level)
                    + effects[frame] * (effects_gain.at(frame) * effects_level)
            })
        };
        let mut out = sum(1.0, 1.0);
        let reverb_send = sum(MUSIC_REVERB_SEND, EFFECTS_REVERB_SEND);
        self.reverb.process(&reverb_send, &mut out);
        out
    }

    fn filter_underwater(&mut self, is_underwater: bool, block: &mut StereoBlock) {
        let submersion = self
            .submersion
            .ease_towards(is_underwater.into(), DIVE_FADE_SECONDS)
            .end();
        let cutoff = interpolate_hertz(IN_AIR_CUTOFF_HERTZ, UNDERWATER_CUTOFF_HERTZ, submersion);
        for (channel, filter) in self.underwater_filters.iter_mut().enumerate() {
            filter.tune(cutoff, StateVariableFilter::FLAT);
            for frame in &mut *block {
                frame[channel] = filter.low_pass(frame[channel]);
            }
        }
    }
}

/// Interpolates between two frequencies on a logarithmic scale, which is how pitch is heard.
fn interpolate_hertz(from: f32, to: f32, fraction: f32) -> f32 {
    from * (to / from).powf(fraction)
}
