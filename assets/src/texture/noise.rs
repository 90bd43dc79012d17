//! Two tiling textures, from which shaders take all their patterns.

use glam::{FloatExt, IVec2, Vec2, Vec4};
use korok_shared::math::Rng;

use super::{Image, dab};
use crate::{Whim, smoothstep};

const SIDE: u32 = 256;
/// Features across the texture, in the first octave.
const CELLS: i32 = 8;
const STROKES: u32 = 2600;

/// Red and green are two unrelated cloudy noises, centred on a half. Blue is the distance to the
/// nearest wall of a web of cells. Alpha is overlapping brush strokes, each of one value.
pub fn noise_texture() -> Image {
    let mut image = Image::painted(SIDE, |at| {
        Vec4::new(cloudy(at, 1), cloudy(at, 2), web(at, CELLS, 0.0).0, 0.5)
    });
    let mut dice = Rng::new(&[3]);
    for _ in 0..STROKES {
        let centre = Vec2::new(dice.within(0.0, 1.0), dice.within(0.0, 1.0));
        let (length, value) = (dice.within(0.012, 0.034), dice.within(0.0, 255.0));
        let slant = Vec2::from_angle(dice.within(-0.5, 0.5));
        dab(&mut image, centre, length, |pixel, offset| {
            let reach = (slant.rotate(offset) / Vec2::new(length, length / 2.2)).length();
            pixel[3] = f32::from(pixel[3]).lerp(value, smoothstep(1.0, 0.7, reach)) as u8;
        });
    }
    image
}

/// Broken stone. Red and green tilt each block, centred on a half; blue is the distance to the
/// nearest crack; alpha is one value for each block.
pub fn stone_texture() -> Image {
    Image::painted(SIDE, |at| {
        let warp = Vec2::new(
            gradient_noise(at, 2 * CELLS, 4),
            gradient_noise(at, 2 * CELLS, 5),
        );
        let (crack, mut dice) = web(at + warp * 0.012, CELLS + 2, 0.65);
        let [across, up, value] = [(); 3].map(|()| dice.within(0.0, 1.0));
        Vec4::new(across, up, 2.0 * crack, value)
    })
}

fn dice_of(cell: IVec2, cells: i32, layer: u64) -> Rng {
    let wrapped = cell.rem_euclid(IVec2::splat(cells));
    Rng::new(&[layer << 40 | (cells as u64) << 20 | (wrapped.y * cells + wrapped.x) as u64])
}

pub(crate) fn cloudy(at: Vec2, layer: u64) -> f32 {
    let octave = |index: i32| gradient_noise(at, CELLS << index, layer) * 0.46_f32.powi(index);
    0.5 + 0.62 * (0..4).map(octave).sum::<f32>()
}

fn gradient_noise(at: Vec2, cells: i32, layer: u64) -> f32 {
    let scaled = at * cells as f32;
    let (cell, within) = (scaled.floor().as_ivec2(), scaled.fract_gl());
    let corner = |x: i32, y: i32| {
        let mut dice = dice_of(cell + IVec2::new(x, y), cells, layer);
        let slope = Vec2::new(dice.within(-1.0, 1.0), dice.within(-1.0, 1.0)).normalize_or_zero();
        slope.dot(within - Vec2::new(x as f32, y as f32))
    };
    let ease = within.map(|t| t * t * t * (t * (6.0 * t - 15.0) + 10.0));
    corner(0, 0)
        .lerp(corner(1, 0), ease.x)
        .lerp(corner(0, 1).lerp(corner(1, 1), ease.x), ease.y)
}

/// How far `at` is from the nearest wall of a web of cells, and the dice of the cell that it is in.
/// `squareness` from 0 to 1 turns round cells into blocks.
fn web(at: Vec2, cells: i32, squareness: f32) -> (f32, Rng) {
    let scaled = at * cells as f32;
    let mut neighbours: [_; 9] = std::array::from_fn(|index| {
        let cell = scaled.floor().as_ivec2() + IVec2::new(index as i32 % 3, index as i32 / 3) - 1;
        let mut dice = dice_of(cell, cells, 0);
        let point = cell.as_vec2() + Vec2::new(dice.within(0.1, 0.9), dice.within(0.1, 0.9));
        let offset = point - scaled;
        (
            offset.length().lerp(offset.abs().max_element(), squareness),
            dice,
        )
    });
    neighbours.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let [(nearest, dice), (second, _), ..] = neighbours;
    (second - nearest, dice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_noise_tiles() {
        for along in [0.1, 0.45, 0.8] {
            let [left, right] = [0.0, 1.0].map(|x| Vec2::new(x, along));
            assert!((cloudy(left, 1) - cloudy(right, 1)).abs() < 1e-4);
            assert!((web(left, CELLS, 0.0).0 - web(right, CELLS, 0.0).0).abs() < 1e-4);
        }
    }
}
