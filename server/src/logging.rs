//! Sets up logging to standard error, through a queue, so that logging never blocks.

use std::{collections::VecDeque, io, sync::Mutex};

use korok_shared::lock;
use tracing::Level;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

use crate::config::LogFormat;
use crate::output::STDERR;

const MAX_RECENT_LINES: usize = 200;

/// The latest lines of the log, kept for the report of a fatal error.
static RECENT_LINES: Mutex<VecDeque<Vec<u8>>> = Mutex::new(VecDeque::new());

impl LogFormat {
    /// Starts logging in this format. It does nothing if logging has been started already.
    pub fn init_logging(self) {
        let layer = fmt::layer()
            .with_writer(|| LogWriter)
            .with_target(false)
            .log_internal_errors(false);
        let layer = match self {
            Self::Text => layer.boxed(),
            Self::Json => layer.json().flatten_event(true).boxed(),
        };
        let own_crates_only = Targets::new().with_target("korok", Level::INFO);
        tracing_subscriber::registry()
            .with(layer)
            .with(own_crates_only)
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

/// Queues each line for standard error, and keeps a copy. It relies on `tracing-subscriber` handing
/// over each line in one write.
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
