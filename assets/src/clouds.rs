//! A repeating field of cumulus, each a heap of round puffs on a flat base, and its shadow.

use glam::{DVec2, FloatExt, Vec2, Vec3, Vec3Swizzles, Vec4};
use korok_shared::math::Rng;

use crate::{
    Whim, smoothstep,
    texture::{Image, dab},
    weather::WIND_DIRECTION,
};

/// The field repeats after this many metres.
pub const FIELD_SIZE_METRES: f32 = 16_384.0;
/// The height of every cloud's base, in metres.
pub const BASE_HEIGHT_METRES: f32 = 620.0;
/// In metres per second.
const DRIFT_SPEED: f64 = 7.0;
/// Half the width of the largest cloud overhead, in metres. Towers are for the horizon.
const LARGEST_OVERHEAD: f32 = 215.0;
const CELLS: u32 = 14;
const SHADOW_SIDE: u32 = 512;

/// One cloud.
pub struct Cloud {
    /// Where in the field its middle is, as (x, z).
    at: Vec2,
    /// Half its width, and its height, in metres.
    pub size: Vec2,
    /// The centre of each from the middle of the base, and its radius, in the order to paint them.
    pub puffs: Vec<(Vec3, f32)>,
}

impl Cloud {
    /// The middle of its base, from a place in the field, and how much to scale it by there.
    ///
    /// The field repeats, and this is the nearest repeat.
    pub fn offset_and_scale(&self, in_field: DVec2) -> (Vec3, f32) {
        let (offset, field) = (self.at.as_dvec2() - in_field, f64::from(FIELD_SIZE_METRES));
        let nearest = (offset - (offset / field).round() * field).as_vec2();
        let scale = self
            .overhead_scale()
            .lerp(1.0, smoothstep(1200.0, 4200.0, nearest.length()));
        (Vec3::new(nearest.x, BASE_HEIGHT_METRES, nearest.y), scale)
    }

    fn overhead_scale(&self) -> f32 {
        (LARGEST_OVERHEAD / self.size.x).min(1.0)
    }
}

/// Where a place is in the field, which drifts over the land.
pub fn field_position(at: DVec2, seconds: f64) -> DVec2 {
    at - WIND_DIRECTION * DRIFT_SPEED * seconds
}

/// The clouds of the field.
pub fn generate_clouds() -> Vec<Cloud> {
    let mut dice = Rng::new(&[5]);
    let cloud = |index: u32| {
        let cell = Vec2::new((index % CELLS) as f32, (index / CELLS) as f32);
        let at = cell + Vec2::new(dice.within(0.0, 0.9), dice.within(0.0, 0.9));
        let grandeur = dice.within(0.0, 1.0).powi(3);
        let half_width = 150.0 + 560.0 * grandeur;
        let size = Vec2::new(
            half_width,
            half_width * (dice.within(0.25, 0.55) + 0.65 * grandeur),
        );
        let puffs = heap(size, 22 + (48.0 * grandeur) as u32, &mut dice);
        Cloud {
            at: at * FIELD_SIZE_METRES / CELLS as f32,
            size,
            puffs,
        }
    };
    (0..CELLS * CELLS).map(cloud).collect()
}

fn heap(size: Vec2, count: u32, dice: &mut Rng) -> Vec<(Vec3, f32)> {
    let lie = Vec2::from_angle(dice.within(0.0, 3.0));
    let lean = dice.direction().xz() * 0.35;
    let puff = |index: u32| {
        let out = (index as f32 + 0.5) / count as f32;
        let spot = Vec2::from_angle(index as f32 * 2.4) * out.powf(0.7) * Vec2::new(1.0, 0.62);
        let radius = size.x * (0.38 - 0.19 * out) * dice.within(0.7, 1.2);
        let rise = (1.0 - out).powf(1.6) * dice.within(0.25, 1.0);
        let level = (lie.rotate(spot) + lean * rise) * size.x;
        (
            Vec3::new(level.x, rise * size.y * 0.8 + radius * 0.15, level.y),
            radius,
        )
    };
    let mut puffs: Vec<_> = (0..count).map(puff).collect();
    // Seen from below, the lower puffs are in front. A fixed order never pops as a sorted one does.
    puffs.sort_by(|a, b| b.0.y.total_cmp(&a.0.y));
    puffs
}

/// The field seen from above: red is how much of the sun is hidden.
pub fn shadow_texture(clouds: &[Cloud]) -> Image {
    let mut image = Image::painted(SHADOW_SIDE, |_| Vec4::ZERO);
    for cloud in clouds {
        let scale = cloud.overhead_scale();
        for (centre, radius) in cloud
            .puffs
            .iter()
            .map(|puff| (puff.0 * scale, puff.1 * scale))
        {
            let reach = 1.5 * radius / FIELD_SIZE_METRES;
            dab(
                &mut image,
                (cloud.at + centre.xz()) / FIELD_SIZE_METRES,
                reach,
                |pixel, offset| {
                    let cover = smoothstep(reach, 0.0, offset.length());
                    pixel[0] = pixel[0].saturating_add((cover * 200.0) as u8);
                },
            );
        }
    }
    image
}
