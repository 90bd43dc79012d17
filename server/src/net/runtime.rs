//! The runtime that a server runs on, which handles a crowd's packets in batches.
//!
//! Waking a thread costs more than handling the packet that woke it. So a busy server pauses
//! before it waits for the network, and then finds many packets at once. Network cards do the same,
//! as interrupt coalescing. Inputs wait for the next update anyway.

use std::{
    io,
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

use tokio::runtime::{Builder, Runtime};

use crate::metrics::Metrics;

/// With fewer players than this, too few packets arrive in a pause for it to pay.
const MIN_PLAYERS: i64 = 48;
const PAUSE: Duration = Duration::from_millis(4);

/// Builds the runtime. It counts the players by `metrics`, once those have been set.
pub(crate) fn build_runtime(metrics: Arc<OnceLock<Metrics>>) -> io::Result<Runtime> {
    let pause_if_busy = move || {
        if metrics
            .get()
            .is_some_and(|metrics| metrics.players.get() >= MIN_PLAYERS)
        {
            thread::sleep(PAUSE);
        }
    };
    Builder::new_current_thread()
        .enable_all()
        .on_thread_park(pause_if_busy)
        .build()
}
