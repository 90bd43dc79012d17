//! What both ends of Korok Hunt must agree on.
//!
//! Only [`transport`] and [`files`] touch the outside. Everything else takes time as an
//! argument, so a whole race can run on a virtual clock.
//!
//! One unit is a metre and Y is up. A yaw of zero faces -Z, and positive yaw turns left.

pub mod bot;
mod compat;
pub mod files;
pub mod math;
pub mod movement;
pub mod protocol;
pub mod session;
pub mod time;
pub mod transport;
pub mod world;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What is behind these locks is whole between statements, so another thread's panic spoils none.
#[doc(hidden)]
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
