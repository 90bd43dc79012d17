//! Logs, which go to standard error without ever waiting for it.

use std::{collections::VecDeque, io, str::FromStr, sync::Mutex};

use korok_shared::lock;
use tracing::Level;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

use crate::output::STDERR;

const MAX_RECENT_LINES: usize = 200;

/// The latest lines, for the report of a fatal error.
static RECENT_LINES: Mutex<VecDeque<Vec<u8>>> = Mutex::new(VecDeque::new());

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
    pub fn init_logging(self) {
        let lines = fmt::layer()
            .with_writer(|| LogWriter)
            .with_target(false)
            .log_internal_errors(false);
        let lines = match self {
            Self::Text => lines.boxed(),
            Self::Json => lines.json().flatten_event(true).boxed(),
        };
        let only_ours = Targets::new().with_target("korok", Level::INFO);
        tracing_subscriber::registry()
            .with(lines)
            .with(only_ours)
            .try_init()
            .ok();
    }
}

/// The latest lines of the log, oldest first.
pub fn recent_log() -> String {
    lock(&RECENT_LINES)
        .iter()
        .map(|line| String::from_utf8_lossy(line))
        .collect()
}

/// `tracing-subscriber` hands over each line in one write.
struct LogWriter;

impl io::Write for LogWriter {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        STDERR.push(line.to_vec());
        let mut recent = lock(&RECENT_LINES);
        if recent.len() == MAX_RECENT_LINES {
            recent.pop_front();
        }
        recent.push_back(line.to_vec());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
