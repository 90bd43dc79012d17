//! Audio: what is to be heard, and how it is mixed. The shell owns the device that plays it.
//!
//! ```text
//! session -> RaceSounds ----+-> Audio -+-> AudioOutput -> Mixer (on another thread)
//! camera --> AmbientSounds -+          |
//!                                      +-> captions
//! ```
//!
//! Nothing here ever makes the game wait. With no device, effects are not synthesised and nothing
//! is mixed, but everything before that still runs, so captions still appear.

mod ambient;
mod captions;
mod landmarks;
mod mixer;
mod output;
mod race;
mod worst_case;

use std::sync::{
    Arc, Mutex,
    mpsc::{SyncSender, sync_channel},
};

use glam::DVec3;
use korok_assets::sound::SoundEffect;
use korok_shared::lock;

pub(crate) use ambient::AmbientSounds;
pub(crate) use captions::Caption;
use captions::CaptionList;
pub(crate) use mixer::{MAX_VOICES, Mixer, MixerCommand, MixerParams, Volumes};
pub(crate) use output::{AudioOutput, AudioRequest};
pub(crate) use race::{RaceSounds, sensor_pulse_seconds};
pub use worst_case::WorstCaseMix;

/// Requests beyond this many are dropped, because so many sounds at once would only be noise.
const MAX_QUEUED_REQUESTS: usize = 32;

/// The handle through which the game plays sounds. The output closes with the last clone.
#[derive(Clone)]
pub(crate) struct Audio {
    requests: SyncSender<AudioRequest>,
    params: Arc<Mutex<MixerParams>>,
    captions: Arc<Mutex<CaptionList>>,
    warning: Arc<Mutex<Option<&'static str>>>,
}

impl Audio {
    /// Makes a handle and its output. Nothing is heard until a shell plays that output.
    pub(crate) fn new() -> (Self, AudioOutput) {
        let (sender, receiver) = sync_channel(MAX_QUEUED_REQUESTS);
        let audio = Self {
            requests: sender,
            params: Arc::default(),
            captions: Arc::default(),
            warning: Arc::default(),
        };
        let output = AudioOutput {
            requests: receiver,
            params: audio.params.clone(),
            warning: audio.warning.clone(),
        };
        (audio, output)
    }

    /// Makes a handle whose requests go to a test, instead of to a device.
    #[cfg(test)]
    fn with_receiver() -> (Self, std::sync::mpsc::Receiver<AudioRequest>) {
        let (audio, output) = Self::new();
        (audio, output.requests)
    }

    /// Plays a non-positional sound: one of the local player's, or of the interface.
    pub(crate) fn play(&self, effect: SoundEffect) {
        self.request_effect(effect, None);
    }

    /// Plays a sound from a position in the world, if the listener is within its range.
    fn play_at(&self, effect: SoundEffect, position: DVec3) {
        let listener_position = lock(&self.params).listener.position;
        if position.distance(listener_position) < effect.range_metres() {
            self.request_effect(effect, Some(position));
        }
    }

    fn play_fanfare(&self) {
        self.requests.try_send(AudioRequest::Fanfare).ok();
    }

    pub(crate) fn set_volumes(&self, volumes: Volumes) {
        lock(&self.params).volumes = volumes;
    }

    /// Returns the captions of the clues that were heard lately, and ages them by `delta_seconds`.
    pub(crate) fn captions(&self, delta_seconds: f64) -> Vec<Caption> {
        let mut captions = lock(&self.captions);
        let shown = captions.shown().to_vec();
        captions.age(delta_seconds);
        shown
    }

    /// Returns a warning for the player about the sound device. Each is returned only once.
    pub(crate) fn take_warning(&self) -> Option<&'static str> {
        lock(&self.warning).take()
    }

    fn request_effect(&self, effect: SoundEffect, position: Option<DVec3>) {
        lock(&self.captions).add(effect, position);
        let request = AudioRequest::Effect(effect, position);
        self.requests.try_send(request).ok();
    }
}
