//! A korok at the end of a trail of flowers. Each flower that a hunter reaches sprouts the next.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use korok_assets::{
    model::{Flower, FlowerClip, SkeletonPose},
    palette::PALETTE,
    sound::SoundEffect,
};
use korok_shared::{
    math::{smoothstep, yaw_to_direction},
    protocol::Cue,
    world::PropKind,
};

use super::{
    CuePresenter, CuePrompt,
    markers::{billboard_model, distance_scale},
};
use crate::frame::{Frame, FrameTime, Particle, ParticleShape};

const FLOWER_SCALE: f32 = 2.0;
const SPROUT_SECONDS: f64 = 0.35;
/// How long a flower takes to shrink to half its size, once the next one has sprouted.
const SHRINK_SECONDS: f64 = 0.3;
const SWAYS_PER_SECOND: f64 = 0.6;
/// A cue that has moved farther than this from the last flower is a new flower.
const NEW_FLOWER_METRES: f64 = 1.0;
const POLLEN_GRAINS: u32 = 14;
const POLLEN_RISE_METRES: f64 = 2.2;

/// The flowers so far. The cue gives only the newest, so the client remembers the others.
#[derive(Default)]
pub(super) struct TrailCue {
    flowers: Vec<TrailFlower>,
}

struct TrailFlower {
    position: DVec3,
    sprouted_seconds: f64,
}

impl CuePresenter for TrailCue {
    fn draw_cue(
        &mut self,
        cue: &Cue<DVec3>,
        _shake_strength: f64,
        time: FrameTime,
        frame: &mut Frame,
    ) {
        self.track_flowers(cue, time);

        let mut pose = SkeletonPose::<Flower>::rest();
        let sway_phase = (time.now_seconds * SWAYS_PER_SECOND).fract() as f32;
        pose.add_clip(FlowerClip::Idle, sway_phase, 1.0);
        for (index, flower) in self.flowers.iter().enumerate() {
            let scale = flower.scale(self.flowers.get(index + 1), time.now_seconds);
            let model = billboard_model(&pose, flower.position, scale, &frame.camera);
            frame.models.push(model);
        }

        draw_pollen(cue.place, time.now_seconds, frame);
    }

    fn shake_sounds(&self) -> &'static [SoundEffect] {
        &[SoundEffect::Twinkle]
    }

    fn progress_sound(&self, progress: u8) -> Option<SoundEffect> {
        Some(SoundEffect::Sprout(progress))
    }

    fn prompt(&self, _prop_in_reach: Option<PropKind>) -> Option<CuePrompt> {
        Some(CuePrompt::plain("Run through the golden flowers"))
    }
}

impl TrailCue {
    /// Adds a flower when the cue moves on, and goes back to the first when the trail restarts.
    fn track_flowers(&mut self, cue: &Cue<DVec3>, time: FrameTime) {
        if cue.progress == 0 {
            self.flowers.truncate(1);
        }
        let newest = self.flowers.last();
        if newest.is_none_or(|flower| flower.position.distance(cue.place) > NEW_FLOWER_METRES) {
            self.flowers.push(TrailFlower {
                position: cue.place,
                sprouted_seconds: time.now_seconds - time.delta_seconds,
            });
        }
    }
}

impl TrailFlower {
    /// A flower springs up with an overshoot, and shrinks to a marker when the next one sprouts.
    fn scale(&self, next: Option<&Self>, now_seconds: f64) -> f32 {
        let sprouting = (now_seconds - self.sprouted_seconds) / SPROUT_SECONDS;
        let overshoot = 0.25 * (sprouting.min(1.0) * PI).sin();
        let growth = smoothstep(0.0, 0.7, sprouting) + overshoot;
        let shrinkage = next.map_or(0.0, |next| {
            smoothstep(0.0, SHRINK_SECONDS, now_seconds - next.sprouted_seconds)
        });
        FLOWER_SCALE * (growth * (1.0 - 0.5 * shrinkage)) as f32
    }
}

/// Draws a helix of golden pollen over the flower that is to be reached next.
fn draw_pollen(flower: DVec3, now_seconds: f64, frame: &mut Frame) {
    let full_radius = 0.075 * distance_scale(flower, &frame.camera);
    for grain in 0..POLLEN_GRAINS {
        let life = (0.35 * now_seconds + f64::from(grain) / f64::from(POLLEN_GRAINS)).fract();
        let outward = yaw_to_direction(2.0 * TAU * life + now_seconds) * 0.55 * (1.0 - life);
        let position = flower + DVec3::new(outward.x, 1.6 + POLLEN_RISE_METRES * life, outward.y);
        let radius = full_radius * smoothstep(0.0, 0.1, life) * smoothstep(1.0, 0.7, life);
        frame.particles.push(Particle {
            is_luminous: true,
            ..Particle::new(
                ParticleShape::Disc,
                position,
                radius,
                PALETTE.land["clue"].0,
            )
        });
    }
}
