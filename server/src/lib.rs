//! The authoritative server of Korok Hunt.
//!
//! [`Room`] is the whole server for one race, with no socket, clock, thread or disk.
//!
//! The default feature `native` adds what surrounds a room on an operating system. Its `Server`
//! runs a room on a thread of its own, for players who connect by QUIC. The `korok-server` program
//! and the game's `host` command are both thin shells around that. Without the feature, the crate
//! compiles for `wasm32-unknown-unknown`.

mod address;
#[doc(hidden)]
pub mod daily;
mod game;
mod metrics;
mod nearest;
mod rate_limit;
mod replication;
mod room;

pub use address::Origin;
#[doc(hidden)]
pub use metrics::{DatagramCounter, Metrics};
#[doc(hidden)]
pub use room::BotTrial;
pub use room::{AdminCommand, Ban, PlayerSelector, RaceResult, Room, RoomOptions, RoomOutput};

#[cfg(feature = "native")]
mod compat;
#[cfg(feature = "native")]
mod config;
#[cfg(feature = "native")]
mod http;
#[cfg(feature = "native")]
mod logging;
#[cfg(feature = "native")]
mod monitoring;
#[cfg(feature = "native")]
mod net;
#[cfg(feature = "native")]
mod ops;
#[cfg(feature = "native")]
mod output;
#[cfg(feature = "native")]
mod reach;
#[cfg(feature = "native")]
mod relay;
#[cfg(feature = "native")]
mod replay_files;
#[cfg(feature = "native")]
mod server;
#[cfg(feature = "native")]
mod signal;
#[cfg(feature = "native")]
mod simulate;
#[cfg(feature = "native")]
mod start_error;
#[cfg(feature = "native")]
mod store;
#[cfg(feature = "native")]
mod terminal;
#[cfg(feature = "native")]
mod web;

#[cfg(feature = "native")]
pub use self::{
    compat::*,
    config::Config,
    reach::{PortForwardError, PortForwardStatus},
    server::Server,
    simulate::{SimulatedRace, simulate},
    start_error::StartError,
    store::{RaceHistory, StoredRace},
};
#[cfg(feature = "native")]
#[doc(hidden)]
pub use self::{
    config::LogFormat,
    logging::recent_log,
    ops::serve,
    relay::{RelayOptions, serve_relay},
    replay_files::{ReplayFolder, read_replay},
    signal::StopSignal,
    terminal::{print, run_program, run_program_with_reporter},
    web::installed_page_folder,
};
