//! The two ways to show a fatal error: standard error, if anyone can read it, and a dialog.

use std::io::{self, IsTerminal};

use rfd::{MessageDialog, MessageLevel};

/// Whether standard error goes to a terminal, and not to a file, a pipe or nowhere.
pub(crate) fn is_stderr_a_terminal() -> bool {
    io::stderr().is_terminal()
}

/// Whether the process has no standard error at all.
///
/// On Windows the game has no console, even when a shortcut gives it arguments.
pub(crate) fn is_stderr_missing() -> bool {
    #[cfg(windows)]
    return std::os::windows::io::AsRawHandle::as_raw_handle(&io::stderr()).is_null();
    #[cfg(not(windows))]
    false
}

/// Shows the system's error dialog, and returns when the player has dismissed it.
pub(crate) fn show_error_dialog(title: &str, description: &str) {
    MessageDialog::new()
        .set_level(MessageLevel::Error)
        .set_title(title)
        .set_description(description)
        .show();
}
