//! A korok on the sea bed. A ring of bubbles marks the surface, and a column of them leads a diving
//! hunter down.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3};
use korok_assets::sound::SoundEffect;
use korok_shared::{
    math::{Rng, smoothstep, yaw_to_direction},
    protocol::Cue,
    world::PropKind,
};

use super::{CuePresenter, CuePrompt, markers::distance_scale};
use crate::{
    frame::{Frame, FrameTime, Particle, ParticleShape},
    input::Action,
};

const RING_BUBBLES: u64 = 22;
const RING_RADIUS_METRES: f64 = 1.7;
const COLUMN_BUBBLES: u64 = 12;
const COLUMN_RADIUS_METRES: f64 = 0.4;
const SWIRL_RADIANS_PER_SECOND: f64 = 0.3;

pub(super) struct WaterCue;

impl CuePresenter for WaterCue {
    fn draw_cue(
        &mut self,
        cue: &Cue<DVec3>,
        _shake_strength: f64,
        time: FrameTime,
        frame: &mut Frame,
    ) {
        let ring_scale = distance_scale(cue.place, &frame.camera);
        let swirl = SWIRL_RADIANS_PER_SECOND * time.now_seconds;
        for bubble in 0..RING_BUBBLES + COLUMN_BUBBLES {
            let mut rng = Rng::new(&[cue.id.0.into(), bubble]);
            let life = (time.now_seconds * rng.range(0.4, 0.7) + rng.next_f64()).fract();
            let outward = yaw_to_direction(bubble as f64 / RING_BUBBLES as f64 * TAU + swirl);
            let position_at = |radius_metres: f64, height: f64| {
                let flat = outward * radius_metres;
                DVec3::new(cue.place.x + flat.x, height, cue.place.z + flat.y)
            };
            let particle = if bubble < RING_BUBBLES {
                let position = position_at(RING_RADIUS_METRES, 0.15 + 1.1 * life * life);
                bubble_particle(position, rng.range(0.14, 0.26) * ring_scale, life)
            } else {
                let position = position_at(COLUMN_RADIUS_METRES, cue.place.y * (1.0 - life));
                bubble_particle(position, rng.range(0.06, 0.14), life)
            };
            frame.particles.push(particle);
        }
    }

    fn shake_sounds(&self) -> &'static [SoundEffect] {
        &[SoundEffect::Bubbles]
    }

    fn prompt(&self, _prop_in_reach: Option<PropKind>) -> Option<CuePrompt> {
        Some(CuePrompt::with_action(
            Action::Dive,
            "Hold to dive at the bubbles",
        ))
    }
}

/// A bubble that swells and then fades as `life` goes from 0 to 1.
fn bubble_particle(position: DVec3, full_radius: f64, life: f64) -> Particle {
    let radius = full_radius * smoothstep(0.0, 0.25, life);
    Particle {
        opacity: smoothstep(1.0, 0.85, life) as f32,
        is_luminous: true,
        ..Particle::new(ParticleShape::Bubble, position, radius, Vec3::ONE)
    }
}
