//! Background work, on threads.

use std::thread::{self, JoinHandle};

/// Work that runs in the background. It goes on running if this is dropped.
pub(crate) struct Task<T>(JoinHandle<T>);

/// Starts `work` in the background. Debuggers and panic messages show `name`.
pub(crate) fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Task<T> {
    let thread = thread::Builder::new().name(name.to_owned()).spawn(work);
    Task(thread.expect("the system can start a thread"))
}

impl<T> Task<T> {
    /// Whether [`Self::join`] would return at once.
    pub(crate) fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits for the result, which is `None` if the work panicked.
    pub(crate) fn join(self) -> Option<T> {
        self.0.join().ok()
    }
}
