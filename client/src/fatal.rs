//! Tells of a fatal error when there is no terminal to print it on: in a dialog, and in a log file.

use std::{
    env,
    io::{self, IsTerminal},
    panic,
    path::PathBuf,
    process::ExitCode,
};

use korok_shared::{files, protocol::GAME_VERSION};
use rfd::{MessageDialog, MessageLevel};

const LOG_FILE: &str = "korok.log";
const CRASHED: &str = "The game has crashed; please report it, with the log.";

/// A failure that the player has seen in the window, and that needs no dialog.
#[derive(Debug)]
pub(crate) struct AlreadyShown(pub String);

impl std::fmt::Display for AlreadyShown {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for AlreadyShown {}

/// Runs the game's command line, and reports a failure or a panic where the player will see it.
pub(crate) fn run() -> ExitCode {
    if !is_unattended() {
        return korok_server::run_program(crate::cli::run);
    }
    panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    let run = || {
        korok_server::run_program_with_reporter(crate::cli::run, |error| {
            if !error.is::<AlreadyShown>() {
                report(&error.to_string());
            }
        })
    };
    panic::catch_unwind(run).unwrap_or_else(|_| {
        report(CRASHED);
        ExitCode::FAILURE
    })
}

/// Whether nobody is reading standard error. The commands that a script runs get no dialog, since
/// that would wait for a click.
fn is_unattended() -> bool {
    let first = env::args_os()
        .nth(1)
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let is_from_the_desktop =
        first.is_empty() || first.starts_with('-') || first.starts_with("korok:");
    let is_headless = ["bot", "shot", "bench"].contains(&&first[..]);
    (is_from_the_desktop && !io::stderr().is_terminal()) || (has_no_stderr() && !is_headless)
}

/// On Windows the game has no console, even when a shortcut gives it arguments.
fn has_no_stderr() -> bool {
    #[cfg(windows)]
    return std::os::windows::io::AsRawHandle::as_raw_handle(&io::stderr()).is_null();
    #[cfg(not(windows))]
    false
}

fn report(sentence: &str) {
    let description = match write_log(sentence) {
        Some(path) => format!("{sentence}\n\nThe log is in {}", path.display()),
        None => sentence.into(),
    };
    let dialog = MessageDialog::new().set_level(MessageLevel::Error);
    dialog
        .set_title("Korok Hunt has stopped")
        .set_description(description)
        .show();
}

/// The user's own folder may be what is at fault, so the temporary one is tried after it.
fn write_log(sentence: &str) -> Option<PathBuf> {
    let (system, log) = (env::consts::OS, korok_server::recent_log());
    let text = format!("Korok Hunt {GAME_VERSION} on {system}\n{log}{sentence}\n");
    let folders = files::home_folder().into_iter().chain([env::temp_dir()]);
    folders
        .map(|folder| folder.join(LOG_FILE))
        .find(|path| files::write_atomically(path, &text).is_ok())
}
