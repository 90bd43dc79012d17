//! Measures whether two ways of drawing the grass make the same picture.

use std::ops::Range;

use crate::render::Resolution;

/// Blades nearer than this count towards the grass cover.
const NEAR_GRASS_METRES: f32 = 15.0;
/// Pictures are compared at this size, where single blades no longer show.
const THUMBNAIL: Resolution = Resolution {
    width: 160,
    height: 90,
};
const CHANNELS: u32 = 3;

/// The parts of a rendered frame that are compared with another's.
pub(super) struct PictureSummary {
    /// The picture shrunk by a box filter, as rows of red, green and blue from 0 to 1.
    thumbnail: Vec<f64>,
    /// How many pixels show a near blade, or `None` if that cannot be measured.
    pub near_grass_pixels: Option<usize>,
}

impl PictureSummary {
    /// `rgb` holds rows of red, green and blue. `grass_depths_metres` holds the depth of each pixel
    /// that shows a blade.
    pub(super) fn new(rgb: &[u8], size: Resolution, grass_depths_metres: Option<Vec<f32>>) -> Self {
        let near_grass_pixels = grass_depths_metres.map(|depths| {
            let near = depths.iter().filter(|&&depth| depth < NEAR_GRASS_METRES);
            near.count()
        });
        Self {
            thumbnail: thumbnail(rgb, size),
            near_grass_pixels,
        }
    }

    /// The mean absolute difference between the channels of two thumbnails, from 0 to 1.
    pub(super) fn mean_difference(&self, other: &Self) -> f64 {
        let pairs = self.thumbnail.iter().zip(&other.thumbnail);
        let total: f64 = pairs.map(|(a, b)| (a - b).abs()).sum();
        total / self.thumbnail.len() as f64
    }
}

fn thumbnail(rgb: &[u8], size: Resolution) -> Vec<f64> {
    let mut thumbnail = Vec::new();
    for thumbnail_y in 0..THUMBNAIL.height {
        let rows = source_span(thumbnail_y, THUMBNAIL.height, size.height);
        for thumbnail_x in 0..THUMBNAIL.width {
            let columns = source_span(thumbnail_x, THUMBNAIL.width, size.width);
            let pixel_count = (columns.len() * rows.len()) as f64;
            for channel in 0..CHANNELS {
                let mut sum = 0.0;
                for y in rows.clone() {
                    for x in columns.clone() {
                        sum += f64::from(rgb[(CHANNELS * (y * size.width + x) + channel) as usize]);
                    }
                }
                thumbnail.push(sum / pixel_count / 255.0);
            }
        }
    }
    thumbnail
}

/// The rows or columns of a picture that one row or column of its thumbnail covers.
///
/// The span is never empty, so a picture that is smaller than the thumbnail repeats its pixels.
fn source_span(index: u32, thumbnail_length: u32, source_length: u32) -> Range<u32> {
    let start = index * source_length / thumbnail_length;
    let end = (index + 1) * source_length / thumbnail_length;
    start..end.max(start + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grey_picture(width: u32, height: u32, shade_of_pixel: impl Fn(u32) -> u8) -> PictureSummary {
        let rgb: Vec<_> = (0..width * height)
            .flat_map(|pixel| [shade_of_pixel(pixel); 3])
            .collect();
        PictureSummary::new(&rgb, Resolution { width, height }, None)
    }

    #[test]
    fn fine_detail_makes_no_difference_and_a_change_of_shade_does() {
        let plain = grey_picture(320, 180, |_| 100);
        let striped = grey_picture(320, 180, |pixel| [50, 150][pixel as usize % 2]);
        assert!(plain.mean_difference(&striped) < 1e-9);

        let tiny_and_lighter = grey_picture(3, 1, |_| 151);
        assert!((plain.mean_difference(&tiny_and_lighter) - 0.2).abs() < 1e-9);
    }
}
