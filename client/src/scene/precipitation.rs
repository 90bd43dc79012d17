//! What falls through the air round the camera: rain, snow, and the season's petals or leaves.
//!
//! Each particle drifts steadily through the world, and wraps round inside a box that is centred on
//! the camera. So a fixed number of them fills the air wherever the camera goes.

use std::f64::consts::TAU;

use glam::{DVec3, Vec2, Vec3};
use korok_assets::{palette::PALETTE, season::SeasonLook, weather::WIND_DIRECTION};
use korok_shared::math::{Rng, smoothstep};

use crate::frame::{Frame, Particle, ParticleOrientation, ParticleShape};

/// One kind of falling thing.
struct Precipitation {
    shape: ParticleShape,
    /// The number of particles in the box, when it falls at its hardest.
    count: f64,
    box_metres: f64,
    half_size_metres: Vec2,
    opacity: f32,
    /// The speeds downward and along the wind, in metres per second.
    fall_speed: f64,
    wind_speed: f64,
    /// How far a particle swings from side to side.
    flutter_metres: f64,
}

const RAIN: Precipitation = Precipitation {
    shape: ParticleShape::Streak,
    count: 1300.0,
    box_metres: 20.0,
    half_size_metres: Vec2::new(0.017, 0.42),
    opacity: 0.75,
    fall_speed: 13.0,
    wind_speed: 1.0,
    flutter_metres: 0.0,
};
const SNOW: Precipitation = Precipitation {
    shape: ParticleShape::Disc,
    count: 1500.0,
    box_metres: 22.0,
    half_size_metres: Vec2::splat(0.035),
    opacity: 0.95,
    fall_speed: 1.3,
    wind_speed: 0.9,
    flutter_metres: 0.3,
};
const PETALS_OR_LEAVES: Precipitation = Precipitation {
    shape: ParticleShape::Leaf,
    count: 170.0,
    box_metres: 26.0,
    half_size_metres: Vec2::splat(0.065),
    opacity: 1.0,
    fall_speed: 0.7,
    wind_speed: 2.2,
    flutter_metres: 0.5,
};
/// A few flakes fall in winter even from a clear sky.
const LIGHT_SNOW_SHARE: f64 = 0.06;

pub(super) fn draw(frame: &mut Frame) {
    if frame.is_underwater {
        return;
    }
    let look = SeasonLook::of(frame.season);
    let white = [PALETTE.land["lying_snow"].0];
    let rain = frame.weather.rain;
    if look.snow > 0.0 {
        SNOW.draw(rain.max(LIGHT_SNOW_SHARE), &white, frame);
    } else {
        RAIN.draw(rain, &white, frame);
    }
    let drift: Vec<_> = look.drift.iter().map(|colour| colour.0).collect();
    PETALS_OR_LEAVES.draw(1.0 - rain, &drift, frame);
}

impl Precipitation {
    fn draw(&self, share: f64, colours: &[Vec3], frame: &mut Frame) {
        let seconds = frame.weather_time_seconds;
        let wind = DVec3::new(WIND_DIRECTION.x, 0.0, WIND_DIRECTION.y);
        let velocity = wind * self.wind_speed - DVec3::Y * self.fall_speed;
        let camera = frame.camera.position;
        for (index, &colour) in (0..(self.count * share) as u64).zip(colours.iter().cycle()) {
            let mut rng = Rng::new(&[index]);
            let start = DVec3::from_array([(); 3].map(|()| rng.next_f64())) * self.box_metres;
            let phase = seconds * rng.range(1.0, 2.4) + rng.angle();
            let flutter = DVec3::new(phase.sin(), 0.0, (0.7 * phase).cos()) * self.flutter_metres;
            let travelled = start + velocity * seconds * rng.range(0.8, 1.2) + flutter - camera;
            let offset = travelled - (travelled / self.box_metres).round() * self.box_metres;
            let distance = offset.length();
            let fade =
                smoothstep(0.5, 0.38, distance / self.box_metres) * smoothstep(1.0, 2.5, distance);
            if fade > 0.0 && camera.y + offset.y > 0.0 {
                let orientation = if self.shape == ParticleShape::Streak {
                    ParticleOrientation::Axial(-velocity.normalize().as_vec3())
                } else {
                    ParticleOrientation::Billboard((1.5 * phase).rem_euclid(TAU) as f32)
                };
                frame.particles.push(Particle {
                    half_size: self.half_size_metres,
                    orientation,
                    opacity: self.opacity * fade as f32,
                    ..Particle::new(self.shape, camera + offset, 0.0, colour)
                });
            }
        }
    }
}
