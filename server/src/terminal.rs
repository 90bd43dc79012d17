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

const MAX_WORD_BYTES: usize = 200;
const MAX_FAILURE_BYTES: usize = 800;

/// A program's own `main`. It is given its arguments, and where each of their values came from.
type Main<Arguments> = fn(Arguments, &ArgMatches) -> anyhow::Result<()>;

/// Parses the command line, and runs `main` with it.
pub fn run_program<Arguments: Parser>(main: Main<Arguments>) -> ExitCode {
    run_program_with_reporter(main, |_| {})
}

/// The same as [`run`], but a failure is also handed to `report` once it has been written.
pub fn run_program_with_reporter<Arguments: Parser>(
    main: Main<Arguments>,
    report: impl FnOnce(&anyhow::Error),
) -> ExitCode {
    let parsed = Arguments::command()
        .try_get_matches()
        .and_then(|matches| Ok((Arguments::from_arg_matches(&matches)?, matches)));
    let (result, failure_code) = match parsed {
        Ok((arguments, matches)) => (main(arguments, &matches), 1),
        Err(error) => (Err(usage_error(error)), 2),
    };
    if let Err(error) = &result {
        STDERR.push(format!("{}\n", shortened(&error.to_string())).into());
    }
    flush_output();
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    report(&error);
    ExitCode::from(failure_code)
}

/// Exits by itself if what was asked for is the help or the version.
fn usage_error(mut error: clap::Error) -> anyhow::Error {
    if !error.use_stderr() {
        error.exit();
    }
    let is_password = error
        .get(ContextKind::InvalidArg)
        .is_some_and(|option| option.to_string().starts_with("--password "));
    for kind in [
        ContextKind::InvalidValue,
        ContextKind::InvalidArg,
        ContextKind::InvalidSubcommand,
    ] {
        if let Some(ContextValue::String(typed)) = error.get(kind) {
            let is_secret = is_password && kind == ContextKind::InvalidValue;
            let shown = if is_secret {
                "…".into()
            } else {
                excerpt(typed)
            };
            error.insert(kind, ContextValue::String(shown));
        }
    }
    let text = error.to_string();
    let lines = if error.kind() == ErrorKind::ValueValidation {
        1
    } else {
        usize::MAX
    };
    anyhow::Error::msg(text.lines().take(lines).collect::<Vec<_>>().join("\n"))
}

/// Leaves out the middle of any word that is too long to read, such as a path of 50,000 characters.
fn shortened(sentence: &str) -> String {
    let words = sentence
        .split(' ')
        .map(|word| without_middle(word, MAX_WORD_BYTES));
    without_middle(&words.collect::<Vec<_>>().join(" "), MAX_FAILURE_BYTES)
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
    STDOUT.drain();
    STDERR.drain();
}

/// Writes a command's result to standard output. It waits for a slow reader, so nothing that
/// serves a game may call it. Unlike `println!`, it survives a reader that has gone.
pub fn print(line: impl Display) {
    writeln!(io::stdout(), "{line}").ok();
}

/// Queues a line for standard output, and drops it if nobody has been reading.
pub(crate) fn print_queued(line: impl Display) {
    STDOUT.push(format!("{line}\n").into());
}

/// Tells whoever started a server how to join it.
pub fn print_invite(invite: &Invite) {
    print_queued(format_args!("Join with: korok join {invite}"));
    print_queued(format_args!("Link: {}", invite.link()));
}
