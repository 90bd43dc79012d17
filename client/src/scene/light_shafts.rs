//! Shafts of sunlight in the groves. Each is one additive quad that lies along the light.

use glam::{DVec2, DVec3};
use korok_assets::daylight::Daylight;
use korok_shared::{math::smoothstep, world::GROVE_MOISTURE};

use super::grid::{cell_rng, cells_near};
use crate::frame::{Frame, Particle, ParticleShape};

const CELL_METRES: f64 = 11.0;
const RANGE_METRES: f64 = 42.0;
/// A shaft begins in the crowns, about this far above the ground.
const CANOPY_METRES: f64 = 8.5;
const MAX_BRIGHTNESS: f64 = 0.2;
const RNG_SALT: u64 = 100;

pub(super) fn draw(frame: &mut Frame) {
    let daylight = Daylight::at(frame.hour);
    let to_sun = daylight.light_direction.as_dvec3();
    let sunshine =
        f64::from(1.0 - frame.night) * (1.0 - frame.weather.rain) * smoothstep(0.1, 0.3, to_sun.y);
    if sunshine <= 0.0 {
        return;
    }
    let terrain = frame.world.terrain();
    for cell in cells_near(&frame.camera, CELL_METRES, RANGE_METRES) {
        let mut rng = cell_rng(&frame.world, cell, RNG_SALT);
        let jitter = DVec2::new(rng.range(-0.5, 0.5), rng.range(-0.5, 0.5));
        let position = (cell.as_dvec2() + jitter) * CELL_METRES;
        let grove = smoothstep(0.02, 0.08, terrain.moisture(position) - GROVE_MOISTURE);
        if grove <= 0.0 {
            continue;
        }
        let foot = DVec3::new(position.x, terrain.height(position), position.y);
        let top = foot + to_sun * CANOPY_METRES / to_sun.y.max(0.5);
        let (from_eye, distance) =
            (foot.midpoint(top) - frame.camera.position).normalize_and_length();
        // Air scatters most light forward, so a shaft is brightest against the sun.
        let scattering = 0.35 + 0.65 * smoothstep(-0.2, 0.8, from_eye.dot(to_sun));
        let fade = smoothstep(7.0, 13.0, distance)
            * smoothstep(RANGE_METRES, 0.7 * RANGE_METRES, distance);
        let shimmer = 0.7 + 0.3 * (0.4 * frame.weather_time_seconds + rng.angle()).sin();
        let has_trees = smoothstep(3.0, 5.0, foot.y) * smoothstep(90.0, 70.0, foot.y);
        let strength = sunshine * grove * has_trees * scattering * fade * shimmer;
        if strength > 0.02 {
            frame.particles.push(Particle {
                opacity: (MAX_BRIGHTNESS * strength) as f32,
                ..Particle::strip(
                    ParticleShape::Shaft,
                    [foot, top],
                    rng.range(0.4, 1.2),
                    daylight.light,
                )
            });
        }
    }
}
