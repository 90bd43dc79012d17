//! How both programs behave in a terminal: logs on standard error, results on standard output,
//! and a failure as one sentence.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use clap::{
    ArgMatches, Parser,
    error::{ContextKind, ContextValue, ErrorKind},
};
use korok_shared::protocol::{Invite, excerpt};

use crate::output::{STDERR, STDOUT};

/// In an error message, a longer word loses its middle. It may be a path of 50,000 characters.
const MAX_WORD_BYTES: usize = 200;
const MAX_MESSAGE_BYTES: usize = 800;
/// The exit code for a command line that does not parse.
const USAGE_EXIT_CODE: u8 = 2;
/// The exit code for any other error.
const FAILURE_EXIT_CODE: u8 = 1;

/// A program's own `main`. It is given its arguments, and where each of their values came from.
type MainFunction<Arguments> = fn(Arguments, &ArgMatches) -> anyhow::Result<()>;

/// Parses the command line, runs `main` with it, and prints any error.
pub fn run_program<Arguments: Parser>(main: MainFunction<Arguments>) -> ExitCode {
    run_program_with_reporter(main, |_| {})
}

/// Does the same as [`run_program`], and hands any error to `report` once it has been printed.
pub fn run_program_with_reporter<Arguments: Parser>(
    main: MainFunction<Arguments>,
    report: impl FnOnce(&anyhow::Error),
) -> ExitCode {
    let (error, exit_code) = match parse_command_line() {
        Ok((arguments, matches)) => match main(arguments, &matches) {
            Ok(()) => {
                flush_output();
                return ExitCode::SUCCESS;
            }
            Err(error) => (error, FAILURE_EXIT_CODE),
        },
        // clap returns the help and the version as errors too, which go to standard output.
        Err(error) if !error.use_stderr() => error.exit(),
        Err(error) => (usage_error(error), USAGE_EXIT_CODE),
    };
    STDERR.push(format!("{}\n", shorten_message(&error.to_string())).into());
    flush_output();
    report(&error);
    ExitCode::from(exit_code)
}

fn parse_command_line<Arguments: Parser>() -> Result<(Arguments, ArgMatches), clap::Error> {
    let matches = Arguments::command().try_get_matches()?;
    let arguments = Arguments::from_arg_matches(&matches)?;
    Ok((arguments, matches))
}

/// Turns clap's error into one that is safe to print. A refused value gets only the first line.
fn usage_error(mut error: clap::Error) -> anyhow::Error {
    redact_typed_text(&mut error);
    let text = error.to_string();
    let mut lines: Vec<_> = text.lines().collect();
    if error.kind() == ErrorKind::ValueValidation {
        lines.truncate(1);
    }
    anyhow::Error::msg(lines.join("\n"))
}

/// Replaces what the user typed with a short excerpt of it, or with nothing if it is a password.
fn redact_typed_text(error: &mut clap::Error) {
    let is_password_option = error
        .get(ContextKind::InvalidArg)
        .is_some_and(|option| option.to_string().starts_with("--password "));
    for kind in [
        ContextKind::InvalidValue,
        ContextKind::InvalidArg,
        ContextKind::InvalidSubcommand,
    ] {
        if let Some(ContextValue::String(typed)) = error.get(kind) {
            let is_password = is_password_option && kind == ContextKind::InvalidValue;
            let shown = if is_password {
                "…".into()
            } else {
                excerpt(typed)
            };
            error.insert(kind, ContextValue::String(shown));
        }
    }
}

/// Leaves out the middle of any word that is too long to read, and then of the whole message.
fn shorten_message(message: &str) -> String {
    let words: Vec<_> = message
        .split(' ')
        .map(|word| without_middle(word, MAX_WORD_BYTES))
        .collect();
    without_middle(&words.join(" "), MAX_MESSAGE_BYTES)
}

fn without_middle(text: &str, max_bytes: usize) -> String {
    if text.len() <= max_bytes {
        return text.into();
    }
    let start = &text[..text.floor_char_boundary(max_bytes / 2)];
    let end = &text[text.ceil_char_boundary(text.len() - max_bytes / 2)..];
    format!("{start}…{end}")
}

/// Gives the queued logs and replies a moment to be written, before the program ends.
pub(crate) fn flush_output() {
    STDOUT.flush();
    STDERR.flush();
}

/// Writes a line of a command's result to standard output.
///
/// This waits for a slow reader, so nothing that serves a game may call it. Unlike `println!`, it
/// does not panic if the reader has gone.
pub fn print(line: impl Display) {
    writeln!(io::stdout(), "{line}").ok();
}

/// Queues a line for standard output without waiting, and drops it if the queue is full.
pub(crate) fn print_queued(line: impl Display) {
    STDOUT.push(format!("{line}\n").into());
}

/// Tells whoever started a server how to join it.
pub(crate) fn print_invite(invite: &Invite, browser_link: Option<&str>) {
    print_queued(format_args!(
        "Join with: korok join {}",
        invite.short_form()
    ));
    print_queued(format_args!("Link: {}", invite.link()));
    if let Some(link) = browser_link {
        print_queued(format_args!("In a browser: {link}"));
    }
}
