//! The spray that rises where a waterfall meets its pool, as stateless particles.

use glam::{DVec3, Vec3Swizzles};
use korok_assets::palette::PALETTE;
use korok_shared::{
    math::{Rng, smoothstep, yaw_to_direction},
    world::{Landmark, LandmarkKind},
};

use crate::frame::{Frame, Particle, ParticleShape};

const RANGE_METRES: f64 = 90.0;
const PUFF_COUNT: u64 = 40;
const PUFF_SECONDS: f64 = 2.2;

#[derive(Default)]
pub(super) struct Spray {
    /// The waterfall that was last in range, and the point at which it meets its pool.
    waterfall: Option<(Landmark, DVec3)>,
}

impl Spray {
    pub(super) fn draw(&mut self, frame: &mut Frame) {
        let Some(plunge) = self.nearest_plunge(frame) else {
            return;
        };
        let distance = plunge.distance(frame.camera.position);
        let fade = smoothstep(RANGE_METRES, 0.6 * RANGE_METRES, distance);
        for index in 0..PUFF_COUNT {
            let mut rng = Rng::new(&[index]);
            let age = (frame.time_seconds / PUFF_SECONDS + rng.next_f64()).fract();
            let outward = yaw_to_direction(rng.angle()) * (0.8 + rng.range(0.6, 2.6) * age.sqrt());
            let offset = DVec3::new(outward.x, 0.3 + rng.range(0.3, 3.0) * age, outward.y);
            let opacity = 0.42 * smoothstep(0.0, 0.1, age) * (1.0 - age).powi(2) * fade;
            let radius = rng.range(0.4, 0.7) + 0.8 * age;
            let colour = PALETTE.land["foam"].0;
            frame.particles.push(Particle {
                opacity: opacity as f32,
                ..Particle::new(ParticleShape::Disc, plunge + offset, radius, colour)
            });
        }
    }

    fn nearest_plunge(&mut self, frame: &Frame) -> Option<DVec3> {
        let terrain = frame.world.terrain();
        let landmarks = terrain.landmarks_within(frame.camera.position.xz(), RANGE_METRES);
        let is_waterfall = |landmark: &Landmark| landmark.kind == LandmarkKind::Waterfall;
        let landmark = landmarks.into_iter().find(is_waterfall)?;
        if self.waterfall.is_none_or(|(known, _)| known != landmark) {
            let plunge = landmark.structure(terrain).cascade?.plunge;
            self.waterfall = Some((landmark, landmark.position + plunge));
        }
        self.waterfall.map(|(_, plunge)| plunge)
    }
}
