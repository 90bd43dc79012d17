//! Game time: a fixed timestep, counted in ticks since the server started.

use std::{ops::Add, time::Duration};

use serde::{Deserialize, Serialize};

pub use crate::compat::time::*;

/// The tick rate of the simulation.
pub const TICKS_PER_SECOND: u64 = 60;
/// The length of one tick, in seconds.
pub const TICK_SECONDS: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// The length of one tick.
pub const TICK_DURATION: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND);
/// The number of ticks between two snapshots, and between two input packets.
pub const TICKS_PER_DATAGRAM: u64 = 2;
/// The time between two snapshots, and between two input packets, in seconds.
pub const DATAGRAM_INTERVAL_SECONDS: f64 = TICKS_PER_DATAGRAM as f64 * TICK_SECONDS;

/// A point in game time, as the number of ticks since the server started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    /// The number of ticks since `earlier`, or zero if `earlier` is still to come.
    pub fn ticks_since(self, earlier: Tick) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    /// The time of this tick, in seconds since the server started.
    pub fn seconds(self) -> f64 {
        self.0 as f64 * TICK_SECONDS
    }
}

impl Add<u64> for Tick {
    type Output = Tick;

    fn add(self, ticks: u64) -> Tick {
        Tick(self.0.saturating_add(ticks))
    }
}

/// A point in game time, to an eighth of a tick.
///
/// A client draws a time between two ticks, and lag compensation has to rewind to that time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SubTick(pub u64);

impl SubTick {
    /// The number of sub-ticks in one tick.
    pub const PER_TICK: u64 = 8;

    /// The sub-tick nearest to a game time in seconds.
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds / TICK_SECONDS * Self::PER_TICK as f64).round() as u64)
    }

    /// The time `ticks` ticks before this one, but no earlier than zero.
    pub fn minus_ticks(self, ticks: u64) -> Self {
        Self(self.0.saturating_sub(ticks.saturating_mul(Self::PER_TICK)))
    }

    /// The number of ticks since `earlier`, or zero if `earlier` is still to come.
    pub fn ticks_since(self, earlier: Self) -> f64 {
        self.0.saturating_sub(earlier.0) as f64 / Self::PER_TICK as f64
    }
}

impl From<Tick> for SubTick {
    fn from(tick: Tick) -> Self {
        Self(tick.0.saturating_mul(Self::PER_TICK))
    }
}
