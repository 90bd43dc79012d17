//! The effects that the game can ask for.

use std::{collections::BTreeMap, sync::LazyLock};

use korok_shared::{
    math::Rng,
    protocol::{KorokId, PlayerId, SensorLevel},
};

use super::recipe::Recipe;

/// The flowers of a trail climb this scale, in semitones.
const PENTATONIC: [u8; 8] = [0, 2, 4, 7, 9, 12, 14, 16];

static RECIPES: LazyLock<BTreeMap<String, Recipe>> =
    LazyLock::new(|| crate::parse(include_str!("../../data/sounds.toml")));

/// An effect. Each korok and each player has a voice of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(
    missing_docs,
    reason = "each is what its name says, and `sounds.toml` describes it"
)]
pub enum SoundEffect {
    Catch(KorokId),
    Giggle(KorokId),
    Rattle,
    Bubbles,
    Pinwheel,
    Twinkle,
    /// A flower comes up, this many 255ths along its trail.
    Sprout(u8),
    Pulse(SensorLevel),
    Hint,
    Shout(PlayerId),
    Step(Surface),
    Jump,
    Landing,
    Splash,
    Stroke,
    Glider,
    Bush,
    RockLift,
    RockDrop,
    Warbler,
    Finch,
    Thrush,
    Cricket,
    Owl,
    Count,
    Go,
    Click,
    Notice,
}

/// What a foot comes down on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Surface {
    Grass,
    Leaves,
    Sand,
    Stone,
    Water,
}

impl SoundEffect {
    /// In mono. Each `take` comes out a little differently, except in a voice.
    pub fn synthesise(self, take: u64) -> Vec<f32> {
        let whim = match self {
            Self::Catch(KorokId(id)) | Self::Giggle(KorokId(id)) | Self::Shout(PlayerId(id)) => {
                id.into()
            }
            _ => take,
        };
        let semitones = match self {
            Self::Pulse(warmth) => 7 * warmth as u8,
            Self::Sprout(progress) => PENTATONIC[usize::from(progress) * PENTATONIC.len() / 256],
            _ => 0,
        };
        self.recipe()
            .cook(Rng::new(&[whim]), (f32::from(semitones) / 12.0).exp2())
    }

    /// How far it carries.
    pub fn range_metres(self) -> f64 {
        self.recipe().metres
    }

    /// What to write for someone who cannot hear it, if it is a clue.
    pub fn caption(self) -> Option<&'static str> {
        match self {
            Self::Pulse(SensorLevel::Cold) => None,
            Self::Pulse(SensorLevel::Warm) => Some("The sensor pulses"),
            Self::Pulse(SensorLevel::Hot) => Some("The sensor races"),
            _ => self.recipe().caption.as_deref(),
        }
    }

    /// One of each, for tests and benchmarks.
    #[doc(hidden)]
    pub fn all() -> impl Iterator<Item = Self> {
        use SoundEffect::*;
        let surfaces = [
            Surface::Grass,
            Surface::Leaves,
            Surface::Sand,
            Surface::Stone,
            Surface::Water,
        ];
        let koroks = [
            Catch(KorokId(1)),
            Giggle(KorokId(1)),
            Rattle,
            Bubbles,
            Pinwheel,
            Twinkle,
        ];
        let guides = [
            Sprout(0),
            Pulse(SensorLevel::Hot),
            Hint,
            Count,
            Go,
            Click,
            Notice,
        ];
        let hunters = [Shout(PlayerId(1)), Jump, Landing, Splash, Stroke, Glider];
        let land = [
            Bush, RockLift, RockDrop, Warbler, Finch, Thrush, Cricket, Owl,
        ];
        koroks
            .into_iter()
            .chain(guides)
            .chain(hunters)
            .chain(land)
            .chain(surfaces.map(Step))
    }

    fn recipe(self) -> &'static Recipe {
        &RECIPES[match self {
            Self::Catch(_) => "catch",
            Self::Giggle(_) => "giggle",
            Self::Rattle => "rattle",
            Self::Bubbles => "bubbles",
            Self::Pinwheel => "pinwheel",
            Self::Twinkle => "twinkle",
            Self::Sprout(_) => "sprout",
            Self::Pulse(_) => "pulse",
            Self::Hint => "hint",
            Self::Shout(_) => "shout",
            Self::Step(Surface::Grass) => "step_grass",
            Self::Step(Surface::Leaves) => "step_leaves",
            Self::Step(Surface::Sand) => "step_sand",
            Self::Step(Surface::Stone) => "step_stone",
            Self::Step(Surface::Water) => "step_water",
            Self::Jump => "jump",
            Self::Landing => "landing",
            Self::Splash => "splash",
            Self::Stroke => "stroke",
            Self::Glider => "glider",
            Self::Bush => "bush",
            Self::RockLift => "rock_lift",
            Self::RockDrop => "rock_drop",
            Self::Warbler => "warbler",
            Self::Finch => "finch",
            Self::Thrush => "thrush",
            Self::Cricket => "cricket",
            Self::Owl => "owl",
            Self::Count => "count",
            Self::Go => "go",
            Self::Click => "click",
            Self::Notice => "notice",
        }]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_effect_is_audible_and_neither_clips_nor_clicks_at_its_ends() {
        assert_eq!(SoundEffect::all().count(), RECIPES.len());
        for (sound, take) in SoundEffect::all().flat_map(|sound| [(sound, 1), (sound, 2)]) {
            let samples = sound.synthesise(take);
            let peak = samples
                .iter()
                .fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.04..0.95).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(
                samples[0].abs() < 2e-3 && samples[samples.len() - 1].abs() < 2e-3,
                "{sound:?}"
            );
        }
    }

    #[test]
    fn a_korok_keeps_its_own_voice_while_footsteps_vary() {
        let catch = |korok, take| SoundEffect::Catch(KorokId(korok)).synthesise(take);
        assert!(catch(1, 1) == catch(1, 2) && catch(1, 1) != catch(2, 1));
        assert!(
            SoundEffect::Step(Surface::Grass).synthesise(1)
                != SoundEffect::Step(Surface::Grass).synthesise(2)
        );
    }
}
