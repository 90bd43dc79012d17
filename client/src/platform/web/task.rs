//! Asynchronous tasks, which share the page's one thread with the window.

use std::{cell::RefCell, io, rc::Rc};

/// Work that runs between the page's events. It goes on running if this is dropped.
pub(crate) struct Task<T>(Rc<RefCell<Option<T>>>);

/// Starts a task. It must leave whatever is slow to [`run_job`](super::run_job).
pub(crate) fn spawn_async<T: 'static>(
    _name: &str,
    work: impl Future<Output = T> + 'static,
) -> io::Result<Task<T>> {
    let output = Rc::new(RefCell::new(None));
    let task = Task(output.clone());
    wasm_bindgen_futures::spawn_local(async move {
        output.replace(Some(work.await));
    });
    Ok(task)
}

impl<T> Task<T> {
    pub(crate) fn is_finished(&self) -> bool {
        self.0.borrow().is_some()
    }

    /// Returns the result, or `None` if there is none yet, since a page cannot wait.
    pub(crate) fn join(self) -> Option<T> {
        self.0.take()
    }
}
