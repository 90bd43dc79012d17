//! The browser's shell: the functions that the page and its Workers call.
//!
//! The page and every Worker run their own instance of this one program. `main.js`
//! calls [`start_game`]. A Worker calls only what is in one of `jobs`, `room` and `sound`.

#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]

mod console;
mod jobs;
mod page;
mod room;
mod sound;

use korok_shared::{movement::movement_hash, world::terrain_hash};
use wasm_bindgen::prelude::*;

use crate::{
    app::{App, LaunchMode},
    audio::Audio,
    window::{GameEventLoop, WindowOptions},
};
use page::PageObserver;

/// Runs in every instance, before anything else.
#[wasm_bindgen(start)]
fn set_up_instance() {
    console::install();
}

/// Starts the game. `link` is the fragment of the page's URL, which is empty for the menu.
#[wasm_bindgen(js_name = startGame)]
pub fn start_game(link: &str, has_diagnostics: bool) -> Result<(), JsError> {
    let launch = match link {
        "" => LaunchMode::Menu,
        _ => LaunchMode::of_link(link),
    };
    play(launch, has_diagnostics).map_err(|error| JsError::new(&error.to_string()))
}

/// The hashes of terrain and of movement, which must be the same here as in a native build.
#[wasm_bindgen(js_name = determinismHashes)]
pub fn determinism_hashes() -> Vec<u64> {
    vec![terrain_hash(), movement_hash()]
}

fn play(launch: LaunchMode, has_diagnostics: bool) -> anyhow::Result<()> {
    let (audio, audio_output) = Audio::new();
    let app = App::for_user(launch, audio)?;
    sound::start(audio_output)?;
    let observer = Box::new(PageObserver { has_diagnostics });
    GameEventLoop::new()?.run(app, WindowOptions::default(), observer)
}
