//! The textures of the leaf cards that make up a plant's crown, painted leaf by leaf.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{FloatExt, Vec2, Vec4};
use korok_shared::math::Rng;

use super::Image;
use crate::{
    random::{GOLDEN_ANGLE, RngExt},
    smoothstep,
};

const TEXTURE_PIXELS: u32 = 256;
const CENTRE: Vec2 = Vec2::splat(0.5);
/// The angle of a leaf that points straight down.
const DOWN: f32 = -FRAC_PI_2;

/// The leaf card textures, in the order of their layers in the texture array.
#[derive(Clone, Copy)]
pub enum FoliageSprite {
    /// A whole lobe of a broadleaf tree's crown.
    LeafMass,
    /// A handful of broad leaves.
    LeafSprig,
    /// A whole tier of a pine.
    NeedleMass,
    /// One drooping bough of a pine.
    NeedleSprig,
}

impl FoliageSprite {
    /// Every sprite, in the order of their layers.
    pub const ALL: [Self; 4] = [
        Self::LeafMass,
        Self::LeafSprig,
        Self::NeedleMass,
        Self::NeedleSprig,
    ];
}

/// Paints a sprite. The first row is the bottom of the picture.
///
/// Red is coverage, and green is a value that differs from leaf to leaf.
pub fn sprite_texture(sprite: FoliageSprite) -> Image {
    let mut image = Image::from_fn(TEXTURE_PIXELS, |_| Vec4::new(0.0, 0.5, 0.0, 0.0));
    let mut rng = Rng::new(&[sprite as u64]);
    match sprite {
        FoliageSprite::LeafMass => paint_leaf_mass(&mut image, &mut rng),
        FoliageSprite::LeafSprig => paint_leaf_sprig(&mut image, &mut rng),
        FoliageSprite::NeedleMass => paint_needle_mass(&mut image, &mut rng),
        FoliageSprite::NeedleSprig => paint_needle_sprig(&mut image, &mut rng),
    }
    image
}

/// Paints leaves in tufts, outermost first, which gives a scalloped edge.
fn paint_leaf_mass(image: &mut Image, rng: &mut Rng) {
    const TUFTS: u32 = 46;
    const LEAVES_PER_TUFT: u32 = 26;
    for tuft in (0..TUFTS).rev() {
        let distance = (tuft as f32 / TUFTS as f32).sqrt() * rng.range_f32(0.33, 0.39);
        let tuft_centre = CENTRE + Vec2::from_angle(tuft as f32 * GOLDEN_ANGLE) * distance;
        let tuft_value = rng.range_f32(0.2, 0.8);
        for _ in 0..LEAVES_PER_TUFT {
            let angle = rng.range_f32(0.0, TAU);
            let leaf = Leaf {
                base: tuft_centre + Vec2::from_angle(angle) * rng.range_f32(-0.02, 0.045),
                angle,
                length: 0.062,
                half_width: 0.018,
                value: tuft_value + rng.range_f32(-0.2, 0.2),
            };
            leaf.paint(image);
        }
    }
}

/// Paints a rosette of leaves that point outwards.
fn paint_leaf_sprig(image: &mut Image, rng: &mut Rng) {
    const LEAVES: u32 = 30;
    for index in (0..LEAVES).rev() {
        let outwards = index as f32 * GOLDEN_ANGLE;
        let outwardness = (index as f32 / LEAVES as f32).sqrt();
        let leaf = Leaf {
            base: CENTRE + Vec2::from_angle(outwards) * outwardness * 0.27,
            length: rng.range_f32(0.17, 0.22),
            half_width: 0.058,
            angle: outwards + rng.range_f32(-0.7, 0.7),
            value: rng.range_f32(0.0, 1.0),
        };
        leaf.paint(image);
    }
}

/// Paints a cone of needles from the bottom up, so that the higher needles overlap the lower.
fn paint_needle_mass(image: &mut Image, rng: &mut Rng) {
    const NEEDLES: u32 = 420;
    for index in (0..NEEDLES).rev() {
        let descent = (index as f32 / NEEDLES as f32).powf(0.6);
        let side = rng.range_f32(-1.0, 1.0);
        let sag = 0.1 * descent * (1.0 - side * side);
        let needle = Leaf {
            base: Vec2::new(0.5 + 0.35 * side * descent, 0.99.lerp(0.3, descent) - sag),
            angle: DOWN + side * 0.4.lerp(1.0, descent),
            length: 0.16,
            half_width: 0.018,
            value: rng.range_f32(0.0, 1.0),
        };
        needle.paint(image);
    }
}

/// Paints a fan of long needles that hang from a stem.
fn paint_needle_sprig(image: &mut Image, rng: &mut Rng) {
    const NEEDLES: u32 = 34;
    for index in (0..NEEDLES).rev() {
        let side = rng.range_f32(-1.0, 1.0);
        let needle = Leaf {
            base: Vec2::new(0.5 + 0.1 * side, 0.92 - index as f32 * 0.013),
            angle: DOWN + 0.8 * side,
            length: 0.44,
            half_width: 0.035,
            value: rng.range_f32(0.0, 1.0),
        };
        needle.paint(image);
    }
}

/// One pointed leaf or needle. Positions and lengths are in UV units.
struct Leaf {
    base: Vec2,
    /// The direction from the base to the tip, in radians.
    angle: f32,
    length: f32,
    half_width: f32,
    /// What the leaf writes to the green channel, from 0 to 1.
    value: f32,
}

impl Leaf {
    /// Paints the shape between two parabolas, with an anti-aliased edge.
    fn paint(&self, image: &mut Image) {
        let direction = Vec2::from_angle(self.angle);
        let centre = self.base + direction * self.length / 2.0;
        image.splat(centre, self.length / 2.0, |pixel, offset| {
            let along = 2.0 * offset.dot(direction) / self.length;
            let across = offset.perp_dot(direction).abs();
            let depth_inside = self.half_width * (1.0 - along * along) - across;
            let coverage = smoothstep(-1.0, 1.0, depth_inside * TEXTURE_PIXELS as f32);
            pixel[0] = pixel[0].max((coverage * 255.0) as u8);
            pixel[1] = f32::from(pixel[1]).lerp(self.value * 255.0, coverage) as u8;
        });
    }
}
