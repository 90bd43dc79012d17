//! Game time, counted in ticks since the server started.

pub use crate::compat::time::*;
use std::{ops::Add, time::Duration};

use serde::{Deserialize, Serialize};

/// Simulation steps in one second.
pub const TICKS_PER_SECOND: u64 = 60;
/// The length of one step, in seconds.
pub const TICK_SECONDS: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// The length of one step.
pub const TICK_DURATION: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND);
/// Steps between two datagrams, in either direction.
pub const TICKS_PER_DATAGRAM: u64 = 2;

/// The time between two datagrams, in seconds.
pub const DATAGRAM_INTERVAL_SECONDS: f64 = TICKS_PER_DATAGRAM as f64 * TICK_SECONDS;

/// A step of game time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    /// Ticks that have passed since `earlier`, or zero if it is still to come.
    pub fn ticks_since(self, earlier: Tick) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    /// This moment in seconds since the server started.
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

/// Game time to an eighth of a tick. What is on a screen is between two ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SubTick(pub u64);

impl SubTick {
    /// How many make a tick.
    pub const PER_TICK: u64 = 8;

    /// The nearest to a time in seconds.
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds / TICK_SECONDS * Self::PER_TICK as f64).round() as u64)
    }

    /// The moment some ticks before this one, or the first of all.
    pub fn minus_ticks(self, ticks: u64) -> Self {
        Self(self.0.saturating_sub(ticks.saturating_mul(Self::PER_TICK)))
    }

    /// Ticks that have passed since `earlier`, or zero if it is still to come.
    pub fn ticks_since(self, earlier: Self) -> f64 {
        self.0.saturating_sub(earlier.0) as f64 / Self::PER_TICK as f64
    }
}

impl From<Tick> for SubTick {
    fn from(tick: Tick) -> Self {
        Self(tick.0.saturating_mul(Self::PER_TICK))
    }
}
