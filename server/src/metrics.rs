//! The counters that show how a server is doing.
//!
//! Clones share their counts. Those that Prometheus reads take no lock that a tick holds, so they
//! can be read when the game has stalled.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::Duration,
};

use korok_shared::lock;
use prometheus_client::metrics::{
    counter::Counter,
    gauge::Gauge,
    histogram::{Histogram, exponential_buckets},
};

/// This many update times cover about two minutes.
const MAX_UPDATE_TIMES: usize = 4096;

/// What a server has done since it started.
#[derive(Clone)]
pub struct Metrics {
    /// The snapshots that were sent.
    pub sent: DatagramCounter,
    /// The input packets that were received.
    pub received: DatagramCounter,
    /// The people who have a slot, whether or not they are connected.
    pub(crate) players: Gauge,
    pub(crate) races: Counter,
    pub(crate) catches: Counter,
    pub(crate) refusals: Counter,
    pub(crate) unsaved_results: Counter,
    pub(crate) update_seconds: Histogram,
    update_times: Arc<Mutex<VecDeque<Duration>>>,
}

/// Counts datagrams in one direction.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct DatagramCounter {
    /// The number of datagrams so far.
    pub datagrams: Counter,
    /// Their total size, without the transport's headers.
    pub bytes: Counter,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        Self {
            sent: DatagramCounter::default(),
            received: DatagramCounter::default(),
            players: Gauge::default(),
            races: Counter::default(),
            catches: Counter::default(),
            refusals: Counter::default(),
            unsaved_results: Counter::default(),
            update_seconds: Histogram::new(exponential_buckets(0.000_25, 2.0, 10)),
            update_times: Arc::default(),
        }
    }

    /// How long each of the latest updates took, oldest first.
    ///
    /// An update reads everyone's inputs, runs two ticks, and encodes everyone's snapshots.
    pub fn update_times(&self) -> Vec<Duration> {
        lock(&self.update_times).iter().copied().collect()
    }

    /// Records how long an update took. A room has no clock, so its driver measures that.
    pub fn record_update_time(&self, time: Duration) {
        self.update_seconds.observe(time.as_secs_f64());
        let mut times = lock(&self.update_times);
        if times.len() == MAX_UPDATE_TIMES {
            times.pop_front();
        }
        times.push_back(time);
    }
}

impl DatagramCounter {
    pub(crate) fn count(&self, bytes: usize) {
        self.datagrams.inc();
        self.bytes.inc_by(bytes as u64);
    }
}
