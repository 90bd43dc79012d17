//! The audio worker thread, which synthesises effects and keeps a sound device open.
//!
//! Both jobs are too slow for the device's real-time thread, and must not hold up the game.

use std::sync::{
    Arc, Mutex,
    mpsc::{Receiver, RecvTimeoutError},
};

use glam::DVec3;
use korok_assets::sound::SoundEffect;
use korok_shared::lock;

use super::{
    device::{CHECK_INTERVAL, DeviceSupervisor, open_default_device},
    mixer::{EffectVoice, MixerCommand, MixerParams},
};
use crate::platform::{self, Instant};

const NO_DEVICE_WARNING: &str = "No sound device is working; sound returns when one is";

/// The receiving end of an [`Audio`](super::Audio) handle.
pub(crate) struct AudioWorker {
    pub(super) requests: Receiver<AudioRequest>,
    pub(super) params: Arc<Mutex<MixerParams>>,
    pub(super) warning: Arc<Mutex<Option<&'static str>>>,
}

/// Something that the game wants played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AudioRequest {
    /// An effect, with its position in the world unless it is non-positional.
    Effect(SoundEffect, Option<DVec3>),
    Fanfare,
}

impl AudioWorker {
    /// Starts the worker's thread, which opens the device.
    pub(crate) fn start(self) {
        platform::spawn("audio", move || self.run());
    }

    fn run(self) {
        let mut supervisor = DeviceSupervisor::new(self.params, open_default_device);
        let mut next_check = Instant::now();
        for variation_seed in 0.. {
            if Instant::now() >= next_check {
                let should_warn = supervisor.check();
                if should_warn {
                    tracing::warn!("{NO_DEVICE_WARNING}");
                    *lock(&self.warning) = Some(NO_DEVICE_WARNING);
                }
                next_check = Instant::now() + CHECK_INTERVAL;
            }
            let timeout = next_check.saturating_duration_since(Instant::now());
            match self.requests.recv_timeout(timeout) {
                Ok(request) => supervisor.send_with(|| request.into_command(variation_seed)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

impl AudioRequest {
    /// Synthesises whatever samples the request needs, so that the mixer has only to play them.
    fn into_command(self, variation_seed: u64) -> MixerCommand {
        match self {
            Self::Effect(effect, position) => {
                MixerCommand::PlayEffect(EffectVoice::new(effect, position, variation_seed))
            }
            Self::Fanfare => MixerCommand::PlayFanfare,
        }
    }
}
