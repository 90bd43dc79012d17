//! The Korok Hunt client.
//!
//! ```text
//! keys -> input -> net (session) -> scene -> render, ui, audio
//! ```

#[doc(hidden)]
pub mod audio;
mod bots;
mod cli;
mod input;
#[doc(hidden)]
pub mod net;
mod profile;
mod render;
mod scene;
mod settings;
mod shot;
mod ui;
mod window;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Runs the game with this process's command line.
pub fn main() -> std::process::ExitCode {
    korok_server::run(cli::run)
}

/// What is behind these locks is whole between statements, so another thread's panic spoils none.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
