//! Background work, on threads.

use std::{
    io,
    thread::{self, JoinHandle},
};

pub(crate) use korok_shared::streaming::TileStreamer;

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

/// Starts an asynchronous task in the background, where it can use timers and connections.
pub(crate) fn spawn_async<T: Send + 'static>(
    name: &str,
    work: impl Future<Output = T> + Send + 'static,
) -> io::Result<Task<T>> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    Ok(spawn(name, move || {
        let output = runtime.block_on(work);
        // Looking up a host name cannot be interrupted, and need not be waited for.
        runtime.shutdown_background();
        output
    }))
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
