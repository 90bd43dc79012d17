//! Everything that the client needs from the system that it runs on.
//!
//! The rest of the client has no `cfg`, and reaches the system only through this module. `native`
//! is the form for Linux, Windows and macOS. A form for another system exports the same names.
//!
//! | Need | Interface |
//! | --- | --- |
//! | Time | [`Instant`], [`TimerInstant`], [`sleep`], [`interval`], [`timeout`] |
//! | Background work | [`spawn`], [`spawn_async`], [`Task`], [`TileStreamer`] |
//! | Reaching servers | [`Dialler`], [`LanBrowser`] |
//! | The player's own data | [`Storage`], [`StorageLock`] |
//! | Files made for the player | [`save_screenshot`], [`save_error_log`], [`write_file`] |
//! | Clipboard | [`copy_to_clipboard`], [`request_paste`] |
//! | Fatal errors | [`is_stderr_a_terminal`], [`is_stderr_missing`], [`show_error_dialog`] |
//! | Requests from the system | [`listen_for_stop`], [`listen_for_links`] |
//! | Window and pointer | [`with_desktop_id`], [`grab_pointer`], [`release_pointer`] |
//! | Audio drivers | [`silence_audio_driver_logs`] |
//!
//! The interface assumes as little as it can about the system. Saved data is known by a name and
//! not by a path. A pasted text, a link and a request to stop each arrive as an event or a
//! callback, so that nothing has to wait for them.

mod native;

pub use native::*;
