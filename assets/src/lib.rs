//! The procedural art and sound of Korok Hunt.
//!
//! `data/` holds readable TOML, and the code here turns it into meshes, textures and audio
//! samples. Nothing in this crate knows of a GPU or an audio device.

#[doc(hidden)]
pub mod album;
pub mod clouds;
mod compat;
pub mod daylight;
#[doc(hidden)]
pub mod landmark;
pub mod mesh;
pub mod model;
pub mod palette;
pub mod plant;
mod polyhedron;
mod preetham;
mod random;
pub mod rock;
pub mod season;
pub mod sound;
pub mod texture;
#[doc(hidden)]
pub mod undergrowth;
pub mod weather;

/// Parses one of the embedded data files.
///
/// The tests parse every file, so only someone who is editing a file can see the panic.
fn parse<T: serde::de::DeserializeOwned>(text: &str) -> T {
    toml::from_str(text).unwrap_or_else(|error| panic!("a data file is wrong: {error}"))
}

/// The `f32` form of [`korok_shared::math::smoothstep`]. The edges may be in either order.
fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    korok_shared::math::smoothstep(from.into(), to.into(), value.into()) as f32
}
