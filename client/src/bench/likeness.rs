//! Whether two ways of drawing the grass make the same picture.

use crate::render::Resolution;

/// Blades nearer than this count towards cover, in metres.
const NEAR_METRES: f32 = 15.0;
/// Pictures are compared at this size, where single blades no longer show.
const THUMBNAIL: Resolution = Resolution {
    width: 160,
    height: 90,
};

pub(super) struct Picture {
    /// Rows of red, green and blue, from 0 to 1.
    thumbnail: Vec<f64>,
    /// How many pixels show a near blade.
    pub near_grass: Option<usize>,
}

impl Picture {
    /// `pixels` are rows of red, green and blue. `blade_metres` is for those that show a blade.
    pub(super) fn new(pixels: &[u8], size: Resolution, blade_metres: Option<Vec<f32>>) -> Self {
        // Each pixel of a picture that is smaller than the thumbnail is used several times.
        let span = |index: u32, of: u32, whole: u32| {
            let first = index * whole / of;
            first..((index + 1) * whole / of).max(first + 1)
        };
        let mean = |index: u32| {
            let (texel, channel) = (index / 3, index % 3);
            let columns = span(texel % THUMBNAIL.width, THUMBNAIL.width, size.width);
            let rows = span(texel / THUMBNAIL.width, THUMBNAIL.height, size.height);
            let count = (columns.len() * rows.len()) as f64;
            let places = rows.flat_map(|y| columns.clone().map(move |x| y * size.width + x));
            places
                .map(|it| f64::from(pixels[(3 * it + channel) as usize]))
                .sum::<f64>()
                / count
                / 255.0
        };
        Self {
            thumbnail: (0..3 * THUMBNAIL.width * THUMBNAIL.height)
                .map(mean)
                .collect(),
            near_grass: blade_metres.map(|all| all.iter().filter(|&&it| it < NEAR_METRES).count()),
        }
    }

    /// The mean difference of each channel of the thumbnails, from 0 to 1.
    pub(super) fn difference(&self, other: &Self) -> f64 {
        let gaps = self
            .thumbnail
            .iter()
            .zip(&other.thumbnail)
            .map(|(a, b)| (a - b).abs());
        gaps.sum::<f64>() / self.thumbnail.len() as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grey(size: Resolution, shade: impl Fn(u32) -> u8) -> Picture {
        let pixels: Vec<_> = (0..size.width * size.height)
            .flat_map(|it| [shade(it); 3])
            .collect();
        Picture::new(&pixels, size, None)
    }

    #[test]
    fn fine_detail_makes_no_difference_and_a_change_of_shade_does() {
        let size = Resolution {
            width: 320,
            height: 180,
        };
        let (plain, striped) = (
            grey(size, |_| 100),
            grey(size, |it| [50, 150][it as usize % 2]),
        );
        assert!(plain.difference(&striped) < 1e-9);
        let tiny = grey(
            Resolution {
                width: 3,
                height: 1,
            },
            |_| 151,
        );
        assert!((plain.difference(&tiny) - 0.2).abs() < 1e-9);
    }
}
