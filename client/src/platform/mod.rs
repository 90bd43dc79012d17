//! Everything that the client needs from the system that it runs on.
//!
//! The rest of the client reaches the system only through this module. `native` is its form for
//! Linux, Windows and macOS, and `web` its form for a browser. Both export these names:
//!
//! | Need | Interface |
//! | --- | --- |
//! | Time | [`Instant`], [`TimerInstant`], [`sleep`], [`interval`], [`timeout`], [`unix_time`] |
//! | Background work | [`spawn_async`], [`run_job`], [`JobQueue`], [`TileStreamer`] |
//! | Reaching servers | [`Dialler`], [`LanBrowser`] |
//! | Hosting | [`default_host_options`], [`HostConfig`], [`HostedGame`] |
//! | The player's own data | [`Storage`], [`StorageLock`], [`save_screenshot`] |
//! | The player's files | [`choose_file`], [`open_dropped_file`], [`take_opened_file`], [`export_file`] |
//! | Text | [`add_system_fonts`], [`show_text_fields`], [`take_text_field_events`] |
//! | Clipboard | [`copy_to_clipboard`], [`request_paste`] |
//! | Requests from the system | [`listen_for_stop`], [`listen_for_links`], [`page_url`] |
//! | Window | [`run_event_loop`], [`adapt_window`], [`set_full_screen`], [`safe_area_insets`] |
//! | Pointer | [`grab_pointer`], [`keep_pointer_hidden`], [`release_pointer`], [`is_touch_first`] |
//!
//! Each form also has a few names that only its own shell uses.
//!
//! The interface assumes as little as it can about the system. Saved data is known by a name and
//! not by a path, and heavy work is a [`Job`] that shares no memory. A pasted text, a link and a
//! request to stop each arrive as an event or a callback, so that nothing has to wait for them.

#[cfg(not(target_family = "wasm"))]
mod native;
mod types;
#[cfg(target_family = "wasm")]
#[warn(dead_code, unused_imports)]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use native::*;
pub use types::LanGame;
pub(crate) use types::{Job, PointerGrab, TextField, TextFieldEvent};
#[cfg(target_family = "wasm")]
pub use web::*;
