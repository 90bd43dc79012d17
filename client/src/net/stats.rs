//! Measures a connection's round trip, packet loss and bandwidth over a sliding window.

use std::{collections::VecDeque, time::Duration};

use korok_shared::{
    connection::Connection,
    protocol::NetRoute,
    time::{TICKS_PER_DATAGRAM, Tick},
};

const SAMPLE_INTERVAL_SECONDS: f64 = 1.0;
/// The window reaches this many samples back.
const WINDOW_SAMPLES: usize = 6;

/// How a client's connection is doing.
#[derive(Clone, Copy, Debug, Default)]
pub struct NetStats {
    /// The round trip, as the transport measures it.
    pub round_trip: Duration,
    /// The way that packets take, or took last.
    pub route: NetRoute,
    /// The traffic from the server.
    pub down: DirectionStats,
    /// The traffic to the server.
    pub up: DirectionStats,
    /// Whether nothing has been heard for a while, so that the client is waiting or reconnecting.
    pub is_silent: bool,
    /// How many times the client has reconnected.
    pub reconnections: u32,
}

/// The traffic in one direction.
#[derive(Clone, Copy, Debug, Default)]
pub struct DirectionStats {
    /// The share of packets that were lost.
    pub loss: f64,
    /// The bandwidth, which for QUIC counts the payload of UDP packets.
    pub bytes_per_second: f64,
}

/// Samples the running totals of one connection.
#[derive(Default)]
pub(super) struct StatsSampler {
    snapshots_received: u64,
    samples: VecDeque<TrafficSample>,
}

#[derive(Clone, Copy)]
struct TrafficSample {
    time_seconds: f64,
    down: TrafficTotals,
    up: TrafficTotals,
}

#[derive(Clone, Copy)]
struct TrafficTotals {
    bytes: u64,
    sent: u64,
    arrived: u64,
}

impl StatsSampler {
    pub(super) fn count_snapshot(&mut self) {
        self.snapshots_received += 1;
    }

    /// Takes a sample and updates `stats`, if a sample is due.
    pub(super) fn update(
        &mut self,
        connection: &dyn Connection,
        newest_snapshot: Tick,
        now: f64,
        stats: &mut NetStats,
    ) {
        // Snapshots that came before the welcome were discarded, and must not count as lost.
        if self.snapshots_received == 0 {
            return;
        }
        if let Some(last) = self.samples.back()
            && now - last.time_seconds < SAMPLE_INTERVAL_SECONDS
        {
            return;
        }
        let traffic = connection.traffic();
        let sample = TrafficSample {
            time_seconds: now,
            down: TrafficTotals {
                bytes: traffic.bytes_received,
                // Snapshots are sent at a fixed rate, so their ticks tell how many there were.
                sent: newest_snapshot.0 / TICKS_PER_DATAGRAM,
                arrived: self.snapshots_received,
            },
            up: TrafficTotals {
                bytes: traffic.bytes_sent,
                sent: traffic.packets_sent,
                arrived: traffic.packets_sent.saturating_sub(traffic.packets_lost),
            },
        };

        stats.round_trip = connection.round_trip();
        stats.route = connection.route();
        if let Some(oldest) = self.samples.front() {
            let seconds = now - oldest.time_seconds;
            stats.down = sample.down.since(oldest.down, seconds);
            stats.up = sample.up.since(oldest.up, seconds);
        }
        if self.samples.len() == WINDOW_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(sample);
    }
}

impl TrafficTotals {
    fn since(self, earlier: Self, seconds: f64) -> DirectionStats {
        let sent = self.sent.saturating_sub(earlier.sent);
        let arrived = self.arrived.saturating_sub(earlier.arrived);
        DirectionStats {
            loss: sent.saturating_sub(arrived) as f64 / sent.max(1) as f64,
            bytes_per_second: self.bytes.saturating_sub(earlier.bytes) as f64 / seconds,
        }
    }
}
