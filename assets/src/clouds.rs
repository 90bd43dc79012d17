//! A tiling field of cumulus clouds, and the texture of their shadows.
//!
//! Clouds stand on a jittered grid. Each is a heap of round puffs on a flat base, which the
//! renderer draws as billboards.

use glam::{DVec2, FloatExt, Vec2, Vec3, Vec3Swizzles, Vec4};
use korok_shared::math::Rng;

pub use crate::compat::clouds::*;
use crate::{
    random::{GOLDEN_ANGLE, RngExt},
    smoothstep,
    texture::Image,
    weather::WIND_DIRECTION,
};

/// The distance after which the cloud field repeats.
pub const FIELD_SIZE_METRES: f32 = 16_384.0;
/// The height of the base of a cloud that is overhead.
pub const BASE_HEIGHT_METRES: f32 = 620.0;

/// The layer curves down by this much at the edge of the field, so that it reaches the horizon.
const HORIZON_DROP_METRES: f32 = 520.0;
const DRIFT_METRES_PER_SECOND: f64 = 7.0;
/// Larger clouds shrink to this size as they come overhead, so towers appear only on the horizon.
const MAX_OVERHEAD_HALF_WIDTH_METRES: f32 = 215.0;
/// A cloud counts as overhead within this distance.
const OVERHEAD_DISTANCE_METRES: f32 = 1200.0;
/// A cloud has its full size beyond this distance.
const FULL_SIZE_DISTANCE_METRES: f32 = 4200.0;
/// The number of grid cells along a side of the field. Each cell holds one cloud.
const GRID_CELLS: u32 = 14;
const SHADOW_TEXTURE_PIXELS: u32 = 512;
const RNG_SEED: u64 = 5;

/// One cloud of the field.
pub struct Cloud {
    /// The position of the cloud's centre in the field, as (x, z).
    position: Vec2,
    /// The cloud's half-width and height, in metres.
    pub size: Vec2,
    /// Each puff's centre, relative to the middle of the base, and its radius, in drawing order.
    pub puffs: Vec<(Vec3, f32)>,
}

impl Cloud {
    /// Returns the offset from a viewer to the middle of the cloud's base, and its scale.
    ///
    /// `viewer` is a [`field_position`]. The field repeats, and the offset is to the nearest copy.
    pub fn offset_and_scale(&self, viewer: DVec2) -> (Vec3, f32) {
        let offset = self.position.as_dvec2() - viewer;
        let field_size = f64::from(FIELD_SIZE_METRES);
        let nearest = (offset - (offset / field_size).round() * field_size).as_vec2();
        let remoteness = smoothstep(
            OVERHEAD_DISTANCE_METRES,
            FULL_SIZE_DISTANCE_METRES,
            nearest.length(),
        );
        let scale = self.overhead_scale().lerp(1.0, remoteness);
        let drop = HORIZON_DROP_METRES * (2.0 * nearest / FIELD_SIZE_METRES).length_squared();
        (
            Vec3::new(nearest.x, BASE_HEIGHT_METRES - drop, nearest.y),
            scale,
        )
    }

    fn overhead_scale(&self) -> f32 {
        (MAX_OVERHEAD_HALF_WIDTH_METRES / self.size.x).min(1.0)
    }
}

/// Converts a world position, as (x, z), to a position in the field, which drifts with the wind.
pub fn field_position(world_position: DVec2, seconds: f64) -> DVec2 {
    world_position - WIND_DIRECTION * DRIFT_METRES_PER_SECOND * seconds
}

/// Generates the clouds of the field, which are the same on every call.
pub fn generate_clouds() -> Vec<Cloud> {
    let mut rng = Rng::new(&[RNG_SEED]);
    let mut clouds = Vec::new();
    for row in 0..GRID_CELLS {
        for column in 0..GRID_CELLS {
            let cell = Vec2::new(column as f32, row as f32);
            clouds.push(generate_cloud(cell, &mut rng));
        }
    }
    clouds
}

fn generate_cloud(cell: Vec2, rng: &mut Rng) -> Cloud {
    let grid_position = cell + rng.point_in_square(0.0, 0.9);
    // Cubing makes most clouds small, and a few of them towers.
    let largeness = rng.range_f32(0.0, 1.0).powi(3);
    let half_width = 150.0 + 560.0 * largeness;
    let height = half_width * (rng.range_f32(0.25, 0.55) + 0.65 * largeness);
    let size = Vec2::new(half_width, height);
    let puff_count = 22 + (48.0 * largeness) as u32;
    Cloud {
        position: grid_position * FIELD_SIZE_METRES / GRID_CELLS as f32,
        size,
        puffs: generate_puffs(size, puff_count, rng),
    }
}

/// Lays puffs along a golden-angle spiral in an ellipse, with the largest and highest innermost.
fn generate_puffs(size: Vec2, count: u32, rng: &mut Rng) -> Vec<(Vec3, f32)> {
    let orientation = Vec2::from_angle(rng.range_f32(0.0, 3.0));
    let lean = rng.unit_vector().xz() * 0.35;
    let mut puffs = Vec::new();
    for index in 0..count {
        let outwardness = (index as f32 + 0.5) / count as f32;
        let in_disc = Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * outwardness.powf(0.7);
        let in_ellipse = in_disc * Vec2::new(1.0, 0.62);
        let radius = size.x * (0.38 - 0.19 * outwardness) * rng.range_f32(0.7, 1.2);
        let elevation = (1.0 - outwardness).powf(1.6) * rng.range_f32(0.25, 1.0);
        let horizontal = (orientation.rotate(in_ellipse) + lean * elevation) * size.x;
        let height = elevation * size.y * 0.8 + radius * 0.15;
        puffs.push((Vec3::new(horizontal.x, height, horizontal.y), radius));
    }
    // Seen from below, the lower puffs are in front, so they are drawn last. A fixed order avoids
    // the popping that sorting by distance in each frame would cause.
    puffs.sort_by(|(a, _), (b, _)| b.y.total_cmp(&a.y));
    puffs
}

/// Paints the field as seen from above. The red channel is how much of the sun is hidden.
pub fn shadow_texture(clouds: &[Cloud]) -> Image {
    let mut image = Image::from_fn(SHADOW_TEXTURE_PIXELS, |_| Vec4::ZERO);
    for cloud in clouds {
        let scale = cloud.overhead_scale();
        for &(centre, radius) in &cloud.puffs {
            let centre_uv = (cloud.position + (centre * scale).xz()) / FIELD_SIZE_METRES;
            let radius_uv = 1.5 * (radius * scale) / FIELD_SIZE_METRES;
            image.splat(centre_uv, radius_uv, |pixel, offset| {
                let coverage = smoothstep(radius_uv, 0.0, offset.length());
                pixel[0] = pixel[0].saturating_add((coverage * 200.0) as u8);
            });
        }
    }
    image
}
