//! The sounds that are particular to each kind of hiding place.
//!
//! An effect's caption and range are part of its patch, in `assets/data/sounds.toml`.

use korok_assets::sound::SoundEffect;
use korok_shared::protocol::HidingKind;

/// Returns the effects that play each time a cue of this kind begins to shake.
pub(super) fn shake_sounds(kind: HidingKind) -> &'static [SoundEffect] {
    match kind {
        HidingKind::Bush => &[SoundEffect::Rattle, SoundEffect::Bush],
        HidingKind::Rock | HidingKind::Wanderer => &[SoundEffect::Rattle],
        HidingKind::Water => &[SoundEffect::Bubbles],
        HidingKind::Trail => &[SoundEffect::Twinkle],
        HidingKind::Summit => &[SoundEffect::Pinwheel],
    }
}

/// Returns the effect, if any, that plays when a cue of this kind has advanced to `progress`.
pub(super) fn progress_sound(kind: HidingKind, progress: u8) -> Option<SoundEffect> {
    match kind {
        HidingKind::Trail => Some(SoundEffect::Sprout(progress)),
        HidingKind::Bush
        | HidingKind::Rock
        | HidingKind::Wanderer
        | HidingKind::Water
        | HidingKind::Summit => None,
    }
}
