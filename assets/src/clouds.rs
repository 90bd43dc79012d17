//! A repeating field of cumulus, each a heap of round puffs on a flat base, and its shadow.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use korok_shared::math::Dice;

use crate::{
    Whim, smoothstep,
    texture::{Image, dab},
};

/// The field repeats after this many metres.
pub const FIELD_METRES: f32 = 16_384.0;
/// The height of every cloud's base, in metres.
pub const BASE_METRES: f32 = 620.0;
const CELLS: u32 = 13;
const SHADOW_SIDE: u32 = 512;

/// One cloud.
pub struct Cloud {
    /// Where in the field its middle is, as (x, z).
    pub at: Vec2,
    /// Half its width, and its height, in metres.
    pub size: Vec2,
    /// The centre of each from the middle of the base, and its radius, in the order to paint them.
    pub puffs: Vec<(Vec3, f32)>,
}

/// The clouds of the field.
pub fn clouds() -> Vec<Cloud> {
    let mut dice = Dice::new(&[5]);
    let cloud = |index: u32| {
        let cell = Vec2::new((index % CELLS) as f32, (index / CELLS) as f32);
        let at = cell + Vec2::new(dice.within(0.0, 0.9), dice.within(0.0, 0.9));
        let grandeur = dice.within(0.0, 1.0).powi(3);
        let half_width = 150.0 + 560.0 * grandeur;
        let size = Vec2::new(half_width, half_width * (dice.within(0.4, 0.7) + 0.6 * grandeur));
        let puffs = heap(size, 16 + (44.0 * grandeur) as u32, &mut dice);
        Cloud { at: at * FIELD_METRES / CELLS as f32, size, puffs }
    };
    (0..CELLS * CELLS).map(cloud).collect()
}

fn heap(size: Vec2, count: u32, dice: &mut Dice) -> Vec<(Vec3, f32)> {
    let lie = Vec2::from_angle(dice.within(0.0, 3.0));
    let lean = dice.direction().xz() * 0.35;
    let puff = |index: u32| {
        let out = (index as f32 + 0.5) / count as f32;
        let spot = Vec2::from_angle(index as f32 * 2.4) * out.powf(0.7) * Vec2::new(1.0, 0.62);
        let radius = size.x * (0.36 - 0.21 * out) * dice.within(0.75, 1.2);
        let rise = (1.0 - out).powf(1.6) * dice.within(0.25, 1.0);
        let level = (lie.rotate(spot) + lean * rise) * size.x;
        (Vec3::new(level.x, rise * size.y * 0.8 + radius * 0.25, level.y), radius)
    };
    let mut puffs: Vec<_> = (0..count).map(puff).collect();
    // Seen from below, the lower puffs are in front. A fixed order never pops as a sorted one does.
    puffs.sort_by(|a, b| b.0.y.total_cmp(&a.0.y));
    puffs
}

/// The field seen from above: red is how much of the sun is hidden.
pub fn shadows(clouds: &[Cloud]) -> Image {
    let mut image = Image::painted(SHADOW_SIDE, |_| Vec4::ZERO);
    for cloud in clouds {
        for &(centre, radius) in &cloud.puffs {
            let reach = 1.5 * radius / FIELD_METRES;
            dab(&mut image, (cloud.at + centre.xz()) / FIELD_METRES, reach, |pixel, offset| {
                let cover = smoothstep(reach, 0.0, offset.length());
                pixel[0] = pixel[0].saturating_add((cover * 200.0) as u8);
            });
        }
    }
    image
}
