//! Game time, counted in ticks since the server started.

use std::{ops::Add, time::Duration};

use serde::{Deserialize, Serialize};

/// Simulation steps in one second.
pub const TICKS_PER_SECOND: u64 = 60;
/// The length of one step, in seconds.
pub const TICK_SECONDS: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// The length of one step.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND);
/// Steps between two datagrams, in either direction.
pub const TICKS_PER_DATAGRAM: u64 = 2;

/// A moment in game time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    /// Ticks that have passed since `earlier`, or zero if it is still to come.
    pub fn since(self, earlier: Tick) -> u64 {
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
