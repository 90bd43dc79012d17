//! The released names of sounds and their synthesisers.

use glam::Vec2;
use korok_shared::protocol::{KorokId, PlayerId, SensorLevel};

pub use crate::sound::{
    AmbienceParams as Elements, AmbienceSynth as Weather, BLOCK_FRAMES as BLOCK,
    MusicLayer as Layer, MusicTrack as Piece, Sequencer as Band, StateVariableFilter as Filter,
    StereoBlock as Block,
};
use crate::sound::{
    AmbienceParams, AmbienceSynth, Fader, MusicLayer, Ramp, Reverb, Sequencer, SoundEffect,
    StateVariableFilter, StereoBlock, Surface, amplitude_at, pan_gains,
};

/// The former name of [`pan_gains`].
#[deprecated(since = "0.2.0", note = "use `pan_gains`")]
pub fn panned(pan: f32) -> Vec2 {
    pan_gains(pan)
}

/// The former name of [`amplitude_at`].
#[doc(hidden)]
#[deprecated(since = "0.2.0", note = "use `amplitude_at`")]
pub fn strength_of(hertz: f32, samples: &[f32]) -> f32 {
    amplitude_at(hertz, samples)
}

impl AmbienceSynth {
    /// The former name of [`Self::mix_into`].
    #[deprecated(since = "0.2.0", note = "use `mix_into`")]
    pub fn play(&mut self, elements: AmbienceParams, out: &mut StereoBlock) {
        self.mix_into(elements, out);
    }
}

impl Fader {
    /// The former name of [`Self::ease_towards`].
    #[deprecated(since = "0.2.0", note = "use `ease_towards`")]
    pub fn towards(&mut self, wanted: f32, seconds: f32) -> Ramp {
        self.ease_towards(wanted, seconds)
    }
}

impl Reverb {
    /// The former name of [`Self::process`].
    #[deprecated(since = "0.2.0", note = "use `process`")]
    pub fn echo(&mut self, sent: &StereoBlock, out: &mut StereoBlock) {
        self.process(sent, out);
    }
}

impl Sequencer {
    /// The former name of [`Self::duration_seconds`].
    #[deprecated(since = "0.2.0", note = "use `duration_seconds`")]
    pub fn seconds(&self) -> f32 {
        self.duration_seconds()
    }

    /// The former name of [`Self::is_finished`].
    #[deprecated(since = "0.2.0", note = "use `is_finished`")]
    pub fn is_over(&self) -> bool {
        self.is_finished()
    }

    /// The former name of [`Self::mix_into`].
    #[deprecated(since = "0.2.0", note = "use `mix_into`")]
    pub fn play(&mut self, out: &mut StereoBlock, level_of: impl Fn(MusicLayer) -> Ramp) {
        self.mix_into(out, level_of);
    }
}

/// Declares [`Sound`], and the conversions between it and the effects of the same names.
macro_rules! released_sounds {
    ($($name:ident $(($value:ident: $kind:ty))?),+) => {
        /// The effects of the release. New code uses [`SoundEffect`], which can grow.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, reason = "`SoundEffect` describes each")]
        pub enum Sound {
            $($name $(($kind))?),+
        }

        impl Sound {
            fn effect(self) -> SoundEffect {
                match self {
                    $(Self::$name $(($value))? => SoundEffect::$name $(($value))?),+
                }
            }

            fn from_effect(effect: SoundEffect) -> Option<Self> {
                match effect {
                    $(SoundEffect::$name $(($value))? => Some(Self::$name $(($value))?),)+
                    _ => None,
                }
            }
        }
    };
}

released_sounds! {
    Catch(korok: KorokId), Giggle(korok: KorokId), Rattle, Bubbles, Pinwheel, Twinkle,
    Sprout(progress: u8), Pulse(level: SensorLevel), Hint, Shout(player: PlayerId),
    Step(surface: Surface), Jump, Landing, Splash, Stroke, Glider, Bush, RockLift, RockDrop,
    Warbler, Finch, Thrush, Cricket, Owl, Count, Go, Click, Notice
}

impl Sound {
    /// Returns one of each effect of the release.
    #[doc(hidden)]
    pub fn all() -> impl Iterator<Item = Self> {
        SoundEffect::all().filter_map(Self::from_effect)
    }

    /// The former name of [`SoundEffect::synthesise`].
    #[deprecated(since = "0.2.0", note = "use `SoundEffect::synthesise`")]
    pub fn samples(self, take: u64) -> Vec<f32> {
        self.effect().synthesise(take)
    }

    /// The former name of [`SoundEffect::range_metres`].
    #[deprecated(since = "0.2.0", note = "use `SoundEffect::range_metres`")]
    pub fn metres(self) -> f64 {
        self.effect().range_metres()
    }

    /// The same as [`SoundEffect::caption`].
    pub fn caption(self) -> Option<&'static str> {
        self.effect().caption()
    }
}

impl StateVariableFilter {
    /// The former name of [`Self::low_pass`].
    #[deprecated(since = "0.2.0", note = "use `low_pass`")]
    pub fn low(&mut self, sample: f32) -> f32 {
        self.low_pass(sample)
    }

    /// The former name of [`Self::band_pass`].
    #[deprecated(since = "0.2.0", note = "use `band_pass`")]
    pub fn band(&mut self, sample: f32) -> f32 {
        self.band_pass(sample)
    }
}
