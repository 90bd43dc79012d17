//! How a link is doing, for the overlay and the banner.

use std::{collections::VecDeque, time::Duration};

use korok_shared::time::{TICKS_PER_DATAGRAM, Tick};
use quinn::Connection;

/// Figures are over the last few readings, taken this many seconds apart.
const READING_SECONDS: f64 = 1.0;
const READINGS: usize = 6;

/// Each pair is down, then up.
#[derive(Clone, Copy, Debug, Default)]
pub struct NetStats {
    /// As QUIC measures it.
    pub round_trip: Duration,
    /// The share of packets lost.
    pub loss: [f64; 2],
    /// Of UDP payload.
    pub bytes_per_second: [f64; 2],
    /// Nothing has been heard for a while, and the link is waiting or dialling again.
    pub is_silent: bool,
    /// How often it has dialled again and got through.
    pub reconnections: u32,
}

/// Counts for one connection.
#[derive(Default)]
pub(super) struct Gauge {
    pub snapshots: u64,
    readings: VecDeque<Reading>,
}

#[derive(Clone, Copy)]
struct Reading {
    seconds: f64,
    bytes: [u64; 2],
    sent: [u64; 2],
    arrived: [u64; 2],
}

impl Gauge {
    /// Ask as often as you like; `newest` is the tick of the latest snapshot.
    pub(super) fn read(
        &mut self,
        connection: &Connection,
        newest: Tick,
        now: f64,
        health: &mut NetStats,
    ) {
        if self
            .readings
            .back()
            .is_some_and(|last| now - last.seconds < READING_SECONDS)
        {
            return;
        }
        let stats = connection.stats();
        let new = Reading {
            seconds: now,
            bytes: [stats.udp_rx.bytes, stats.udp_tx.bytes],
            sent: [newest.0 / TICKS_PER_DATAGRAM, stats.path.sent_packets],
            arrived: [
                self.snapshots,
                stats
                    .path
                    .sent_packets
                    .saturating_sub(stats.path.lost_packets),
            ],
        };
        health.round_trip = stats.path.rtt;
        if let Some(old) = self.readings.front() {
            let since = |new: [u64; 2], old: [u64; 2]| {
                [0, 1].map(|way| new[way].saturating_sub(old[way]) as f64)
            };
            let (sent, arrived) = (since(new.sent, old.sent), since(new.arrived, old.arrived));
            health.loss =
                [0, 1].map(|way| (sent[way] - arrived[way]).max(0.0) / sent[way].max(1.0));
            health.bytes_per_second =
                since(new.bytes, old.bytes).map(|it| it / (now - old.seconds));
        }
        if self.readings.len() == READINGS {
            self.readings.pop_front();
        }
        self.readings.push_back(new);
    }
}
