//! The audio worker thread, which synthesises effects and keeps a sound device open.
//!
//! Both jobs are too slow for the device's real-time thread, and must not hold up the game.

mod stream;
mod supervisor;
mod system;
#[cfg(test)]
mod tests;

use std::sync::mpsc::RecvTimeoutError;

use korok_shared::lock;

use crate::{
    audio::AudioOutput,
    platform::{self, Instant},
};
use supervisor::{CHECK_INTERVAL, DeviceSupervisor};

const NO_DEVICE_WARNING: &str = "No sound device is working; sound returns when one is";

/// Starts the thread, which opens the device.
pub(super) fn start(output: AudioOutput) {
    platform::spawn("audio", move || run(output));
}

fn run(output: AudioOutput) {
    let mut supervisor = DeviceSupervisor::new(output.params, system::open_default_device);
    let mut next_check = Instant::now();
    for variation_seed in 0.. {
        if Instant::now() >= next_check {
            let should_warn = supervisor.check();
            if should_warn {
                tracing::warn!("{NO_DEVICE_WARNING}");
                *lock(&output.warning) = Some(NO_DEVICE_WARNING);
            }
            next_check = Instant::now() + CHECK_INTERVAL;
        }
        let timeout = next_check.saturating_duration_since(Instant::now());
        match output.requests.recv_timeout(timeout) {
            Ok(request) => supervisor.send_with(|| request.into_command(variation_seed)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
