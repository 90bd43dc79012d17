//! Two tiling noise textures, from which the shaders take all their patterns.
//!
//! They are made of fractal Perlin noise, Worley (cellular) noise and random brush strokes.

use glam::{FloatExt, IVec2, Vec2, Vec4};
use korok_shared::math::Rng;

use super::Image;
use crate::{random::RngExt, smoothstep};

const TEXTURE_PIXELS: u32 = 256;
/// The number of lattice cells across the texture, in the first octave.
const BASE_CELLS: i32 = 8;
const OCTAVES: i32 = 4;
/// The amplitude of each octave, relative to the one before it.
const PERSISTENCE: f32 = 0.46;
const BRUSH_STROKES: u32 = 2600;
const BRUSH_RNG_SEED: u64 = 3;

/// Generates the general-purpose noise texture.
///
/// Red and green are two unrelated fractal noises, centred on a half. Blue is the distance to the
/// nearest edge of a Worley cell. Alpha is overlapping brush strokes, each of one value.
pub fn noise_texture() -> Image {
    let mut image = Image::from_fn(TEXTURE_PIXELS, |uv| {
        let worley = worley_noise(uv, BASE_CELLS, 0.0);
        Vec4::new(
            fractal_noise(uv, 1),
            fractal_noise(uv, 2),
            worley.edge_distance,
            0.5,
        )
    });
    let mut rng = Rng::new(&[BRUSH_RNG_SEED]);
    for _ in 0..BRUSH_STROKES {
        paint_brush_stroke(&mut image, &mut rng);
    }
    image
}

/// Generates the texture of broken stone, from domain-warped Worley noise.
///
/// Red and green are each block's tilt, centred on a half. Blue is the distance to the nearest
/// crack. Alpha is one random value for each block.
pub fn stone_texture() -> Image {
    Image::from_fn(TEXTURE_PIXELS, |uv| {
        let warp = Vec2::new(
            perlin_noise(uv, 2 * BASE_CELLS, 4),
            perlin_noise(uv, 2 * BASE_CELLS, 5),
        );
        let mut block = worley_noise(uv + warp * 0.012, BASE_CELLS + 2, 0.65);
        let tilt = block.cell_rng.point_in_square(0.0, 1.0);
        let value = block.cell_rng.range_f32(0.0, 1.0);
        Vec4::new(tilt.x, tilt.y, 2.0 * block.edge_distance, value)
    })
}

/// Paints one soft-edged ellipse into the alpha channel.
fn paint_brush_stroke(image: &mut Image, rng: &mut Rng) {
    let centre = rng.point_in_square(0.0, 1.0);
    let half_length = rng.range_f32(0.012, 0.034);
    let value = rng.range_f32(0.0, 255.0);
    let slant = Vec2::from_angle(rng.range_f32(-0.5, 0.5));
    let radii = Vec2::new(half_length, half_length / 2.2);
    image.splat(centre, half_length, |pixel, offset| {
        let distance = (slant.rotate(offset) / radii).length();
        pixel[3] = f32::from(pixel[3]).lerp(value, smoothstep(1.0, 0.7, distance)) as u8;
    });
}

/// Sums octaves of Perlin noise (fractional Brownian motion). The result is centred on a half.
pub(crate) fn fractal_noise(uv: Vec2, seed: u64) -> f32 {
    let octave = |index: i32| perlin_noise(uv, BASE_CELLS << index, seed) * PERSISTENCE.powi(index);
    0.5 + 0.62 * (0..OCTAVES).map(octave).sum::<f32>()
}

fn perlin_noise(uv: Vec2, cells: i32, seed: u64) -> f32 {
    let scaled = uv * cells as f32;
    let cell = scaled.floor().as_ivec2();
    let in_cell = scaled.fract_gl();
    let corner = |x: i32, y: i32| {
        let mut rng = cell_rng(cell + IVec2::new(x, y), cells, seed);
        let gradient = rng.point_in_square(-1.0, 1.0).normalize_or_zero();
        gradient.dot(in_cell - Vec2::new(x as f32, y as f32))
    };
    let fade = in_cell.map(|t| t * t * t * (t * (6.0 * t - 15.0) + 10.0));
    let bottom = corner(0, 0).lerp(corner(1, 0), fade.x);
    let top = corner(0, 1).lerp(corner(1, 1), fade.x);
    bottom.lerp(top, fade.y)
}

struct WorleySample {
    /// The distance to the second nearest feature point less that to the nearest (F2 - F1), which
    /// is zero on the edge of a cell.
    edge_distance: f32,
    /// A generator that is the same everywhere in the cell.
    cell_rng: Rng,
}

/// Samples Worley noise. As `squareness` goes from 0 to 1, the metric goes from Euclidean to
/// Chebyshev distance, which turns round cells into blocks.
fn worley_noise(uv: Vec2, cells: i32, squareness: f32) -> WorleySample {
    let scaled = uv * cells as f32;
    let mut neighbours: [_; 9] = std::array::from_fn(|index| {
        let step = IVec2::new(index as i32 % 3, index as i32 / 3) - 1;
        let cell = scaled.floor().as_ivec2() + step;
        let mut rng = cell_rng(cell, cells, 0);
        let feature_point = cell.as_vec2() + rng.point_in_square(0.1, 0.9);
        let offset = feature_point - scaled;
        let distance = offset.length().lerp(offset.abs().max_element(), squareness);
        (distance, rng)
    });
    neighbours.sort_unstable_by(|(a, _), (b, _)| a.total_cmp(b));
    let [(nearest, cell_rng), (second_nearest, _), ..] = neighbours;
    WorleySample {
        edge_distance: second_nearest - nearest,
        cell_rng,
    }
}

/// Returns the generator of one lattice cell. Cells wrap round, which makes the noise tile.
fn cell_rng(cell: IVec2, cells: i32, seed: u64) -> Rng {
    let wrapped = cell.rem_euclid(IVec2::splat(cells));
    Rng::new(&[seed << 40 | (cells as u64) << 20 | (wrapped.y * cells + wrapped.x) as u64])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_noise_tiles() {
        let edge_distance = |uv| worley_noise(uv, BASE_CELLS, 0.0).edge_distance;
        for y in [0.1, 0.45, 0.8] {
            let left = Vec2::new(0.0, y);
            let right = Vec2::new(1.0, y);
            assert!((fractal_noise(left, 1) - fractal_noise(right, 1)).abs() < 1e-4);
            assert!((edge_distance(left) - edge_distance(right)).abs() < 1e-4);
        }
    }
}
