//! The platform layer on Linux, Windows and macOS.

#[cfg(target_os = "macos")]
mod apple_events;
mod audio;
mod dial;
mod error_report;
mod hosting;
mod jobs;
mod lan;
mod opened_files;
mod output_files;
mod requests;
mod storage;
mod task;
mod text;
mod time;
mod window;

pub(crate) use audio::silence_audio_driver_logs;
pub use dial::Dialler;
pub(crate) use error_report::{is_stderr_a_terminal, is_stderr_missing, show_error_dialog};
pub(crate) use hosting::{HostConfig, HostedGame, default_host_options, page_url};
pub(crate) use jobs::{JobQueue, run_job};
pub use lan::LanBrowser;
pub(crate) use opened_files::{choose_file, open_dropped_file, take_opened_file};
pub(crate) use output_files::{export_file, save_error_log, save_screenshot, write_file};
pub(crate) use requests::{LinkListener, listen_for_links, listen_for_stop};
pub(crate) use storage::{Storage, StorageLock};
pub(crate) use task::{Task, TileStreamer, spawn, spawn_async};
pub(crate) use text::{
    add_system_fonts, copy_to_clipboard, request_paste, show_text_fields, take_text_field_events,
};
pub(crate) use time::{Instant, TimerInstant, interval, sleep, sleep_until, timeout, unix_time};
pub(crate) use window::{
    adapt_window, grab_pointer, is_focus_in_own_field, is_touch_first, keep_pointer_hidden,
    release_pointer, run_event_loop, safe_area_insets, set_full_screen, was_full_screen_ended,
};

pub(crate) const IS_BROWSER: bool = false;
