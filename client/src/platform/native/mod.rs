//! The platform layer on Linux, Windows and macOS.

#[cfg(target_os = "macos")]
mod apple_events;
mod audio;
mod clipboard;
mod dial;
mod error_report;
mod lan;
mod output_files;
mod requests;
mod storage;
mod task;
mod time;
mod window;

pub(crate) use audio::silence_audio_driver_logs;
pub(crate) use clipboard::{copy_to_clipboard, request_paste};
pub use dial::Dialler;
pub(crate) use dial::VerifiedServer;
pub(crate) use error_report::{is_stderr_a_terminal, is_stderr_missing, show_error_dialog};
pub use lan::{LanBrowser, LanGame};
pub(crate) use output_files::{save_error_log, save_screenshot, write_file};
pub(crate) use requests::{listen_for_links, listen_for_stop};
pub(crate) use storage::{Storage, StorageLock};
pub(crate) use task::{Task, TileStreamer, spawn, spawn_async};
pub(crate) use time::{Instant, TimerInstant, interval, sleep, sleep_until, timeout};
pub(crate) use window::{PointerGrab, grab_pointer, release_pointer, with_desktop_id};
