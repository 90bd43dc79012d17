//! How both programs behave in a terminal: logs on standard error, results on standard output,
//! and a failure as one sentence.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
    str::FromStr,
};

use clap::{ArgMatches, Parser, error::ErrorKind};
use tracing::Level;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

/// How logs are written.
#[derive(Clone, Copy)]
pub enum LogFormat {
    /// A line for a person to read.
    Text,
    /// An object on each line.
    Json,
}

impl FromStr for LogFormat {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_lowercase().as_str() {
            "text" => Ok(Self::Text),
            "json" => Ok(Self::Json),
            _ => Err("give text or json"),
        }
    }
}

impl LogFormat {
    /// Starts logging, unless that has been done.
    pub fn start(self) {
        let lines =
            fmt::layer().with_writer(io::stderr).with_target(false).log_internal_errors(false);
        let lines = match self {
            Self::Text => lines.boxed(),
            Self::Json => lines.json().flatten_event(true).boxed(),
        };
        let only_ours = Targets::new().with_target("korok", Level::INFO);
        tracing_subscriber::registry().with(lines).with(only_ours).try_init().ok();
    }
}

/// Parses the command line, and runs `main` with it and with where each of its values came from.
pub fn run<Arguments: Parser>(main: fn(Arguments, &ArgMatches) -> anyhow::Result<()>) -> ExitCode {
    let parsed = Arguments::command()
        .try_get_matches()
        .and_then(|it| Ok((Arguments::from_arg_matches(&it)?, it)));
    match parsed {
        Ok((arguments, matches)) => {
            main(arguments, &matches).map_or_else(|error| fail(error, 1), |()| ExitCode::SUCCESS)
        }
        Err(error) if error.kind() == ErrorKind::ValueValidation => {
            fail(error.to_string().lines().next().unwrap_or_default(), 2)
        }
        Err(error) => error.exit(),
    }
}

/// Writes a line to standard output. Unlike `println!`, it survives a reader that has gone.
pub fn print(line: impl Display) {
    writeln!(io::stdout(), "{line}").ok();
}

fn fail(sentence: impl Display, code: u8) -> ExitCode {
    writeln!(io::stderr(), "{sentence}").ok();
    ExitCode::from(code)
}
