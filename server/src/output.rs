//! Non-blocking standard output and standard error, each written by a thread of its own.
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

/// The most that is queued for one stream, which is a few thousand lines of log.
const MAX_QUEUED_BYTES: usize = 256 * 1024;
/// How long a program that is ending waits for each stream to take what is left.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(300);

/// Lines that either stream has dropped since the program started.
pub(crate) static DROPPED_LINES: LazyLock<Counter> = LazyLock::new(Counter::default);
pub(crate) static STDOUT: LazyLock<LineQueue> =
    LazyLock::new(|| LineQueue::start("standard output", io::stdout()));
pub(crate) static STDERR: LazyLock<LineQueue> =
    LazyLock::new(|| LineQueue::start("standard error", io::stderr()));

/// A bounded queue of lines, which a background thread writes to one stream.
#[derive(Clone, Default)]
pub(crate) struct LineQueue {
    shared: Arc<SharedQueue>,
}

#[derive(Default)]
struct SharedQueue {
    state: Mutex<LineQueueState>,
    /// Signalled whenever a line has been queued or written.
    changed: Condvar,
}

#[derive(Default)]
struct LineQueueState {
    lines: VecDeque<Vec<u8>>,
    /// The size of `lines`, together with the line that is being written.
    unwritten_bytes: usize,
    /// How many lines have been dropped since that was last logged.
    unreported_drops: u64,
}

impl LineQueue {
    fn start(stream_name: &'static str, stream: impl Write + Send + 'static) -> Self {
        let queue = Self::default();
        let writer_queue = queue.clone();
        thread::spawn(move || writer_queue.run_writer(stream_name, stream));
        queue
    }

    /// Queues a line, which includes its line end, or drops it if the queue is full.
    pub(crate) fn push(&self, line: Vec<u8>) {
        let mut state = lock(&self.shared.state);
        if state.unwritten_bytes + line.len() > MAX_QUEUED_BYTES {
            state.unreported_drops += 1;
            DROPPED_LINES.inc();
            return;
        }
        state.unwritten_bytes += line.len();
        state.lines.push_back(line);
        self.shared.changed.notify_all();
    }

    /// Waits until everything has been written, but no longer than [`FLUSH_TIMEOUT`].
    pub(crate) fn flush(&self) {
        let SharedQueue { state, changed } = &*self.shared;
        let has_unwritten = |state: &mut LineQueueState| state.unwritten_bytes > 0;
        drop(changed.wait_timeout_while(lock(state), FLUSH_TIMEOUT, has_unwritten));
    }

    fn run_writer(&self, stream_name: &str, mut stream: impl Write) {
        // Without this, a background job that writes to its terminal can be suspended whole.
        #[cfg(unix)]
        nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGTTOU)
            .thread_block()
            .ok();
        loop {
            let line = self.wait_for_line();
            if stream.write_all(&line).is_ok() {
                stream.flush().ok();
            }

            let mut state = lock(&self.shared.state);
            state.unwritten_bytes -= line.len();
            self.shared.changed.notify_all();
            if state.unwritten_bytes == 0 && state.unreported_drops > 0 {
                let count = std::mem::take(&mut state.unreported_drops);
                // The warning may be pushed onto this very queue, so the lock is released first.
                drop(state);
                tracing::warn!("{count} lines were dropped while {stream_name} was not being read");
            }
        }
    }

    fn wait_for_line(&self) -> Vec<u8> {
        let SharedQueue { state, changed } = &*self.shared;
        let mut state = lock(state);
        loop {
            if let Some(line) = state.lines.pop_front() {
                return line;
            }
            state = changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }
}
