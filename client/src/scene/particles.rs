//! Fireflies and flying leaves, as stateless particles.
//!
//! Each particle is a pure function of the time and of its own seeded random numbers, so nothing is
//! simulated or stored between frames.

use glam::{DVec2, DVec3, I64Vec2, Vec3, Vec3Swizzles};
use korok_assets::palette::PALETTE;
use korok_shared::{
    climate::Season,
    math::{Rng, smoothstep, yaw_to_direction},
    session::Pose,
};

use crate::frame::{Frame, Particle};

/// The side of the cells of a grid on the ground. Each cell on land has one firefly.
const FIREFLY_CELL_METRES: f64 = 5.0;
/// How many cells of fireflies are drawn on each side of the camera's own.
const FIREFLY_RADIUS_CELLS: i64 = 9;
/// Fireflies have faded out by this distance, so that none pops in at the edge of the grid.
const FIREFLY_RANGE_METRES: f64 = FIREFLY_CELL_METRES * (FIREFLY_RADIUS_CELLS - 1) as f64;
/// How far a firefly strays from the centre of its cell, along each axis.
const FIREFLY_DRIFT_METRES: f64 = 3.5;
const FIREFLY_COLOUR: Vec3 = Vec3::new(4.2, 5.0, 1.1);

pub(super) const PUFF_SECONDS: f64 = 1.5;
const PUFF_LEAF_COUNT: u64 = 34;

const HINT_LEAF_COUNT: u64 = 60;
/// The stream of hint leaves passes through a point this far in front of the player.
const HINT_AHEAD_METRES: f64 = 3.0;
/// How far upwind of that point the stream starts.
const HINT_UPWIND_METRES: f64 = 7.0;
const HINT_LENGTH_METRES: f64 = 22.0;
const HINT_HALF_WIDTH_METRES: f64 = 5.0;

/// Draws the fireflies round the camera at night, except in winter. They are fixed to the world, so a running player
/// passes through them.
pub(super) fn draw_fireflies(now_seconds: f64, frame: &mut Frame) {
    if frame.night <= 0.0 || frame.season == Season::Winter {
        return;
    }
    let camera_in_cells = frame.camera.position.xz() / FIREFLY_CELL_METRES;
    let camera_cell = camera_in_cells.round().as_i64vec2();
    for z in -FIREFLY_RADIUS_CELLS..=FIREFLY_RADIUS_CELLS {
        for x in -FIREFLY_RADIUS_CELLS..=FIREFLY_RADIUS_CELLS {
            if let Some(particle) = firefly(camera_cell + I64Vec2::new(x, z), now_seconds, frame) {
                frame.particles.push(particle);
            }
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

/// Draws leaves on the wind that stream past a player, in the direction of their hint.
pub(super) fn draw_hint_leaves(player: &Pose, hint_yaw: f64, now_seconds: f64, frame: &mut Frame) {
    let downwind = yaw_to_direction(hint_yaw);
    let anchor = player.position.xz() + yaw_to_direction(player.yaw) * HINT_AHEAD_METRES;
    for leaf in 0..HINT_LEAF_COUNT {
        let mut rng = Rng::new(&[leaf]);
        let life = (now_seconds * rng.range(0.5, 0.7) + rng.next_f64()).fract();
        let swirl = (life * 9.0 + rng.angle()).sin();
        // The leaves close up as they go, so that the stream also looks like an arrow.
        let lane = rng.range(-HINT_HALF_WIDTH_METRES, HINT_HALF_WIDTH_METRES);
        let across = lane * (1.0 - 0.8 * life) + 0.25 * swirl;
        let along = life * HINT_LENGTH_METRES - HINT_UPWIND_METRES;
        let flat = anchor + downwind * along + downwind.perp() * across;
        let height = player.position.y + rng.range(1.0, 2.6) + 0.2 * swirl;

        let position = DVec3::new(flat.x, height, flat.y);
        let radius = 0.14 * smoothstep(0.0, 0.1, life) * smoothstep(1.0, 0.8, life);
        let rotation = rng.angle() + 8.0 * life;
        let colour_name = if leaf % 3 == 0 { "flower_a" } else { "clue" };
        let particle = Particle::leaf(position, radius, rotation, PALETTE.land[colour_name].0);
        frame.particles.push(particle);
    }
}
