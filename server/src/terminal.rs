//! How both programs behave in a terminal: logs on standard error, results on standard output,
//! and a failure as one sentence.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use clap::{Parser, error::ErrorKind};
use tracing::Level;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

/// Parses the command line, starts logging, and runs `main`.
pub fn run<Arguments: Parser>(main: fn(Arguments) -> anyhow::Result<()>) -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.kind() == ErrorKind::ValueValidation => {
            return fail(error.to_string().lines().next().unwrap_or_default(), 2);
        }
        Err(error) => error.exit(),
    };
    let only_ours = Targets::new().with_target("korok", Level::INFO);
    let lines = fmt::layer().with_writer(io::stderr).with_target(false).log_internal_errors(false);
    tracing_subscriber::registry().with(lines).with(only_ours).init();
    main(arguments).map_or_else(|error| fail(error, 1), |()| ExitCode::SUCCESS)
}

/// Writes a line to standard output. Unlike `println!`, it survives a reader that has gone.
pub fn print(line: impl Display) {
    writeln!(io::stdout(), "{line}").ok();
}

fn fail(sentence: impl Display, code: u8) -> ExitCode {
    writeln!(io::stderr(), "{sentence}").ok();
    ExitCode::from(code)
}
