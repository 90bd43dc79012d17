//! What differs between the systems' audio drivers.

/// Keeps the audio driver from printing to the terminal on this thread.
///
/// ALSA would otherwise print eight lines at every attempt to open a missing device.
pub(crate) fn silence_audio_driver_logs() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}
