//! How hard a server is working.

use std::{collections::VecDeque, time::Duration};

/// About two minutes' worth.
const MAX_ROUNDS: usize = 4096;

/// What a server has done since it started.
#[derive(Clone, Default)]
pub struct Vitals {
    /// Snapshots.
    pub sent: Tally,
    /// Input packets.
    pub received: Tally,
    /// How long each of the latest rounds took, oldest first. A round is two ticks, with reading
    /// everyone's inputs before them and encoding everyone's snapshots after.
    pub rounds: VecDeque<Duration>,
}

/// Messages, and their size without QUIC's headers.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// How many.
    pub messages: u64,
    /// In all.
    pub bytes: u64,
}

impl Vitals {
    pub(super) fn time_round(&mut self, took: Duration) {
        if self.rounds.len() == MAX_ROUNDS {
            self.rounds.pop_front();
        }
        self.rounds.push_back(took);
    }
}

impl Tally {
    pub(super) fn count(&mut self, bytes: usize) {
        (self.messages, self.bytes) = (self.messages + 1, self.bytes + bytes as u64);
    }
}
