//! The sound effects that the game can play. Each names a patch in `data/sounds.toml`.

use korok_shared::{
    math::Rng,
    protocol::{KorokId, PlayerId, SensorLevel, party::PuzzleKind},
};
use serde::{Deserialize, Serialize};

use super::{
    one_shot,
    patch::{PATCHES, SynthPatch},
};

/// The flowers of a trail climb this pentatonic scale.
const TRAIL_SCALE_SEMITONES: [u8; 8] = [0, 2, 4, 7, 9, 12, 14, 16];
/// The sensor's pulse rises by a fifth for each level.
const SEMITONES_PER_SENSOR_LEVEL: u8 = 7;

/// A one-shot sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SoundEffect {
    /// A korok is caught, and cries out at a pitch of its own.
    Catch(KorokId),
    /// A korok giggles, at a pitch of its own.
    Giggle(KorokId),
    /// A korok rattles as it moves.
    Rattle,
    /// Bubbles rise from a korok under water.
    Bubbles,
    /// The pinwheel on a summit whirs.
    Pinwheel,
    /// The flower of a trail chimes.
    Twinkle,
    /// The next flower of a trail comes up. The number is the progress along it, out of 255.
    Sprout(u8),
    /// The korok sensor pulses.
    Pulse(SensorLevel),
    /// The wind brings a hint.
    Hint,
    /// A player shouts, at a pitch of their own.
    Shout(PlayerId),
    /// A foot comes down.
    Step(Surface),
    /// A hunter jumps.
    Jump,
    /// A hunter lands hard.
    Landing,
    /// A hunter enters deep water.
    Splash,
    /// A hunter swims one stroke.
    Stroke,
    /// A glider opens.
    Glider,
    /// A bush rustles.
    Bush,
    /// A rock scrapes as it is lifted.
    RockLift,
    /// A rock is dropped.
    RockDrop,
    /// A warbler sings, by day.
    Warbler,
    /// A finch sings, by day.
    Finch,
    /// A thrush sings, by day.
    Thrush,
    /// A cricket chirps, by night.
    Cricket,
    /// An owl hoots, by night.
    Owl,
    /// The countdown reaches its next number.
    Count,
    /// The hunt begins.
    Go,
    /// A button is pressed, or a player says whether they are ready.
    Click,
    /// A player joins, chats or places a marker.
    Notice,
    /// A foot comes down in snow.
    SnowStep,
    /// A foot comes down on a plank or a bough.
    WoodStep,
    /// A flock takes off.
    Wings,
    /// A windmill's shaft creaks, as a sail goes by.
    Mill,
    /// A hunter sweeps their leaf.
    Gust,
    /// A gust hits a hunter.
    Shove,
    /// A hunter jumps over a gust.
    Dodge,
    /// A korok is knocked loose.
    KnockedLoose,
    /// A hunter bounces on a mushroom.
    Bounce,
    /// The wind rushes past a hunter who is faster than a run.
    Rush,
    /// A wisp lights over a landmark.
    WispLit,
    /// The golden korok appears.
    GoldenLit,
    /// A puzzle goes back to its start.
    PuzzleFailed,
    /// A hider vanishes.
    Vanish,
    /// A round ends with no winner.
    RoundLost,
    /// A puzzle gives itself away.
    #[doc(hidden)]
    PuzzleCall(PuzzleKind),
    /// A puzzle is solved.
    #[doc(hidden)]
    PuzzleSolved(PuzzleKind),
}

/// The ground that a footstep falls on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Surface {
    /// Open land.
    Grass,
    /// The floor of a grove.
    Leaves,
    /// A beach.
    Sand,
    /// A rock or a cliff.
    Stone,
    /// Water that is shallow enough to wade in.
    Water,
}

impl SoundEffect {
    /// Renders the effect, in mono.
    ///
    /// Each `variation_seed` sounds a little different, so that repeats do not sound mechanical.
    /// Cries, giggles and shouts ignore it, so that each korok and player always sounds the same.
    pub fn synthesise(self, variation_seed: u64) -> Vec<f32> {
        let seed = match self {
            Self::Catch(KorokId(id)) | Self::Giggle(KorokId(id)) | Self::Shout(PlayerId(id)) => {
                id.into()
            }
            _ => variation_seed,
        };
        let pitch_ratio = (f32::from(self.transposition_semitones()) / 12.0).exp2();
        one_shot::render(self.patch(), Rng::new(&[seed]), pitch_ratio)
    }

    /// Returns the greatest distance at which the effect can be heard.
    pub fn range_metres(self) -> f64 {
        self.patch().range_metres
    }

