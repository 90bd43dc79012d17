//! The look and sound of Korok Hunt: readable data in `data/`, and the code that turns it into
//! meshes, textures and samples. Nothing here knows of a GPU or an audio device.

pub mod clouds;
mod compat;
pub mod daylight;
pub mod mesh;
pub mod model;
pub mod palette;
pub mod plant;
mod preetham;
mod random;
pub mod rock;
pub mod sound;
pub mod texture;
pub mod weather;

/// Reads one of the embedded data files. The tests read each, so this fails only for their author.
fn parse<T: serde::de::DeserializeOwned>(text: &str) -> T {
    toml::from_str(text).unwrap_or_else(|error| panic!("a data file is wrong: {error}"))
}

/// [`korok_shared::math::smoothstep`], for the `f32` that art is made in.
fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    korok_shared::math::smoothstep(from.into(), to.into(), value.into()) as f32
}

/// The rolls of [`korok_shared::math::Dice`] that art needs.
trait Whim {
    fn within(&mut self, low: f32, high: f32) -> f32;

    /// A direction, with none likelier than another.
    fn direction(&mut self) -> glam::Vec3 {
        let rise = self.within(-1.0, 1.0);
        let level = glam::Vec2::from_angle(self.within(0.0, std::f32::consts::TAU));
        let level = level * (1.0 - rise * rise).sqrt();
        glam::Vec3::new(level.x, rise, level.y)
    }
}

impl Whim for korok_shared::math::Rng {
    fn within(&mut self, low: f32, high: f32) -> f32 {
        self.range(low.into(), high.into()) as f32
    }
}
