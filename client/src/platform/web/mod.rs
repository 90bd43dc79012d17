//! The platform layer in a browser.
//!
//! Whatever only talks to the browser is JavaScript, in `client/web`. Each file here declares the
//! functions that it imports from there.

mod connection;
mod dial;
mod hosted_room;
mod hosting;
mod jobs;
mod opened_files;
mod storage;
mod task;
mod text;
mod time;
mod unavailable;
mod window;

pub(crate) use connection::{Session, SessionConnection};
pub use dial::Dialler;
pub(crate) use hosting::{HostConfig, HostedGame, RoomNews, RoomSetUp, default_host_options};
pub(crate) use jobs::{JobQueue, TileJob, TileStreamer, run_job};
pub(crate) use opened_files::{
    choose_file, export_file, open_dropped_file, save_screenshot, take_opened_file,
};
pub(crate) use storage::{Storage, StorageLock};
pub(crate) use task::{Task, spawn_async};
pub(crate) use text::{
    add_system_fonts, copy_to_clipboard, request_paste, show_text_fields, take_text_field_events,
};
pub(crate) use time::{Instant, TimerInstant, interval, sleep, sleep_until, timeout, unix_time};
pub use unavailable::LanBrowser;
pub(crate) use unavailable::listen_for_stop;
pub(crate) use window::{
    LinkListener, adapt_window, grab_pointer, is_focus_in_own_field, is_touch_first,
    keep_pointer_hidden, listen_for_links, page_url, release_pointer, run_event_loop,
    safe_area_insets, set_full_screen, was_full_screen_ended,
};

pub(crate) const IS_BROWSER: bool = true;
