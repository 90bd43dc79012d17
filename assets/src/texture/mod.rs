//! The game's few textures, all of them procedural, and the image type that holds them.

mod noise;
mod sprites;

use glam::{Vec2, Vec4};
use serde::{Deserialize, Serialize};

pub(crate) use noise::fractal_noise;
pub use noise::{noise_texture, stone_texture};
pub use sprites::{FoliageSprite, sprite_texture};

pub use crate::compat::texture::*;

/// A square RGBA image whose side is a power of two.
#[derive(Clone, Serialize, Deserialize)]
pub struct Image {
    /// The width and height, in pixels.
    pub side: u32,
    /// The pixels, row by row.
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Makes an image by calling `colour_at` with the UV coordinates of each pixel's centre.
    pub(crate) fn from_fn(side: u32, mut colour_at: impl FnMut(Vec2) -> Vec4) -> Self {
        let mut pixels = Vec::with_capacity((side * side) as usize);
        for y in 0..side {
            for x in 0..side {
                let uv = (Vec2::new(x as f32, y as f32) + 0.5) / side as f32;
                let colour = colour_at(uv).to_array();
                pixels.push(colour.map(|channel| (channel * 255.0).round() as u8));
            }
        }
        Self { side, pixels }
    }

    /// Returns the image and all its mipmaps, largest first.
    pub fn mipmaps(self) -> Vec<Image> {
        let next_level = |image: &Image| (image.side > 1).then(|| image.downsampled());
        std::iter::successors(Some(self), next_level).collect()
    }

    /// Calls `paint` for each pixel of the square that reaches `radius` from `centre`, with the
    /// pixel's offset from that centre.
    ///
    /// Positions and lengths are in UV units, and the image wraps round at its edges.
    pub(crate) fn splat(
        &mut self,
        centre: Vec2,
        radius: f32,
        mut paint: impl FnMut(&mut [u8; 4], Vec2),
    ) {
        let side = self.side as i32;
        let min = ((centre - radius) * side as f32).floor().as_ivec2();
        let max = ((centre + radius) * side as f32).floor().as_ivec2();
        for y in min.y..=max.y {
            for x in min.x..=max.x {
                let offset = (Vec2::new(x as f32, y as f32) + 0.5) / side as f32 - centre;
                let index = y.rem_euclid(side) * side + x.rem_euclid(side);
                paint(&mut self.pixels[index as usize], offset);
            }
        }
    }

    /// Returns the pixel at some UV coordinates, if they are within the image.
    pub(crate) fn pixel_at(&self, uv: Vec2) -> Option<[u8; 4]> {
        let pixel = (uv * self.side as f32).as_uvec2();
        let is_inside = uv.min_element() >= 0.0 && pixel.max_element() < self.side;
        is_inside.then(|| self.pixels[(pixel.y * self.side + pixel.x) as usize])
    }

    /// Halves the image with a 2 by 2 box filter.
    pub(crate) fn downsampled(&self) -> Self {
        let side = self.side as usize;
        Self::from_fn(self.side / 2, |uv| {
            let column = (uv.x * side as f32 - 0.5) as usize;
            let row = (uv.y * side as f32 - 0.5) as usize;
            let first = row * side + column;
            let sources = [first, first + 1, first + side, first + side + 1];
            let colours = sources.map(|index| Vec4::from(self.pixels[index].map(f32::from)));
            colours.iter().sum::<Vec4>() / (4.0 * 255.0)
        })
    }
}
