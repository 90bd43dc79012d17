//! The Korok Hunt client.
//!
//! Data travels one way, from the player's keys to the picture and the sound:
//!
//! ```text
//! keys -> input -> net (session) -> scene -> render, ui, audio
//! ```
//!
//! One of two shells starts the game: `desktop` from a command line, or `browser` from a page.
//! `window` then runs the event loop and drives `app`, which owns the menu and the game. Whatever
//! depends on the system beneath is in `platform`.

#![cfg_attr(
    target_family = "wasm",
    allow(
        dead_code,
        unused_imports,
        reason = "only the desktop has `shot` and `bench`"
    )
)]

mod app;
#[doc(hidden)]
pub mod audio;
#[cfg(target_family = "wasm")]
#[warn(dead_code, unused_imports)]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod frame;
mod hiding;
mod hosting;
mod input;
mod journal;
#[doc(hidden)]
pub mod net;
mod platform;
mod profile;
mod render;
mod scene;
mod settings;
mod ui;
mod viewpoints;
mod window;

/// Runs the game with this process's command line.
#[cfg(not(target_family = "wasm"))]
pub fn main() -> std::process::ExitCode {
    desktop::main()
}
