//! The game's few textures, all painted by code.

mod noise;
mod sprites;

use glam::{Vec2, Vec4};

pub(crate) use noise::cloudy;
pub use noise::{noise_texture, stone_texture};
pub use sprites::{Sprite, sprite_texture};

/// A square RGBA picture whose side is a power of two.
#[derive(Clone)]
pub struct Image {
    /// In pixels.
    pub side: u32,
    /// Row by row.
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Asks `paint` for each pixel, by where its middle is from 0 to 1.
    pub(crate) fn painted(side: u32, mut paint: impl FnMut(Vec2) -> Vec4) -> Self {
        let pixel = |index: u32| {
            let at = (Vec2::new((index % side) as f32, (index / side) as f32) + 0.5) / side as f32;
            paint(at)
                .to_array()
                .map(|channel| (channel * 255.0).round() as u8)
        };
        Self {
            side,
            pixels: (0..side * side).map(pixel).collect(),
        }
    }

    /// The picture and all its mipmaps, largest first.
    pub fn mipmaps(self) -> Vec<Image> {
        std::iter::successors(Some(self), |image| (image.side > 1).then(|| image.halved()))
            .collect()
    }

    fn halved(&self) -> Self {
        let side = self.side as usize;
        Self::painted(self.side / 2, |at| {
            let first =
                (at.y * side as f32 - 0.5) as usize * side + (at.x * side as f32 - 0.5) as usize;
            let block = [0, 1, side, side + 1].map(|step| self.pixels[first + step].map(f32::from));
            block.map(Vec4::from).iter().sum::<Vec4>() / (4.0 * 255.0)
        })
    }
}

/// Calls `paint` for each pixel within `radius` of `centre`, with the pixel's offset from it.
///
/// Lengths are shares of the image's side, and the image wraps round.
pub(crate) fn dab(
    image: &mut Image,
    centre: Vec2,
    radius: f32,
    mut paint: impl FnMut(&mut [u8; 4], Vec2),
) {
    let side = image.side as i32;
    let [low, high] =
        [centre - radius, centre + radius].map(|it| (it * side as f32).floor().as_ivec2());
    for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
        let offset = (Vec2::new(x as f32, y as f32) + 0.5) / side as f32 - centre;
        paint(
            &mut image.pixels[(y.rem_euclid(side) * side + x.rem_euclid(side)) as usize],
            offset,
        );
    }
}
