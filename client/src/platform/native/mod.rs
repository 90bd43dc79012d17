//! The platform layer on Linux, Windows and macOS.

#[cfg(target_os = "macos")]
mod apple_events;
mod audio;
mod clipboard;
mod error_report;
mod output_files;
mod requests;
mod storage;
mod task;
mod time;
mod window;

pub(crate) use audio::silence_audio_driver_logs;
pub(crate) use clipboard::{copy_to_clipboard, request_paste};
pub(crate) use error_report::{is_stderr_a_terminal, is_stderr_missing, show_error_dialog};
pub(crate) use output_files::{save_error_log, save_screenshot, write_file};
pub(crate) use requests::{listen_for_links, listen_for_stop};
pub(crate) use storage::{Storage, StorageLock};
pub(crate) use task::{Task, spawn};
pub(crate) use time::Instant;
pub(crate) use window::{PointerGrab, grab_pointer, release_pointer, with_desktop_id};
