//! The Korok Hunt client.
//!
//! ```text
//! keys -> input -> net (session) -> scene -> render, ui, audio
//! ```

mod app;
#[doc(hidden)]
pub mod audio;
mod bench;
mod bots;
mod cli;
mod fatal;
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
    fatal::run()
}
