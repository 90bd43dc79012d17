//! Waiting, in real time, for something to happen in another thread or process.

use std::{
    thread,
    time::{Duration, Instant},
};

/// This is far longer than anything takes. It only keeps a broken test from hanging.
const TIMEOUT: Duration = Duration::from_secs(240);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Calls `poll` until it returns a value. `what` names that value if the wait times out.
pub(crate) fn poll_for<T>(what: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let started_at = Instant::now();
    loop {
        if let Some(value) = poll() {
            return value;
        }
        assert!(started_at.elapsed() < TIMEOUT, "gave up waiting for {what}");
        thread::sleep(POLL_INTERVAL);
    }
}

/// Calls `condition` until it holds. `what` names that condition if the wait times out.
pub(crate) fn poll_until(what: &str, mut condition: impl FnMut() -> bool) {
    poll_for(what, || condition().then_some(()));
}
