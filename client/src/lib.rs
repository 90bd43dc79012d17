//! The Korok Hunt client.
//!
//! Data travels one way, from the player's keys to the picture and the sound:
//!
//! ```text
//! keys -> input -> net (session) -> scene -> render, ui, audio
//! ```
//!
//! `cli` picks a command. To play, `window` runs the event loop and drives `app`, which owns the
//! menu and the game. Whatever depends on the operating system is in `platform`.

mod app;
#[doc(hidden)]
pub mod audio;
mod bench;
mod bots;
mod cli;
mod fatal_error;
mod frame;
mod hiding;
mod input;
#[doc(hidden)]
pub mod net;
mod platform;
mod profile;
mod render;
mod scene;
mod settings;
mod shot;
mod ui;
mod viewpoints;
mod window;

/// Runs the game with this process's command line.
pub fn main() -> std::process::ExitCode {
    fatal_error::run_and_report(cli::run)
}
