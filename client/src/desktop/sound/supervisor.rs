//! A watchdog that keeps a sound device open, whatever the device does.
//!
//! A device may be missing, vanish, stop asking for samples, ask for them without pause, or report
//! errors by the hundred. Each fault has the same remedy: the device is closed, and opened again
//! later with exponential backoff.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{SyncSender, sync_channel},
    },
    time::Duration,
};

use super::stream::{MixerStream, StreamHealth};
use crate::audio::{MAX_VOICES, MixerCommand, MixerParams};

/// How often [`DeviceSupervisor::check`] should be called.
pub(super) const CHECK_INTERVAL: Duration = Duration::from_millis(500);
/// A busy machine has an underrun now and then, but more errors than this are a fault.
const MAX_ERRORS_PER_CHECK: u32 = 25;
/// A device that consumes this much sound between two checks has no clock.
const MAX_SECONDS_CONSUMED_PER_CHECK: f32 = 8.0;
/// A device that has consumed nothing at this many checks in a row has stalled.
const CHECKS_UNTIL_STALLED: u32 = 4;
/// A device that has played at this many checks in a row has recovered.
const CHECKS_UNTIL_RECOVERED: u32 = 4;
const FIRST_BACKOFF_CHECKS: u32 = 2;
const MAX_BACKOFF_CHECKS: u32 = 10;

/// Opens a device, watches it, and opens it again when it fails.
pub(super) struct DeviceSupervisor<Device, Open> {
    /// Starts a device on a stream, and returns a handle that plays until it is dropped.
    open: Open,
    params: Arc<Mutex<MixerParams>>,
    device: Option<OpenDevice<Device>>,
    checks_until_retry: u32,
    /// How long to wait after the next failure.
    backoff_checks: u32,
    /// Whether the player has been warned since a device last worked.
    has_warned: bool,
}

impl<Device, Open: FnMut(MixerStream) -> Option<Device>> DeviceSupervisor<Device, Open> {
    pub(super) fn new(params: Arc<Mutex<MixerParams>>, open: Open) -> Self {
        Self {
            open,
            params,
            device: None,
            checks_until_retry: 0,
            backoff_checks: FIRST_BACKOFF_CHECKS,
            has_warned: false,
        }
    }

    /// Sends a command to the mixer. With no device to hear it on, the command is never made.
    pub(super) fn send_with(&self, make_command: impl FnOnce() -> MixerCommand) {
        if let Some(device) = &self.device {
            device.commands.try_send(make_command()).ok();
        }
    }

    /// Checks the device, and opens or closes it as needed. Returns whether to warn the player.
    pub(super) fn check(&mut self) -> bool {
        let is_healthy = match &mut self.device {
            Some(device) if device.health.is_invalidated() => self.reopen(),
            Some(device) => device.check_health(),
            None if self.checks_until_retry > 0 => {
                self.checks_until_retry -= 1;
                return false;
            }
            None => self.reopen(),
        };
        if is_healthy {
            self.note_recovery();
            return false;
        }
        self.close_and_back_off();
        let should_warn = !self.has_warned;
        self.has_warned = true;
        should_warn
    }

    /// Closes any open device, then opens one with a new mixer. Returns whether that succeeded.
    fn reopen(&mut self) -> bool {
        self.device = None;
        let (sender, receiver) = sync_channel(MAX_VOICES);
        let stream = MixerStream::new(self.params.clone(), receiver);
        let health = stream.health.clone();
        let Some(handle) = (self.open)(stream) else {
            return false;
        };
        self.device = Some(OpenDevice {
            _handle: handle,
            commands: sender,
            health,
            playing_checks: 0,
            idle_checks: 0,
        });
        true
    }

    fn close_and_back_off(&mut self) {
        self.device = None;
        self.checks_until_retry = self.backoff_checks;
        self.backoff_checks = (2 * self.backoff_checks).min(MAX_BACKOFF_CHECKS);
    }

    /// Forgets past failures once the device has played for long enough.
    fn note_recovery(&mut self) {
        if let Some(device) = &self.device
            && device.playing_checks == CHECKS_UNTIL_RECOVERED
        {
            if self.has_warned {
                tracing::info!("the sound is back");
            }
            self.has_warned = false;
            self.backoff_checks = FIRST_BACKOFF_CHECKS;
        }
    }
}

struct OpenDevice<Device> {
    _handle: Device,
    commands: SyncSender<MixerCommand>,
    health: Arc<StreamHealth>,
    /// The number of checks in a row at which the device had consumed samples.
    playing_checks: u32,
    /// The number of checks in a row at which the device had consumed none.
    idle_checks: u32,
}

impl<Device> OpenDevice<Device> {
    /// Returns whether the device has behaved since the previous check.
    fn check_health(&mut self) -> bool {
        let seconds_consumed = self.health.take_seconds_consumed();
        if seconds_consumed > 0.0 {
            self.playing_checks = self.playing_checks.saturating_add(1);
            self.idle_checks = 0;
        } else {
            self.playing_checks = 0;
            self.idle_checks += 1;
        }
        self.health.take_error_count() <= MAX_ERRORS_PER_CHECK
            && seconds_consumed < MAX_SECONDS_CONSUMED_PER_CHECK
            && self.idle_checks < CHECKS_UNTIL_STALLED
    }
}
