//! Fireflies and flying leaves, as stateless particles.
//!
//! Each particle is a pure function of the time and of its own seeded random numbers, so nothing is
//! simulated or stored between frames.

use glam::{DVec2, DVec3, I64Vec2, Vec3};
use korok_assets::palette::PALETTE;
use korok_shared::{
    climate::Season,
    math::{Rng, smoothstep, yaw_to_direction},
};

use super::grid::cells_near;
use crate::frame::{Frame, Particle};

/// The side of the cells of a grid on the ground. Each cell on land has one firefly.
const FIREFLY_CELL_METRES: f64 = 5.0;
/// Fireflies have faded out by this distance, so that none pops in.
const FIREFLY_RANGE_METRES: f64 = 40.0;
/// How far a firefly strays from the centre of its cell, along each axis.
const FIREFLY_DRIFT_METRES: f64 = 3.5;
const FIREFLY_COLOUR: Vec3 = Vec3::new(4.2, 5.0, 1.1);

pub(super) const PUFF_SECONDS: f64 = 1.5;
const PUFF_LEAF_COUNT: u64 = 34;

/// Draws the fireflies round the camera at night, except in winter. They are fixed to the world, so
/// a running player passes through them.
pub(super) fn draw_fireflies(now_seconds: f64, frame: &mut Frame) {
    if frame.night <= 0.0 || frame.season == Season::Winter {
        return;
    }
    for cell in cells_near(&frame.camera, FIREFLY_CELL_METRES, FIREFLY_RANGE_METRES) {
        if let Some(particle) = firefly(cell, now_seconds, frame) {
            frame.particles.push(particle);
        }
    }
}

/// The firefly of one cell, unless it is over water.
fn firefly(cell: I64Vec2, now_seconds: f64, frame: &Frame) -> Option<Particle> {
    let mut rng = Rng::new(&[cell.x as u64, cell.y as u64]);
    let mut random_wave = |radians_per_second: f64| {
        (now_seconds * radians_per_second * rng.range(0.6, 1.4) + rng.angle()).sin()
    };
    let drift = DVec2::new(random_wave(0.17), random_wave(0.21)) * FIREFLY_DRIFT_METRES;
    let cell_centre = cell.as_dvec2() * FIREFLY_CELL_METRES;
    let ground = frame.world.ground_point(cell_centre + drift);
    if ground.y <= 0.0 {
        return None;
    }
    let position = ground + DVec3::Y * (1.3 + 0.7 * random_wave(0.4));
    let distance = position.distance(frame.camera.position);
    let pulse = smoothstep(-0.3, 0.7, random_wave(1.1));
    let fade = smoothstep(FIREFLY_RANGE_METRES, 0.6 * FIREFLY_RANGE_METRES, distance);
    let radius = 0.1 + 0.006 * distance as f32;
    let opacity = frame.night * (pulse * fade) as f32;
    Some(Particle::glow(position, radius, FIREFLY_COLOUR, opacity))
}

/// Draws a burst of leaves from `centre`, or nothing if the burst has not begun or is over.
pub(super) fn draw_leaf_puff(centre: DVec3, age_seconds: f64, rng_seed: u64, frame: &mut Frame) {
    if !(0.0..PUFF_SECONDS).contains(&age_seconds) {
        return;
    }
    // Drag stops the leaves flying outward, and they sink slowly.
    let spread = 1.0 - (-6.0 * age_seconds).exp();
    let sinking = DVec3::Y * 0.35 * age_seconds * age_seconds;
    let size = smoothstep(PUFF_SECONDS, 0.6 * PUFF_SECONDS, age_seconds);
    for leaf in 0..PUFF_LEAF_COUNT {
        let mut rng = Rng::new(&[rng_seed, leaf]);
        let outward = yaw_to_direction(rng.angle()) * rng.range(0.3, 1.5);
        let throw = DVec3::new(outward.x, rng.range(-0.2, 1.4), outward.y);
        let position = centre + throw * spread - sinking;
        let radius = rng.range(0.06, 0.12) * size;
        let rotation = rng.angle() + age_seconds * rng.range(-7.0, 7.0);
        let colour = PALETTE.mask_colour(leaf as u32);
        let particle = Particle::leaf(position, radius, rotation, colour);
        frame.particles.push(particle);
    }
}
