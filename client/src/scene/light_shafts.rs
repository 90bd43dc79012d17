//! Shafts of sunlight in the groves and under water. Each is one additive quad along the light.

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
    let (cell_metres, range_metres) = if frame.is_underwater {
        (CELL_METRES / 2.0, RANGE_METRES / 2.0)
    } else {
        (CELL_METRES, RANGE_METRES)
    };
    for cell in cells_near(&frame.camera, cell_metres, range_metres) {
        let mut rng = cell_rng(&frame.world, cell, RNG_SALT);
        let jitter = DVec2::new(rng.range(-0.5, 0.5), rng.range(-0.5, 0.5));
        let position = (cell.as_dvec2() + jitter) * cell_metres;
        let Some(([foot, top], shade)) = shaft_at(position, to_sun, frame) else {
            continue;
        };
        let (from_eye, distance) =
            (foot.midpoint(top) - frame.camera.position).normalize_and_length();
        // Air scatters most light forward, so a shaft is brightest against the sun.
        let scattering = 0.35 + 0.65 * smoothstep(-0.2, 0.8, from_eye.dot(to_sun));
        let fade = smoothstep(0.16, 0.3, distance / range_metres)
            * smoothstep(1.0, 0.7, distance / range_metres);
        let shimmer = 0.7 + 0.3 * (0.4 * frame.weather_time_seconds + rng.angle()).sin();
        let strength = sunshine * shade * scattering * fade * shimmer;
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

/// The ends of the shaft that lands at `position`, and how much shade there is for it to show in.
fn shaft_at(position: DVec2, to_sun: DVec3, frame: &Frame) -> Option<([DVec3; 2], f64)> {
    let terrain = frame.world.terrain();
    let grove = smoothstep(0.02, 0.08, terrain.moisture(position) - GROVE_MOISTURE);
    if grove <= 0.0 && !frame.is_underwater {
        return None;
    }
    let foot = DVec3::new(position.x, terrain.height(position), position.y);
    let (height_metres, shade) = if frame.is_underwater {
        (-foot.y, smoothstep(-1.0, -2.5, foot.y))
    } else {
        let has_trees = smoothstep(3.0, 5.0, foot.y) * smoothstep(90.0, 70.0, foot.y);
        (CANOPY_METRES, grove * has_trees)
    };
    let top = foot + to_sun * height_metres / to_sun.y.max(0.5);
    Some(([foot, top], shade))
}
