//! The stream of samples that a device's real-time thread pulls from the mixer.
//!
//! Nothing here blocks, because a late sample is heard as a click.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    mpsc::Receiver,
};

use korok_assets::sound::{BLOCK_FRAMES, BLOCK_SECONDS, SILENCE, StereoBlock};
use korok_shared::lock;
use rodio::cpal::ErrorKind;

use crate::audio::{Mixer, MixerCommand, MixerParams};

/// An endless iterator over the mixer's output, with left and right samples interleaved.
pub(super) struct MixerStream {
    pub(super) health: Arc<StreamHealth>,
    mixer: Mixer,
    commands: Receiver<MixerCommand>,
    shared_params: Arc<Mutex<MixerParams>>,
    /// The latest copy of `shared_params`, which is used again whenever the game holds the lock.
    params: MixerParams,
    block: StereoBlock,
    /// The number of samples of `block` that have been returned.
    samples_read: usize,
}

impl MixerStream {
    pub(super) fn new(
        shared_params: Arc<Mutex<MixerParams>>,
        commands: Receiver<MixerCommand>,
    ) -> Self {
        let params = *lock(&shared_params);
        Self {
            health: Arc::default(),
            mixer: Mixer::new(&params),
            commands,
            shared_params,
            params,
            block: SILENCE,
            samples_read: 0,
        }
    }

    fn mix_next_block(&mut self) {
        if let Ok(params) = self.shared_params.try_lock() {
            self.params = *params;
        }
        for command in self.commands.try_iter() {
            self.mixer.apply(command);
        }
        self.block = self.mixer.next_block(&self.params);
        self.samples_read = 0;
        self.health.report_blocks(1);
    }
}

impl Iterator for MixerStream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.samples_read == 2 * BLOCK_FRAMES {
            self.mix_next_block();
        }
        let sample = self.block[self.samples_read / 2][self.samples_read % 2];
        self.samples_read += 1;
        Some(sample)
    }
}

/// Counters that the device's thread writes, and the supervisor reads at each check.
#[derive(Default)]
pub(super) struct StreamHealth {
    blocks: AtomicU32,
    errors: AtomicU32,
    is_invalidated: AtomicBool,
}

impl StreamHealth {
    pub(super) fn report_blocks(&self, count: u32) {
        self.blocks.fetch_add(count, Relaxed);
    }

    pub(super) fn report_error(&self, kind: ErrorKind) {
        // Windows reports a change of default output only once, and the old device plays on.
        if matches!(
            kind,
            ErrorKind::StreamInvalidated | ErrorKind::DeviceNotAvailable
        ) {
            self.is_invalidated.store(true, Relaxed);
        }
        self.errors.fetch_add(1, Relaxed);
    }

    /// Returns whether the stream must be opened again, even if it is still consuming samples.
    pub(super) fn is_invalidated(&self) -> bool {
        self.is_invalidated.load(Relaxed)
    }

    /// Returns how much sound the device has consumed since the previous call.
    pub(super) fn take_seconds_consumed(&self) -> f32 {
        self.blocks.swap(0, Relaxed) as f32 * BLOCK_SECONDS
    }

    /// Returns how many errors the device has reported since the previous call.
    pub(super) fn take_error_count(&self) -> u32 {
        self.errors.swap(0, Relaxed)
    }
}
