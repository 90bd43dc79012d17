//! Reports a fatal error or a panic in a dialog and a log file, when there is no terminal for it.

use std::{env, error::Error, fmt, panic, process::ExitCode};

use clap::{ArgMatches, Parser};
use korok_shared::protocol::GAME_VERSION;

use crate::platform;

const PANIC_MESSAGE: &str = "The game has crashed; please report it, with the log.";
/// The commands that scripts run. They never get a dialog, since it would wait for a click.
const HEADLESS_COMMANDS: [&str; 3] = ["bot", "shot", "bench"];

/// Runs `main` with the command line, and reports its failure where the player will see it.
pub(crate) fn run_and_report<Arguments: Parser>(
    main: fn(Arguments, &ArgMatches) -> anyhow::Result<()>,
) -> ExitCode {
    if !needs_dialog() {
        return korok_server::run_program(main);
    }
    panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    let outcome = panic::catch_unwind(move || {
        korok_server::run_program_with_reporter(main, |error| {
            if !error.is::<AlreadyShown>() {
                report(&error.to_string());
            }
        })
    });
    match outcome {
        Ok(exit_code) => exit_code,
        Err(_) => {
            report(PANIC_MESSAGE);
            ExitCode::FAILURE
        }
    }
}

/// An error that the player has seen in the window, and that therefore needs no dialog.
#[derive(Debug)]
pub(crate) struct AlreadyShown(pub String);

impl fmt::Display for AlreadyShown {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Error for AlreadyShown {}

/// Whether a person started the game, and cannot read its standard error.
///
/// This looks at the raw arguments, because a command line that does not parse is reported too.
fn needs_dialog() -> bool {
    let first_argument = env::args_os().nth(1).unwrap_or_default();
    let first_argument = first_argument.to_string_lossy().to_lowercase();
    let may_be_from_desktop = first_argument.is_empty()
        || first_argument.starts_with('-')
        || first_argument.starts_with("korok:");
    let is_headless = HEADLESS_COMMANDS.contains(&first_argument.as_str());
    (may_be_from_desktop && !platform::is_stderr_a_terminal())
        || (platform::is_stderr_missing() && !is_headless)
}

fn report(message: &str) {
    let system = env::consts::OS;
    let recent_log = korok_server::recent_log();
    let log = format!("Korok Hunt {GAME_VERSION} on {system}\n{recent_log}{message}\n");
    let description = match platform::save_error_log(&log) {
        Some(location) => format!("{message}\n\nThe log is in {location}"),
        None => message.into(),
    };
    platform::show_error_dialog("Korok Hunt has stopped", &description);
}
