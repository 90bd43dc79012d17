//! The authoritative server of Korok Hunt.
//!
//! [`Server`] runs one race on a thread of its own. The `korok-server` program and the game's
//! `host` command are both thin shells around it.

mod address;
mod arena;
mod config;
mod game;
mod logging;
mod net;
mod ops;
mod output;
mod rate_limit;
mod reach;
mod replication;
mod signal;
mod simulate;
mod store;
mod terminal;

pub use config::Config;
#[doc(hidden)]
pub use logging::{LogFormat, recent_log};
#[doc(hidden)]
pub use net::Metrics;
pub use net::{Server, StartError};
#[doc(hidden)]
pub use ops::serve;
pub use reach::{PortForwardError, PortForwardStatus};
#[doc(hidden)]
pub use signal::StopSignal;
pub use simulate::{SimulatedRace, simulate};
pub use store::{RaceHistory, StoredRace};
#[doc(hidden)]
pub use terminal::{print, print_invite, run_program, run_program_with_reporter};
