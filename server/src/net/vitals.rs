//! How a server is doing. Clones share their counts, and none but `rounds` is behind a lock, so
//! they can be read when the game has stalled.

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

/// About two minutes' worth.
const MAX_ROUNDS: usize = 4096;

/// What a server has done since it started.
#[derive(Clone)]
pub struct Metrics {
    pub(crate) sent: Tally,
    pub(crate) received: Tally,
    /// People who have a seat, whether or not they are connected.
    pub(crate) players: Gauge,
    pub(crate) races: Counter,
    pub(crate) catches: Counter,
    pub(crate) refusals: Counter,
    pub(crate) unsaved: Counter,
    pub(crate) round_seconds: Histogram,
    rounds: Arc<Mutex<VecDeque<Duration>>>,
}

/// Datagrams, and their size without QUIC's headers.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub messages: Counter,
    pub bytes: Counter,
}

impl Metrics {
    pub(super) fn new() -> Self {
        let (sent, received, players, races, catches, refusals, unsaved, rounds) =
            Default::default();
        let round_seconds = Histogram::new(exponential_buckets(0.000_25, 2.0, 10));
        Self {
            sent,
            received,
            players,
            races,
            catches,
            refusals,
            unsaved,
            round_seconds,
            rounds,
        }
    }

    /// How many snapshots it has sent and input packets it has received, and then their bytes.
    pub fn traffic(&self) -> ([u64; 2], [u64; 2]) {
        let both = [&self.sent, &self.received];
        (
            both.map(|it| it.messages.get()),
            both.map(|it| it.bytes.get()),
        )
    }

    /// How long each of the latest rounds took, oldest first. A round is two ticks, with reading
    /// everyone's inputs before them and encoding everyone's snapshots after.
    pub fn update_times(&self) -> Vec<Duration> {
        lock(&self.rounds).iter().copied().collect()
    }

    pub(super) fn time_round(&self, took: Duration) {
        self.round_seconds.observe(took.as_secs_f64());
        let mut rounds = lock(&self.rounds);
        if rounds.len() == MAX_ROUNDS {
            rounds.pop_front();
        }
        rounds.push_back(took);
    }
}

impl Tally {
    pub(super) fn count(&self, bytes: usize) {
        self.messages.inc();
        self.bytes.inc_by(bytes as u64);
    }
}
