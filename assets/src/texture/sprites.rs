//! The pictures on the cards that make up a crown.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{FloatExt, Vec2, Vec4};
use korok_shared::math::Rng;

use super::{Image, dab};
use crate::{Whim, smoothstep};

const SIDE: u32 = 256;

/// The pictures, in the order of their layers in the texture.
#[derive(Clone, Copy)]
pub enum Sprite {
    /// A whole lobe of a broadleaf tree.
    LeafMass,
    /// A handful of its leaves.
    LeafSprig,
    /// A whole tier of a pine.
    NeedleMass,
    /// One drooping bough.
    NeedleSprig,
}

impl Sprite {
    /// All of them.
    pub const ALL: [Self; 4] = [
        Self::LeafMass,
        Self::LeafSprig,
        Self::NeedleMass,
        Self::NeedleSprig,
    ];
}

/// Red is coverage, and green is a value that differs from leaf to leaf. The first row is the
/// bottom of the picture.
pub fn sprite_texture(sprite: Sprite) -> Image {
    let mut image = Image::painted(SIDE, |_| Vec4::new(0.0, 0.5, 0.0, 0.0));
    let dice = &mut Rng::new(&[sprite as u64]);
    let (middle, down) = (Vec2::splat(0.5), -FRAC_PI_2);
    match sprite {
        Sprite::LeafMass => {
            // Leaves in tufts, the outer ones first, give a scalloped edge.
            for tuft in (0..46).rev() {
                let angle = tuft as f32 * 2.4;
                let reach = (tuft as f32 / 46.0).sqrt() * dice.within(0.33, 0.39);
                let (centre, value) = (
                    middle + Vec2::from_angle(angle) * reach,
                    dice.within(0.2, 0.8),
                );
                for _ in 0..26 {
                    let way = dice.within(0.0, TAU);
                    let base = centre + Vec2::from_angle(way) * dice.within(-0.02, 0.045);
                    leaf(
                        &mut image,
                        base,
                        way,
                        [0.062, 0.018],
                        value + dice.within(-0.2, 0.2),
                    );
                }
            }
        }
        Sprite::LeafSprig => {
            for index in (0..30).rev() {
                let angle = index as f32 * 2.4;
                let base = middle + Vec2::from_angle(angle) * (index as f32 / 30.0).sqrt() * 0.27;
                let size = [dice.within(0.17, 0.22), 0.058];
                leaf(
                    &mut image,
                    base,
                    angle + dice.within(-0.7, 0.7),
                    size,
                    dice.within(0.0, 1.0),
                );
            }
        }
        Sprite::NeedleMass => {
            for index in (0..420).rev() {
                let (fall, side) = ((index as f32 / 420.0).powf(0.6), dice.within(-1.0, 1.0));
                let sag = 0.1 * fall * (1.0 - side * side);
                let base = Vec2::new(0.5 + 0.35 * side * fall, 0.99.lerp(0.3, fall) - sag);
                let way = down + side * 0.4.lerp(1.0, fall);
                leaf(&mut image, base, way, [0.16, 0.018], dice.within(0.0, 1.0));
            }
        }
        Sprite::NeedleSprig => {
            for index in (0..34).rev() {
                let side = dice.within(-1.0, 1.0);
                let base = Vec2::new(0.5 + 0.1 * side, 0.92 - index as f32 * 0.013);
                leaf(
                    &mut image,
                    base,
                    down + 0.8 * side,
                    [0.44, 0.035],
                    dice.within(0.0, 1.0),
                );
            }
        }
    }
    image
}

/// Paints one pointed leaf from `base` towards the angle `way`.
fn leaf(image: &mut Image, base: Vec2, way: f32, [length, half_width]: [f32; 2], value: f32) {
    let along = Vec2::from_angle(way);
    dab(
        image,
        base + along * length / 2.0,
        length / 2.0,
        |pixel, offset| {
            let lengthwise = 2.0 * offset.dot(along) / length;
            let inside =
                half_width * (1.0 - lengthwise * lengthwise) - offset.perp_dot(along).abs();
            let cover = smoothstep(-1.0, 1.0, inside * SIDE as f32);
            pixel[0] = pixel[0].max((cover * 255.0) as u8);
            pixel[1] = f32::from(pixel[1]).lerp(value * 255.0, cover) as u8;
        },
    );
}
