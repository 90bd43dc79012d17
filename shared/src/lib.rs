//! What the client and the server of Korok Hunt must agree on.
//!
//! Only `transport`, `relay` and `files` do any I/O. Everything else takes time as an argument, so
//! a whole race can run on a virtual clock.
//!
//! The default feature `native` holds whatever needs an operating system: `transport`, the disk in
//! `files`, and the thread that streams tiles. Without it, the crate compiles for
//! `wasm32-unknown-unknown`, where the feature `relay` is still to be had.
//!
//! One unit is a metre and Y is up. A yaw of zero faces -Z, and positive yaw turns left.

pub mod bot;
pub mod climate;
mod compat;
pub mod connection;
#[doc(hidden)]
pub mod daily;
pub mod files;
mod hash;
pub mod math;
pub mod movement;
pub mod player_key;
pub mod protocol;
#[cfg(feature = "relay")]
mod quic;
#[cfg(feature = "relay")]
pub mod relay;
#[doc(hidden)]
pub mod replay;
pub mod rules;
pub mod session;
#[cfg(feature = "native")]
pub mod streaming;
mod text;
pub mod time;
#[cfg(feature = "native")]
pub mod transport;
pub mod world;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex, even if it is poisoned.
///
/// The data behind the game's locks is consistent between any two statements, so a panic on another
/// thread cannot leave it half changed.
#[doc(hidden)]
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
