//! Butterflies over the meadows, as stateless particles. They are white or blue, and never gold.

use glam::{DVec2, DVec3, Vec2};
use korok_assets::{palette::PALETTE, season::SeasonLook};
use korok_shared::{math::smoothstep, world::GROVE_MOISTURE};

use crate::{
    frame::{Frame, Particle, ParticleOrientation, ParticleShape},
    scene::grid::{cell_rng, cells_near},
};

const CELL_METRES: f64 = 6.0;
const RANGE_METRES: f64 = 24.0;
/// The chance that a cell of summer meadow has a butterfly. It follows the season's flowers.
const CHANCE: f64 = 0.3;
const HALF_SPAN_METRES: f32 = 0.085;
const RNG_SALT: u64 = 101;

pub(super) fn draw(frame: &mut Frame) {
    let fair_weather = f64::from(1.0 - frame.night) * smoothstep(0.3, 0.0, frame.weather.rain);
    let chance = CHANCE * f64::from(SeasonLook::of(frame.season).flowers);
    for cell in cells_near(&frame.camera, CELL_METRES, RANGE_METRES) {
        let mut rng = cell_rng(&frame.world, cell, RNG_SALT);
        if fair_weather <= 0.0 || !rng.chance(chance) {
            continue;
        }
        let colour_name = if rng.chance(0.5) {
            "flower_a"
        } else {
            "flower_b"
        };
        let seconds = frame.time_seconds;
        let mut wave = |rate: f64| (seconds * rate * rng.range(0.7, 1.3) + rng.angle()).sin();
        let wander =
            DVec2::new(wave(0.3), wave(0.37)) * 3.0 + DVec2::new(wave(2.1), wave(1.7)) * 0.25;
        let ground = frame
            .world
            .ground_point(cell.as_dvec2() * CELL_METRES + wander);
        let moisture = frame
            .world
            .terrain()
            .moisture(cell.as_dvec2() * CELL_METRES);
        let position = ground + DVec3::Y * (1.05 + 0.3 * wave(0.8) + 0.07 * wave(7.0));
        let distance = position.distance(frame.camera.position);
        let opacity = fair_weather
            * smoothstep(RANGE_METRES, 0.8 * RANGE_METRES, distance)
            * smoothstep(1.0, 2.0, ground.y);
        if opacity > 0.0 && moisture < GROVE_MOISTURE {
            let openness = 0.62 + 0.38 * wave(30.0) as f32;
            frame.particles.push(Particle {
                half_size: Vec2::new(openness, 0.9) * HALF_SPAN_METRES,
                orientation: ParticleOrientation::Billboard(0.7 * wave(1.3) as f32),
                opacity: opacity as f32,
                ..Particle::new(
                    ParticleShape::Butterfly,
                    position,
                    0.0,
                    PALETTE.land[colour_name].0,
                )
            });
        }
    }
}
