//! What the game wants heard, for a shell to carry to the mixer and to a sound device.

use std::sync::{Arc, Mutex, mpsc::Receiver};

use glam::DVec3;
use korok_assets::sound::SoundEffect;
use serde::{Deserialize, Serialize};

use super::mixer::{EffectVoice, MixerCommand, MixerParams};

/// The receiving end of an [`Audio`](super::Audio) handle.
pub(crate) struct AudioOutput {
    pub requests: Receiver<AudioRequest>,
    pub params: Arc<Mutex<MixerParams>>,
    /// A warning that is left here is shown to the player.
    pub warning: Arc<Mutex<Option<&'static str>>>,
}

/// Something that the game wants played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum AudioRequest {
    /// An effect, with its position in the world unless it is non-positional.
    Effect(SoundEffect, Option<DVec3>),
    Fanfare,
}

impl AudioRequest {
    /// Synthesises whatever samples the request needs, so that the mixer has only to play them.
    pub(crate) fn into_command(self, variation_seed: u64) -> MixerCommand {
        match self {
            Self::Effect(effect, position) => {
                MixerCommand::PlayEffect(EffectVoice::new(effect, position, variation_seed))
            }
            Self::Fanfare => MixerCommand::PlayFanfare,
        }
    }
}