    /// Returns the text to show to someone who cannot hear the effect, if the effect is a clue.
    pub fn caption(self) -> Option<&'static str> {
        match self {
            Self::Pulse(SensorLevel::Cold) => None,
            Self::Pulse(SensorLevel::Warm) => Some("The sensor pulses"),
            Self::Pulse(SensorLevel::Hot) => Some("The sensor races"),
            _ => self.patch().caption.as_deref(),
        }
    }

    /// Returns one effect for each patch, for tests and benchmarks.
    #[doc(hidden)]
    pub fn all() -> impl Iterator<Item = Self> {
        [
            Self::Catch(KorokId(1)),
            Self::Giggle(KorokId(1)),
            Self::Rattle,
            Self::Bubbles,
            Self::Pinwheel,
            Self::Twinkle,
            Self::Sprout(0),
            Self::Pulse(SensorLevel::Hot),
            Self::Hint,
            Self::Count,
            Self::Go,
            Self::Click,
            Self::Notice,
            Self::Shout(PlayerId(1)),
            Self::Jump,
            Self::Landing,
            Self::Splash,
            Self::Stroke,
            Self::Glider,
            Self::Bush,
            Self::RockLift,
            Self::RockDrop,
            Self::Warbler,
            Self::Finch,
            Self::Thrush,
            Self::Cricket,
            Self::Owl,
            Self::SnowStep,
            Self::WoodStep,
            Self::Wings,
            Self::Mill,
            Self::Gust,
            Self::Shove,
            Self::Dodge,
            Self::KnockedLoose,
            Self::Bounce,
            Self::Rush,
            Self::WispLit,
            Self::GoldenLit,
            Self::PuzzleFailed,
            Self::Vanish,
            Self::RoundLost,
            Self::Step(Surface::Grass),
            Self::Step(Surface::Leaves),
            Self::Step(Surface::Sand),
            Self::Step(Surface::Stone),
            Self::Step(Surface::Water),
        ]
        .into_iter()
        .chain(PuzzleKind::ALL.map(Self::PuzzleCall))
        .chain(PuzzleKind::ALL.map(Self::PuzzleSolved))
    }

    fn transposition_semitones(self) -> u8 {
        match self {
            Self::Pulse(level) => SEMITONES_PER_SENSOR_LEVEL * level as u8,
            Self::Sprout(progress) => {
                let degree = usize::from(progress) * TRAIL_SCALE_SEMITONES.len() / 256;
                TRAIL_SCALE_SEMITONES[degree]
            }
            _ => 0,
        }
    }

    fn patch(self) -> &'static SynthPatch {
        let name = match self {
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
            Self::SnowStep => "step_snow",
            Self::WoodStep => "step_wood",
            Self::Wings => "wings",
            Self::Mill => "mill",
            Self::Gust => "gust",
            Self::Shove => "shove",
            Self::Dodge => "dodge",
            Self::KnockedLoose => "knocked_loose",
            Self::Bounce => "bounce",
            Self::Rush => "rush",
            Self::WispLit => "wisp_lit",
            Self::GoldenLit => "golden_lit",
            Self::PuzzleFailed => "puzzle_failed",
            Self::Vanish => "vanish",
            Self::RoundLost => "round_lost",
            Self::PuzzleCall(kind) => &format!("{}_call", kind.as_str()),
            Self::PuzzleSolved(kind) => &format!("{}_solved", kind.as_str()),
        };
        &PATCHES[name]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_effect_is_audible_and_neither_clips_nor_clicks_at_its_ends() {
        assert_eq!(SoundEffect::all().count(), PATCHES.len());
        for effect in SoundEffect::all() {
            for seed in [1, 2] {
                let samples = effect.synthesise(seed);
                let peak = samples.iter().copied().map(f32::abs).fold(0.0, f32::max);
                assert!((0.04..0.95).contains(&peak), "{effect:?} peaks at {peak}");
                assert!(samples[0].abs() < 2e-3, "{effect:?}");
                assert!(samples[samples.len() - 1].abs() < 2e-3, "{effect:?}");
            }
        }
    }

    #[test]
    fn each_korok_always_sounds_the_same_while_footsteps_vary() {
        let catch = |korok, seed| SoundEffect::Catch(KorokId(korok)).synthesise(seed);
        assert!(catch(1, 1) == catch(1, 2));
        assert!(catch(1, 1) != catch(2, 1));

        let footstep = SoundEffect::Step(Surface::Grass);
        assert!(footstep.synthesise(1) != footstep.synthesise(2));
    }
}
