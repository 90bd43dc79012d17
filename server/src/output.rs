//! Standard output and standard error, written by threads of their own.
//!
//! A write to a pipe that nobody reads blocks for ever. So logs and console replies go into a
//! bounded queue, and what does not fit is dropped and counted. (`tracing-appender` has such a
//! queue, but it prints to standard output, and so can block, when it is shut down while full.)

use std::{
    collections::VecDeque,
    io::{self, Write},
    sync::{Arc, Condvar, LazyLock, Mutex, PoisonError},
    thread,
    time::Duration,
};

use korok_shared::lock;
use prometheus_client::metrics::counter::Counter;

/// The most that waits for one stream. It is a few thousand lines of log.
const MAX_QUEUED_BYTES: usize = 256 * 1024;
/// How long a program that is ending waits for each stream to take what is left.
const FLUSH_LIMIT: Duration = Duration::from_millis(300);

/// Lines that either stream has dropped since the program started.
pub(crate) static DROPPED_LINES: LazyLock<Counter> = LazyLock::new(Counter::default);
pub(crate) static STDOUT: LazyLock<LineQueue> =
    LazyLock::new(|| LineQueue::start("standard output", io::stdout()));
pub(crate) static STDERR: LazyLock<LineQueue> =
    LazyLock::new(|| LineQueue::start("standard error", io::stderr()));

/// Lines on their way to one stream.
#[derive(Clone, Default)]
pub(crate) struct LineQueue(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    lines: VecDeque<Vec<u8>>,
    /// The size of `lines`, and of the line that is being written.
    bytes: usize,
    /// Lines dropped since that was last logged.
    unreported_drops: u64,
}

impl LineQueue {
    fn start(name: &'static str, stream: impl Write + Send + 'static) -> Self {
        let queue = Self::default();
        let reader = queue.clone();
        thread::spawn(move || reader.drain_into(name, stream));
        queue
    }

    /// Queues a line, with its line end, or drops it. It never waits for the stream.
    pub(crate) fn push(&self, line: Vec<u8>) {
        let mut state = lock(&self.0.state);
        if state.bytes + line.len() > MAX_QUEUED_BYTES {
            state.unreported_drops += 1;
            DROPPED_LINES.inc();
            return;
        }
        state.bytes += line.len();
        state.lines.push_back(line);
        self.0.changed.notify_all();
    }

    /// Waits a moment for everything to be written.
    pub(crate) fn drain(&self) {
        let state = lock(&self.0.state);
        drop(
            self.0
                .changed
                .wait_timeout_while(state, FLUSH_LIMIT, |state| state.bytes > 0),
        );
    }

    fn drain_into(&self, name: &str, mut stream: impl Write) {
        // Without this, a background job that writes to its terminal can be suspended whole.
        #[cfg(unix)]
        nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGTTOU)
            .thread_block()
            .ok();
        loop {
            let line = self.next_line();
            stream.write_all(&line).and_then(|()| stream.flush()).ok();

            let mut state = lock(&self.0.state);
            state.bytes -= line.len();
            self.0.changed.notify_all();
            if state.bytes == 0 && state.unreported_drops > 0 {
                let count = std::mem::take(&mut state.unreported_drops);
                drop(state);
                tracing::warn!("{count} lines were dropped while {name} was not being read");
            }
        }
    }

    fn next_line(&self) -> Vec<u8> {
        let mut state = lock(&self.0.state);
        loop {
            if let Some(line) = state.lines.pop_front() {
                return line;
            }
            state = self
                .0
                .changed
                .wait(state)
                .unwrap_or_else(PoisonError::into_inner);
        }
    }
}
